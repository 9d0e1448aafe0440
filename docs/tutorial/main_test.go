package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestThePagesBlocksMakeThisWholeProgram(t *testing.T) {
	page, _ := os.ReadFile("../tutorial.md")
	source, err := os.ReadFile("main.go")
	_, program, _ := strings.Cut(string(source), "\n")
	var typed []string
	for _, block := range regexp.MustCompile("(?s)```go(.*?)```").FindAllStringSubmatch(string(page), -1) {
		typed = append(typed, strings.Fields(block[1])...)
	}
	if err != nil || strings.Join(typed, " ") != strings.Join(strings.Fields(program), " ") {
		t.Error("tutorial.md and main.go differ", err)
	}
}

func TestSoldiersMarchOverTheRiverAndKeepDry(t *testing.T) {
	m, err := level.ReadMap(os.DirFS("../../examples/skirmish"), game.Map, level.MapOptions{Rules: game.Rules})
	if err != nil {
		t.Fatal(err)
	}
	e, err := build(app.Start{Config: systems.Config{Map: m.Grid}, Level: m.Level})
	if err != nil {
		t.Fatal(err)
	}
	march(e, search.Cell{X: 35, Y: 3})
	for range 15 * systems.TicksPerSecond {
		e.Tick()
		for _, at := range systems.All(e, components.Position) {
			if c := at.Cell(); e.Map().Terrain(c.X, c.Y) == water {
				t.Fatalf("a soldier is in the water at %v", c)
			}
		}
	}
	arrived := 0
	for soldier, at := range systems.All(e, components.Position) {
		if route, _ := e.Route(soldier); route.Arrived && at.Cell().X > 26 {
			arrived++
		}
	}
	if arrived != 10 {
		t.Errorf("%d of 10 arrived", arrived)
	}
}
