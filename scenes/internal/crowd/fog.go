package crowd

import (
	"image/color"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// scouts is how many of the agents have eyes. The cursor has too.
const scouts = 24

// fog hides what no scout can see. The ground that has been seen stays dimly in view.
type fog struct {
	on    bool
	level *search.Grid
	// light is, by cell, 0 if never seen, remembered if not seen now, and above that the brighter the nearer an eye.
	light     []uint8
	lit       []search.Cell
	eyes      []search.Cell
	workspace search.Workspace
	layer     view.Layer
	sight     []search.Cell
}

const remembered = 1

func (f *fog) toggle(level *search.Grid) {
	*f = fog{on: !f.on, level: level, layer: f.layer}
	if f.on {
		f.light = make([]uint8, level.Width()*level.Height())
	}
}

func (f *fog) at(c search.Cell) *uint8 { return &f.light[c.Y*f.level.Width()+c.X] }

func (f *fog) shows(x, y int) bool {
	if !f.on {
		return true
	}
	c, ok := f.level.Wrap(search.Cell{X: x, Y: y})
	return ok && *f.at(c) > remembered
}

// look works out what is in sight. Asteroids cast shadows, as walls do.
func (f *fog) look(e *systems.Engine, camera *view.Camera, cursor view.Point) {
	if !f.on {
		return
	}
	for _, c := range f.lit {
		*f.at(c) = remembered
	}
	f.lit, f.eyes = f.lit[:0], f.eyes[:0]
	for entity := range systems.All(e, components.Follower) {
		if f.eyes = append(f.eyes, systems.Get(e, components.Position, entity).Cell()); len(f.eyes) == scouts {
			break
		}
	}
	reach := min(max(f.level.Width()/8, f.level.Height()/8, 4), 64)
	for _, eye := range f.eyes {
		f.lightUp(e.Grid(0), eye, reach)
	}
	if cell, ok := camera.CellAt(cursor); ok && !f.level.Blocked(cell.X, cell.Y) {
		f.lightUp(e.Grid(0), cell, 2*reach)
	}
}

func (f *fog) lightUp(obstacles *search.Grid, eye search.Cell, reach int) {
	f.sight = f.workspace.FieldOfView(f.sight[:0], obstacles, eye, reach)
	f.lit = append(f.lit, f.sight...)
	for _, c := range f.sight {
		far := min(obstacles.Estimate(eye, c, search.Eight).Float64()/float64(reach), 1)
		*f.at(c) = max(*f.at(c), uint8(255-200*far))
	}
}

func (f *fog) draw(c view.Canvas) {
	if !f.on {
		return
	}
	c.Cells(&f.layer, func(x, y int) color.NRGBA {
		switch light := *f.at(search.Cell{X: x, Y: y}); light {
		case 0:
			return view.Fade(theme.Background, 0.85)
		case remembered:
			return view.Fade(theme.Control, 0.5)
		default:
			return color.NRGBA{R: 0x60, G: 0x98, B: 0xff, A: 30 + light/4}
		}
	})
}

func (f *fog) drawScouts(c view.Canvas) {
	for _, eye := range f.eyes {
		c.Circle(view.Center(eye), max(0.6, 4/c.Camera().Zoom()), view.Stroke{Color: theme.White, Glow: 6})
	}
}
