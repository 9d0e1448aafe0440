package stage

import (
	"image/color"
	"math"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// halo is the strength of the warning on a cell so many steps from an asteroid.
var halo = [...]float64{1, 0.75, 0.35}

// drawFloor tiles the floor with a nebula, and reddens the cells that the danger field marks, most near the ship.
func (s *Stage) drawFloor(c view.Canvas) {
	level, danger := s.engine.Map(), s.engine.Danger()
	// A whole number of swells across the map leaves no seam where it wraps.
	swell := func(side int) float64 { return 2 * math.Pi * math.Ceil(float64(side)/48) / float64(side) }
	across, down := swell(level.Width()), swell(level.Height())
	c.Cells(&s.floor, func(x, y int) color.NRGBA {
		u, v := float64(x)*across, float64(y)*down
		tile := view.Mix(theme.Floor, theme.Violet, 0.075*math.Sin(u+math.Sin(v+1)))
		tile = view.Mix(tile, theme.Blue, 0.035+0.05*math.Sin(v-u+4))
		if level.Cost(x, y) > 1 {
			tile = view.Mix(tile, theme.Green, 0.04+0.012*float64(min(level.Cost(x, y), 9)))
		}
		if steps := danger.Distance(x, y); steps != search.Unreached && steps < len(halo) {
			away := c.Camera().Nearest(view.Center(search.Cell{X: x, Y: y}), s.focus).Sub(s.focus).Len()
			tile = view.Mix(tile, theme.Red, halo[steps]*(0.13+0.22*max(0, 1-away/8)))
		}
		return tile
	})
	s.drawStars(c)
}

func (s *Stage) drawStars(c view.Canvas) {
	level, cells := s.engine.Map(), c.Camera().Visible()
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			cell, _ := level.Wrap(search.Cell{X: x, Y: y})
			seed := uint64(cell.Y*search.MaxSide + cell.X + 1)
			if noise(seed, 0) < 0.07 {
				at, size := view.Pt(float64(x)+noise(seed, 1), float64(y)+noise(seed, 2)), noise(seed, 3)
				c.Dot(at, 0.025+0.035*size*size, view.Fade(theme.Text, 0.2+0.5*size))
			}
		}
	}
}

// drawRoute previews the way that the ship means to go, and marks a goal that it has been given.
func (s *Stage) drawRoute(c view.Canvas) {
	ship, _ := systems.First(s.engine, asteroids.Ship)
	if !s.routed(ship) {
		return
	}
	s.cells = s.engine.AppendRoute(s.cells[:0], ship)
	if len(s.cells) > 1 {
		ahead := s.cells[1:]
		pen := view.Stroke{Color: view.Fade(theme.Green, 0.7), Width: 1.6, Glow: 7}
		next := view.Center(ahead[0])
		c.Line(c.Camera().Nearest(c.Position(s.engine, ship), next), next, pen)
		c.Route(ahead, pen)
		for i, cell := range ahead {
			// Counted from the far end, the beat keeps its place as the ship goes.
			beat := math.Mod(float64(len(ahead)-i)+s.now/4, 8) / 8
			c.Dot(view.Center(cell), 0.07+0.07*(1-beat), view.Mix(theme.Green, theme.White, 0.7-2*beat))
		}
	}
	if nav := systems.Get(s.engine, components.Navigator, ship); nav.Goal.Kind == components.CellGoal {
		goal, pen := view.Center(nav.Goal.Cell), view.Stroke{Color: theme.Green, Width: 1.5, Glow: 7}
		c.Circle(goal, 0.35+0.1*s.pulse(40), pen)
		for quarter := range 4 {
			angle := float64(quarter) * math.Pi / 2
			c.Line(goal.Add(view.Polar(0.55, angle)), goal.Add(view.Polar(0.8, angle)), pen)
		}
	}
}
