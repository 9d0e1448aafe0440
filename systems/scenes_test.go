package systems_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// TestScenesKeepEveryPromise plays random scenes that mix every feature, and shrinks the first
// that breaks each promise. SCENE=n plays only that seed, and SEEDS_TIMES plays more.
//
// A new feature goes into scenes_data_test.go and scenes_random_test.go, and a new promise
// into scenes_promises_test.go.
func TestScenesKeepEveryPromise(t *testing.T) {
	t.Parallel()
	playScenes(t, seeds(300), randomScene)
}

func playScenes(t *testing.T, count int, sceneOf func(seed int) scene) {
	first := 0
	if seed, err := strconv.Atoi(os.Getenv("SCENE")); err == nil {
		first, count = seed, 1
	}
	failed := map[string][]int{}
	for seed := first; seed < first+count; seed++ {
		sc := sceneOf(seed)
		b := sc.play(t)
		if b == nil {
			continue
		}
		if len(failed[b.promise]) < 2 {
			sc, b = sc.shrink(t, b)
			t.Errorf("SCENE=%d, shrunk: %v\n%v", seed, b, sc)
		}
		failed[b.promise] = append(failed[b.promise], seed)
	}
	for promise, list := range failed {
		t.Logf("%d of %d scenes break %q, first %v", len(list), count, promise, list[:min(len(list), 20)])
	}
}

func TestScenesThatOnceBrokeAPromise(t *testing.T) {
	t.Parallel()
	chaser := func(name, whom byte, at search.Cell, team uint8) piece {
		return piece{name: name, kind: aNavigator, at: at, size: 1, speed: One / 4, solid: true, team: team, anyAngle: true, goal: aim{kind: EntityGoal, whom: whom}}
	}
	for name, sc := range map[string]scene{
		"a line back through a chaser that has set off again": {
			rows:   strings.Split(".../.#./.#./.#./.#./.../.#.", "/"),
			pieces: []piece{chaser('a', 'b', cell(2, 6), 2), chaser('b', 'c', cell(0, 1), 1), {name: 'c', kind: aNavigator, size: 1, at: cell(2, 3)}},
		},
		"a plan that leads round a follower and past the goal": {
			rows: strings.Split("............/..########../.#########../............", "/"),
			pieces: []piece{
				{name: 'a', kind: aNavigator, at: cell(2, 0), size: 1, speed: One / 4, solid: true, team: 1, goal: aim{kind: CellGoal, at: cell(5, 0)}},
				{name: 'b', kind: aFollower, at: cell(3, 0), size: 1, speed: One / 4, solid: true, goal: aim{kind: CellGoal, at: cell(3, 0)}},
			},
		},
		"a seeker that traffic has led to another target": {
			rows: strings.Split("..../..../....", "/"),
			pieces: []piece{
				{name: 'a', kind: aNavigator, at: cell(1, 0), size: 1, speed: One / 8, preyOn: food},
				{name: 'b', kind: aNavigator, size: 2, speed: One / 5, solid: true, team: 1, goal: aim{kind: EntityGoal, whom: 'a', within: 1}},
				{name: 'c', kind: aFollower, at: cell(2, 0), size: 1, speed: One / 5, preyOn: food, goal: aim{kind: TargetGoal}},
				{name: 'd', kind: aNavigator, size: 1, speed: One / 4, solid: true, team: 1, goal: aim{kind: TargetGoal}},
			},
		},
		"room again for one that is squeezing out": {
			rows: strings.Split("../../..", "/"), ticks: 1,
			pieces: []piece{{name: 'a', kind: aNavigator, at: cell(0, 1), size: 2, speed: One / 4, solid: true, anyAngle: true, goal: aim{kind: CellGoal, at: cell(1, 0)}}},
			events: []event{
				{kind: setBorder, at: cell(0, 2), sides: search.East, value: int(search.Fence)},
				{kind: setDoor, door: search.Door{Bars: 1, Ticks: 20}},
				{tick: 1, kind: setBorder, at: cell(0, 2), sides: search.East},
			},
		},
	} {
		if b := sc.play(t); b != nil {
			t.Errorf("%s: %v", name, b)
		}
	}
}
