// Planner replaces the engine's searches with its own, for a cart that is slow to turn.
// The engine still walks the routes, and says when one needs planning again.
package main

import (
	"fmt"
	"log"
	"strings"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// plan is the new pathing system. It answers every navigator whose route is missing or invalid.
func plan(e *systems.Engine) {
	for cart, navigator := range systems.All(e, components.Navigator) {
		if route, ok := e.Route(cart); ok && !route.Waiting || navigator.Goal.Kind != components.CellGoal {
			continue
		}
		from := systems.Get(e, components.Position, cart).Cell()
		if err := e.SetRoute(cart, fewestTurns(e.Grid(navigator.Ignores), from, navigator.Goal.Cell)); err != nil {
			log.Print(err)
		}
	}
}

func main() {
	yard, err := search.ParseGrid(search.Bounded,
		"............",
		".##########.",
		"....####....",
		".##..##..##.",
		".###....###.",
		".##########.",
		"............",
	)
	if err != nil {
		log.Fatal(err)
	}
	e, err := systems.New(systems.Config{Map: yard})
	if err != nil {
		log.Fatal(err)
	}
	if err := e.Replace(systems.PathingSystem, plan); err != nil {
		log.Fatal(err)
	}
	cart := e.Create(
		systems.With(e, components.Position, components.Center(search.Cell{X: 0, Y: 3})),
		systems.With(e, components.Navigator, components.NavigatorData{Goal: components.To(search.Cell{X: 11, Y: 2}), Speed: components.One / 4}),
	)
	for len(systems.Events[systems.Arrival](e)) == 0 {
		if e.Ticks() == 6 {
			e.SetWall(6, 0, true)
		}
		e.Tick()
		if route, _ := e.Route(cart); route.Tick == e.Ticks()-1 {
			fmt.Printf("tick %d, %v:\n%s", route.Tick, route.Reason, picture(e.Map(), e.AppendRoute(nil, cart)))
		}
	}
	fmt.Printf("arrived after %d ticks and %d of the engine's searches\n", e.Ticks(), e.Stats().Searches)
}

func picture(yard *search.Grid, route []search.Cell) string {
	rows := strings.Fields(yard.String())
	for _, c := range route {
		rows[c.Y] = rows[c.Y][:c.X] + "o" + rows[c.Y][c.X+1:]
	}
	return strings.Join(rows, "\n") + "\n"
}
