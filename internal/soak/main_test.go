package main

import (
	"io"
	"testing"
)

func TestAShortSoak(t *testing.T) {
	if err := soak(io.Discard, 8000, 1); err != nil {
		t.Fatal(err)
	}
}
