package view

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// lens is one of the overlay's views.
type lens uint8

const (
	distanceLens lens = iota
	occupancyLens
	dangerLens
	clearanceLens
	flowLens
	regionsLens
	forecastLens
	portalsLens
	sightLens
	lenses
)

var lensNames = [lenses]string{"distance", "occupancy", "danger", "clearance", "flow", "regions", "forecast", "portals", "sight"}

// veil is the opacity of a view, which lets the game show through.
const veil = 0.62

// ramp is a range of colours, worked out beforehand as it is asked about every cell.
type ramp [256]color.NRGBA

func newRamp(stops ...uint32) *ramp {
	var r ramp
	for i := range r {
		at := float64(i*(len(stops)-1)) / float64(len(r))
		r[i] = Fade(Mix(rgb(stops[int(at)]), rgb(stops[int(at)+1]), at-math.Floor(at)), veil)
	}
	return &r
}

func (r *ramp) at(value, highest int) color.NRGBA {
	return r[min(value, highest)*(len(r)-1)/max(highest, 1)]
}

var (
	nearToFar   = newRamp(0x14a0ff, 0x2f55ff, 0x7a35f0, 0xd02cb0, 0xff3d50)
	soonToLate  = newRamp(0xffc070, 0xff7a29, 0xb02c90, 0x301a70)
	tightToWide = newRamp(0x141c55, 0x1670c0, 0x22e4ff, 0xe0ffff)
	wheel       = newRamp(0x2f62ff, 0xd02cb0, 0xff9433, 0x14c8c8, 0x9d5cff)
	dimmed      = Fade(black, veil)
	unreached   = Fade(black, 0.9)
	passiveBlue = Fade(accent, veil)
)

// values returns what a view measures in each cell, with its colours, or nil if it has no scale.
func (s *survey) values(e *systems.Engine, l lens) (value func(x, y int) int, colors *ramp, none color.NRGBA) {
	switch l {
	case distanceLens:
		return s.field.Distance, nearToFar, unreached
	case dangerLens:
		return e.Danger().Distance, soonToLate, dimmed
	case clearanceLens:
		return s.clearance.At, tightToWide, dimmed
	case flowLens:
		return s.flow(e).Distance, nearToFar, unreached
	case forecastLens:
		return s.firstHazard, soonToLate, dimmed
	default:
		return nil, nil, dimmed
	}
}

// fitScale spreads the colours over the values on screen, or a close view of a large map would be all one colour.
func (s *survey) fitScale(e *systems.Engine, l lens, seen image.Rectangle) {
	if l == forecastLens {
		s.lowest, s.highest = 0, s.forecast.Horizon()
		return
	}
	s.lowest, s.highest = search.Unreached, search.Unreached
	value, _, _ := s.values(e, l)
	const samples = 200 // along a side, at most
	stride := max(seen.Dx(), seen.Dy())/samples + 1
	for y := seen.Min.Y; value != nil && y < seen.Max.Y; y += stride {
		for x := seen.Min.X; x < seen.Max.X; x += stride {
			if v := value(x, y); v != search.Unreached {
				if s.highest = max(s.highest, v); s.lowest == search.Unreached || v < s.lowest {
					s.lowest = v
				}
			}
		}
	}
}

// shader returns a view's colour for the cells that hold no obstacle and no target.
func (s *survey) shader(e *systems.Engine, l lens) func(x, y int) color.NRGBA {
	switch l {
	case occupancyLens:
		return occupancyShader(e)
	case portalsLens:
		return func(int, int) color.NRGBA { return dimmed }
	case sightLens:
		return s.sightShader(e)
	case regionsLens:
		return func(x, y int) color.NRGBA {
			if label := s.regions.Label(x, y); label > 0 {
				return wheel[(label-1)*97%len(wheel)] // a long stride, so that neighbours differ
			}
			return unreached
		}
	}
	value, colors, none := s.values(e, l)
	return func(x, y int) color.NRGBA {
		if v := value(x, y); v != search.Unreached {
			return colors.at(max(v-s.lowest, 0), s.highest-s.lowest)
		}
		return none
	}
}

func occupancyShader(e *systems.Engine) func(x, y int) color.NRGBA {
	var occupants []donburi.Entity
	level := e.Map()
	lowest, highest := level.CostRange()
	return func(x, y int) color.NRGBA {
		if occupants = e.Occupants(occupants[:0], x, y); len(occupants) > 0 {
			return passiveBlue
		}
		if cost := level.Cost(x, y); cost > lowest {
			return Mix(dimmed, wheel[len(wheel)-1], float64(cost)/float64(highest))
		}
		return dimmed
	}
}

// firstHazard returns the first step of the forecast in which a cell is unsafe.
func (s *survey) firstHazard(x, y int) int {
	if s.foresees && s.grid.Estimate(s.agent.cell, search.Cell{X: x, Y: y}, search.Four) <= 2*search.MaxHorizon*search.Straight {
		for step := range s.forecast.Horizon() {
			if s.forecast.Blocked(x, y, step) {
				return step
			}
		}
	}
	return search.Unreached
}

// annotate draws the parts of a view that are not the colours of cells.
func (s *survey) annotate(c *Canvas, e *systems.Engine, l lens) {
	switch l {
	case occupancyLens:
		for _, cell := range e.Changed() {
			c.Box(Rect{float64(cell.X), float64(cell.Y), 1, 1}, Stroke{Color: loudInk, Width: min(2, c.camera.zoom/2)})
		}
	case regionsLens:
		if e.Rooms() != nil {
			drawRooms(c, e.Rooms(), e.Map().Topology() == search.Torus)
		}
	case portalsLens:
		c.ChunkLines(Fade(loudInk, 0.45))
		for _, step := range s.portals {
			c.Portal(step[0], step[1], accent)
		}
	case flowLens:
		s.drawArrows(c, s.flow(e))
	case forecastLens:
		for entity, velocity := range systems.All(e, components.Velocity) {
			if body := systems.Get(e, components.Body, entity); body != nil && body.Role == components.Obstacle {
				from := c.Position(e, entity)
				c.arrow(from, from.Add(PointOf(*velocity).Mul(systems.TicksPerSecond)), Stroke{Color: loudInk})
			}
		}
	}
}

// drawArrows shows the way down a field from every cell, or from every few when cells are small.
func (s *survey) drawArrows(c *Canvas, field *search.Field) {
	const spacing = 16 // in HUD pixels, at least
	stride, seen := int(math.Ceil(spacing/c.camera.zoom)), c.camera.Visible()
	flat := *c
	flat.period = Point{} // the range of cells already runs past the edges
	for y := seen.Min.Y - wrapIndex(seen.Min.Y, stride); y < seen.Max.Y; y += stride {
		for x := seen.Min.X - wrapIndex(seen.Min.X, stride); x < seen.Max.X; x += stride {
			from := search.Cell{X: x, Y: y}
			if s.grid.Blocked(x, y) {
				continue
			}
			to := from
			for range stride {
				to, _ = field.Seek(s.grid, to)
			}
			at := Center(from)
			if way := c.camera.Nearest(Center(to), at).Sub(at); way != (Point{}) {
				half := way.Mul(0.3 * float64(stride) / way.Len())
				flat.arrow(at.Sub(half), at.Add(half), Stroke{Color: Fade(loudInk, 0.6)})
			}
		}
	}
}

func (c *Canvas) arrow(from, to Point, stroke Stroke) {
	way := to.Sub(from)
	if way == (Point{}) {
		return
	}
	back := way.Mul(-min(0.4, 4/(way.Len()*c.camera.zoom)))
	side := Point{-back.Y, back.X}.Mul(0.7)
	c.Line(from, to, stroke)
	c.Polyline([]Point{to.Add(back).Add(side), to, to.Add(back).Sub(side)}, stroke)
}

// legend explains a view: a range of colours between two labels, and a remark.
type legend struct {
	ramp      *ramp
	low, high string
	remark    string
}

func (s *survey) legend(l lens) legend {
	low, steps := fmt.Sprint(s.lowest), fmt.Sprint(s.highest, " steps")
	switch {
	case l == occupancyLens:
		return legend{remark: "blue: passive body   violet: dearer ground   white edge: just changed"}
	case l == regionsLens:
		return legend{remark: fmt.Sprint("connected regions, a colour each: ", s.regions.Count())}
	case l == portalsLens && len(s.portals) == 0:
		return legend{remark: "no portals: only long routes build the hierarchy"}
	case l == portalsLens:
		return legend{remark: "blue: portals of the chunks built so far"}
	case l == sightLens && s.vision == nil:
		return legend{remark: "nothing has Vision"}
	case l == sightLens:
		return legend{remark: fmt.Sprintf("team %d   bright: visible   dim: explored   black: unexplored", s.vision.Team)}
	case l == clearanceLens:
		return legend{tightToWide, low, fmt.Sprint(s.highest, " cells"), "the widest agent that fits"}
	case l == forecastLens && !s.foresees:
		return legend{remark: "arrows: a second of drift (no Horizon on the watched agent)"}
	case l == forecastLens:
		return legend{soonToLate, "now", steps, "when an obstacle will come"}
	case l == dangerLens && s.highest < 0:
		return legend{remark: "nothing on the engine's DangerLayers is near"}
	case l == dangerLens:
		return legend{soonToLate, low, steps, "from the nearest harm"}
	case s.highest < 0 && l == flowLens:
		return legend{remark: "nothing in view has a way to a goal or a target"}
	case s.agent.entity == donburi.Null && l == distanceLens:
		return legend{remark: "no navigator or follower to measure from"}
	case s.highest < 0:
		return legend{remark: "nothing in view can be reached from the start"}
	case l == flowLens:
		return legend{nearToFar, low, steps, "to the goal; black is unreached"}
	default:
		return legend{nearToFar, low, steps, "from the start; black is unreached"}
	}
}
