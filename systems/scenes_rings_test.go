package systems_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// ringScene has movers each chase the next, by name or as the nearest target. Random scenes seldom do.
func ringScene(seed int) scene {
	a := &author{Rand: rand.New(rand.NewPCG(uint64(seed), 21))}
	a.topology, a.ticks = oneOf(a, search.Bounded, search.Torus), 60
	a.drawMap()
	loop := a.oneIn(2)
	for y := 1; loop && y < len(a.rows)-1 && len(a.rows[y]) > 2; y++ {
		a.rows[y] = "." + strings.Repeat("#", len(a.rows[y])-2) + "."
	}
	count, kinds := 2+a.IntN(5), oneOf(a, []pieceKind{aFollower}, []pieceKind{aNavigator}, []pieceKind{aFollower, aNavigator})
	for range count {
		a.addPiece(oneOf(a, kinds...))
	}
	seeking, layers := a.IntN(3), oneOf(a, count, 3)
	for i := range count {
		chaser, quarry := &a.pieces[i], &a.pieces[(i+1)%count]
		if chaser.born, chaser.goal = 0, (aim{kind: EntityGoal, whom: quarry.name}); a.IntN(2) < seeking {
			quarry.solid, quarry.preyOn = false, preyLayer(i%layers)
			chaser.goal = aim{kind: TargetGoal, prey: quarry.preyOn}
		}
		if loop { // none is quick enough to catch another
			chaser.speed, chaser.size, chaser.class = One/4, 1, 0
		}
	}
	a.addEvent(a.IntN(a.ticks), restore)
	return a.scene
}

func TestRingsOfChasersKeepEveryPromise(t *testing.T) {
	t.Parallel()
	playScenes(t, seeds(300), ringScene)
}
