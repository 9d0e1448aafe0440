package main

import (
	"io"
	"testing"
)

func TestAShortSoak(t *testing.T) {
	if err := soak(io.Discard, 6000, 1); err != nil {
		t.Fatal(err)
	}
}
