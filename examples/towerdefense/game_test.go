package main

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// match is a game and its player.
type match struct {
	*game
	engine *systems.Engine
	builder
}

func start(t *testing.T, gold int) *match {
	t.Helper()
	field, err := level.ReadMap(files, "field.txt", level.MapOptions{})
	if err != nil {
		t.Fatal(err)
	}
	e, err := newEngine(app.Start{Config: systems.Config{Map: field.Grid}})
	if err != nil {
		t.Fatal(err)
	}
	gameOf(e).gold = gold
	return &match{game: gameOf(e), engine: e}
}

func (g *match) mustBuild(t *testing.T, w weapon, x, y int) {
	t.Helper()
	if err := g.build(g.engine, search.Cell{X: x, Y: y}, w); err != nil {
		t.Fatalf("%d,%d: %v", x, y, err)
	}
}

// dummy is a creep that stands still.
func (g *match) dummy(x, y int) donburi.Entity {
	e := g.engine
	return e.Create(
		systems.With(e, creep, 100), systems.With(e, components.Health, 100),
		systems.With(e, components.Position, components.Center(search.Cell{X: x, Y: y})),
		systems.With(e, components.Body, components.BodyData{Role: components.Passive}))
}

func (g *match) damage(entity donburi.Entity) int {
	return 100 - *systems.Get(g.engine, components.Health, entity)
}

func TestATowerThatWouldSealTheWayIsRefused(t *testing.T) {
	g := start(t, 1000)
	g.mustBuild(t, laser, 0, 6)
	g.mustBuild(t, laser, 0, 8)
	g.dummy(0, 0)
	g.mustBuild(t, laser, 1, 0)
	for cell, want := range map[search.Cell]error{
		{X: 1, Y: 7}: errSeals, // the gate
		{X: 0, Y: 1}: errSeals, // the creep in the corner
		{X: 0, Y: 0}: errTaken, {X: 0, Y: 6}: errTaken, {X: -1, Y: 0}: errTaken, g.base: errTaken,
	} {
		if err := g.build(g.engine, cell, laser); !errors.Is(err, want) || g.gold != 970 {
			t.Errorf("%v: %v with %d gold left, want %v", cell, err, g.gold, want)
		}
	}
	if sell(g.engine, search.Cell{X: 0, Y: 6}) != nil || g.gold != 975 {
		t.Errorf("selling left %d gold", g.gold)
	}
	g.mustBuild(t, laser, 1, 7)
	if g.gold = 9; !errors.Is(g.build(g.engine, search.Cell{X: 5, Y: 5}, laser), errNoGold) {
		t.Error("a tower was built on credit")
	}
}

func TestTowersPickByPathAndNotByStraightLine(t *testing.T) {
	g := start(t, 1000)
	// The first is nearer to both the tower and the base, but it has a rock to walk round.
	behindRock, leading := g.dummy(21, 7), g.dummy(21, 5)
	g.mustBuild(t, laser, 20, 7)
	g.engine.Tick()
	if g.damage(behindRock) != 0 || g.damage(leading) != laser.damage {
		t.Errorf("damage %d behind the rock, and %d in the lead", g.damage(behindRock), g.damage(leading))
	}
}

func TestSplashFallsByRingAndStopsAtRock(t *testing.T) {
	g := start(t, 1000)
	target, beside, sheltered := g.dummy(23, 8), g.dummy(23, 7), g.dummy(21, 8)
	g.mustBuild(t, mortar, 26, 7)
	for range second {
		g.engine.Tick()
	}
	if got := [...]int{g.damage(target), g.damage(beside), g.damage(sheltered)}; got != [...]int{9, 6, 0} {
		t.Errorf("damage %v", got)
	}
}

func TestTheDottedWayIsWhereTheCreepsWalk(t *testing.T) {
	for seed := range uint64(6) {
		g, random := start(t, 1000), rand.New(rand.NewPCG(seed, 0))
		e := g.engine
		for range 12 * seed {
			_ = g.build(e, search.Cell{X: random.IntN(30), Y: random.IntN(15)}, weapon{reload: second}) // some cells are refused
		}
		g.nextWave, g.wave = 0, int(seed%3)
		farthest := 0.0
		for g.lives == 20 {
			e.Tick()
			way := g.way(e)
			for entity := range systems.All(e, creep) {
				nearest := math.Inf(1)
				for _, cell := range way {
					nearest = min(nearest, e.Delta(*systems.Get(e, components.Position, entity), components.Center(cell)).Length().Float64())
				}
				farthest = max(farthest, nearest)
			}
		}
		if farthest > 1.2 {
			t.Errorf("seed %d: a creep was %.1f cells from the nearest dot", seed, farthest)
		}
	}
}

// play runs to the end, with a player who acts once a second.
func (g *match) play(t *testing.T, act func()) {
	t.Helper()
	for e := g.engine; !g.lost() && !g.won(g.engine); e.Tick() {
		if e.Ticks() > 2*lastWave*waveTicks {
			t.Fatalf("the game does not end: %+v", *g.game)
		}
		if e.Ticks()%second == 0 {
			act()
		}
	}
}

func TestTheGameCanBeLostAndWon(t *testing.T) {
	g := start(t, 0)
	if g.play(t, func() {}); !g.lost() || g.wave > 3 {
		t.Errorf("with no towers: %+v", *g.game)
	}

	// A zigzag of three walls, with a mortar for every fourth tower.
	height := g.engine.Map().Height()
	var plan []search.Cell
	for i := range height {
		y := height/2 + (i+1)/2*(1-i%2*2) // from the middle outward
		for wall, x := range []int{14, 17, 19} {
			if y != wall%2*(height-1) {
				plan = append(plan, search.Cell{X: x, Y: y})
			}
		}
	}
	g = start(t, 80)
	g.play(t, func() {
		for i, cell := range plan {
			if errors.Is(g.build(g.engine, cell, []weapon{laser, laser, laser, mortar}[i%4]), errNoGold) {
				return
			}
		}
	})
	if !g.won(g.engine) {
		t.Errorf("with a maze: %+v", *g.game)
	}
}

func TestItRunsFromTheCommandLine(t *testing.T) {
	var out strings.Builder
	code := app.Run(t.Context(), []string{"sim", "--ticks", "1200", "--json"}, &out, t.Output(), options)
	if code != 0 || !strings.Contains(out.String(), `"spawns":10,`) || !strings.Contains(out.String(), `"name":"towers"`) {
		t.Errorf("code %d, and %s", code, &out)
	}
}
