package main

import (
	"errors"
	"testing"

	"github.com/hud-asteroids/engine/internal/movingai"
)

func TestEverySideAgrees(t *testing.T) {
	m, err := movingai.Load(movingai.DirOrSkip(t), "lak303d", 10)
	if err != nil {
		t.Fatal(err)
	}
	for _, j := range jobs {
		var r race
		if j.alone != nil {
			r = j.alone()
		} else {
			r = j.onMap(m)
		}
		if err := r.check(); err != nil {
			t.Errorf("%s: %v", j.name, err)
		}
	}
}

func TestNothingIsTimedIfAnswersDiffer(t *testing.T) {
	runs, differ := 0, errors.New("they differ")
	r := race{cases: 5, ours: func(int) { runs++ }, agree: func(int) error { return differ }}
	if _, err := r.run(3); !errors.Is(err, differ) || runs != 1 {
		t.Errorf("got %v after %d runs", err, runs)
	}
}
