package search_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search"
)

// plainLine slides a body along a line in steps so small that it meets every
// border exactly, and reports whether it never overlaps a wall or a fence, or defies an exit.
func plainLine(m *model, k kind, from, line cell, size int) bool {
	g := k.grid
	unit := 4 * max(line.X, -line.X, 1) * max(line.Y, -line.Y, 1) // parts of a cell, and steps of the slide
	floor := func(v int) int { return int(math.Floor(float64(v) / float64(unit))) }
	last := from
	for i := range unit + 1 {
		x, y := from.X*unit+i*line.X, from.Y*unit+i*line.Y
		for _, c := range []cell{{floor(x), floor(y)}, {-floor(-x), floor(y)}, {floor(x), -floor(-y)}, {-floor(-x), -floor(-y)}} {
			if !plainFits(g, c, size) {
				return false
			}
		}
		if m.fenceUnder(&k.class, cell{floor(x), floor(y)}, cell{-floor(-x), -floor(-y)}, size) {
			return false
		}
		if (2*x+unit)%(2*unit) == 0 || (2*y+unit)%(2*unit) == 0 {
			continue // the centre is on a border
		}
		centre := cell{floor(x + unit/2), floor(y + unit/2)}
		if sidesOf(cell{centre.X - last.X, centre.Y - last.Y})&^g.Exits(last.X, last.Y) != 0 {
			return false
		}
		last = centre
	}
	return true
}

func TestLineMatchesASlideInTinySteps(t *testing.T) {
	t.Parallel()
	editedTrialsOn(t, false, 150, func(d dice, m *model, k kind) error {
		g, size := k.grid, oneOf(d, 1, 1, 2, 3)
		for range 20 {
			from := cell{d.IntN(g.Width()), d.IntN(g.Height())}
			to, inside := g.Wrap(cell{from.X + d.IntN(15) - 7, from.Y + d.IntN(15) - 7})
			lines := sightOffsets(g, from, to)
			want := inside && len(lines) == 1 && plainLine(m, k, from, lines[0], size)
			cost, ok := g.Line(from, to, size)
			if ok != want || ok && cost.Float64() > sightPrice(g, []cell{from, to})+1e-6 {
				return fmt.Errorf("size %d from %v to %v: got %v at %v, want %v", size, from, to, ok, cost.Float64(), want)
			}
		}
		return nil
	})
}

func TestSmoothForIsWalkableAndNeverDearer(t *testing.T) {
	var w search.Workspace
	before, after := 0, 0
	t.Parallel()
	editedTrialsOn(t, false, 300, func(d dice, _ *model, k kind) error {
		g, o := k.grid, d.pathOptions()
		for range 6 {
			r := w.Path(nil, g, d.cell(g), d.cell(g), o)
			if len(r.Path) == 0 {
				continue
			}
			smooth, total := g.SmoothFor(slices.Clone(r.Path), o.Size), search.Cost(0)
			before, after = before+len(r.Path), after+len(smooth)
			for i := 1; i < len(smooth); i++ {
				from, to := smooth[i-1], smooth[i]
				step := g.Step(from, to, o.Moves, o.Size)
				if slices.Index(r.Path, to) != slices.Index(r.Path, from)+1 {
					if step.Link {
						return fmt.Errorf("the line from %v to %v reads as a link", from, to)
					}
					step.Cost, step.Open = g.Line(from, to, o.Size)
				}
				if total += step.Cost; !step.Open {
					return fmt.Errorf("%+v: %v for %v is blocked before %v", o, smooth, r.Path, to)
				}
			}
			if total > r.Cost || smooth[0] != r.Path[0] || smooth[len(smooth)-1] != r.Path[r.Steps()] {
				return fmt.Errorf("%+v: %v costs %d, and %v costs %d", o, smooth, total, r.Path, r.Cost)
			}
		}
		return nil
	})
	if 3*after > 2*before {
		t.Errorf("smoothing kept %d of %d cells", after, before)
	}
}
