package search

import (
	"iter"
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
)

// TimedPath plans the next steps of the agent of a forecast, in four directions or
// waiting, so that it meets neither g's walls nor the forecast's obstacles. Path[t]
// is its cell after t steps. A step is safe if both the cell left and the cell entered
// are clear throughout it, though the first may leave a cell that is not.
//
// The status is Found if the plan is safe to the horizon. Otherwise it is Partial, and
// no plan survives longer. Among the plans that last as long, it takes one that gets
// to the latest cell of guide that it can, as early as it can, and then moves only
// to dodge. So guide is a goal, or an ordinary route to a far one, or nil. Costs are
// ignored: Cost counts the moves.
//
// The plan obeys fences and one-way cells. It takes no link, as the far end lies outside the
// forecast: it follows guide up to the first link, for the caller to cross. On hexes the status is [Unsupported].
func (w *Workspace) TimedPath(buf []Cell, g *Grid, f *Forecast, guide []Cell) Result {
	w.begin()
	defer w.end()

	result := Result{Path: buf[:0]}
	if g.Layout() != Square {
		result.Status = Unsupported
		return result
	}
	if _, ok := g.Wrap(f.from); !ok {
		result.Status = OutOfBounds
		return result
	}
	if !g.Fits(f.from.X, f.from.Y, max(f.size, 1)) {
		result.Status = StartBlocked
		return result
	}

	s := spaceTime{forecast: f, grid: g}
	s.spread()
	if w.watch != nil {
		s.report(w.watch)
	}
	s.prune()

	var plan [MaxHorizon + 1]Cell
	at, when := s.furthestAlong(beforeLinks(g.m.NewMover(Four, f.size), guide))
	plan[when] = at
	for t := when - 1; t >= 0; t-- {
		plan[t] = s.neighbour(plan[t+1], t, true)
	}
	for t := when + 1; t <= s.last; t++ {
		plan[t] = s.neighbour(plan[t-1], t, false)
	}
	for t, c := range plan[:s.last+1] {
		result.Path = append(result.Path, s.onGrid(c))
		if t > 0 && c != plan[t-1] {
			result.Cost += Straight
		}
	}
	if s.last < f.horizon {
		result.Status = Partial
	}
	result.Work = 2 * (f.horizon + 1) * (f.horizon + 1)
	return result
}

// beforeLinks returns a path as far as the near end of its first link.
func beforeLinks(m grid.Mover, path []Cell) []Cell {
	for i := 1; m.Grid.OpenLinks > 0 && i < len(path); i++ {
		if step, _ := m.Between(path[i-1], path[i]); step.Way == grid.ByLink {
			return path[:i]
		}
	}
	return path
}

// spaceTime is a BFS over (x, y, t), a whole layer of t at a time. Its cells are
// places in a window.
type spaceTime struct {
	forecast *Forecast
	grid     *Grid
	at       [MaxHorizon + 1]window // where the agent can be after each number of steps
	last     int                    // the last layer that is not empty
	barred   [4]window              // by direction, the places that it does not lead out of
}

// after returns row y of the places that a step or a wait leads to from those of w.
func (s *spaceTime) after(w *window, y int) uint64 {
	row := w[y] | (w[y]&^s.barred[grid.East][y])<<1 | (w[y]&^s.barred[grid.West][y])>>1
	if y > 0 {
		row |= w[y-1] &^ s.barred[grid.South][y-1]
	}
	if y < windowSide-1 {
		row |= w[y+1] &^ s.barred[grid.North][y+1]
	}
	return row
}

// before returns row y, which is not the first or last, of the places from which a step or a wait leads to those of w.
func (s *spaceTime) before(w *window, y int) uint64 {
	return w[y] | w[y]>>1&^s.barred[grid.East][y] | w[y]<<1&^s.barred[grid.West][y] | w[y+1]&^s.barred[grid.South][y] | w[y-1]&^s.barred[grid.North][y]
}

// spread fills each layer from the one before, until the horizon or an empty one.
func (s *spaceTime) spread() {
	f, g := s.forecast, &s.grid.m
	fenced := g.Straddles(f.from, f.size+2*f.horizon)
	var open window
	for dy := -f.horizon; dy <= f.horizon; dy++ {
		across := f.horizon - hot.Abs(dy)
		row := ^uint64(0)
		for y := f.from.Y + dy - (f.size-1)/2; y <= f.from.Y+dy+f.size/2 && row != 0; y++ {
			left := f.from.X - across - (f.size-1)/2
			for x := left; x < left+f.size; x++ { // the widest row is more than one run holds
				row &= g.OpenRun(x, y, across+1) | g.OpenRun(x+across+1, y, across)<<(across+1)
			}
		}
		open[MaxHorizon+dy] = row << (MaxHorizon - across)
		for dx := -across; (fenced || g.HasOneWay()) && dx <= across; dx++ {
			c, inside := g.Wrap(Cell{f.from.X + dx, f.from.Y + dy})
			if !inside {
				continue
			}
			if fenced && g.Straddles(c, f.size) {
				open[MaxHorizon+dy] &^= 1 << (MaxHorizon + dx)
			}
			for sides := grid.Directions(grid.AllSides) & (g.Fences(c) | ^g.WaysOut(c)); sides != 0; sides = sides.Rest() {
				s.barred[sides.First()][MaxHorizon+dy] |= 1 << (MaxHorizon + dx)
			}
		}
	}

	s.at[0][MaxHorizon] = 1 << MaxHorizon
	for t := range f.horizon {
		now, next, hazards := &s.at[t], &s.at[t+1], &f.hazards[t]
		safe := *now
		for y := MaxHorizon - t; t > 0 && y <= MaxHorizon+t; y++ {
			safe[y] &^= hazards[y]
		}
		var alive uint64
		for y := MaxHorizon - t - 1; y <= MaxHorizon+t+1; y++ {
			next[y] = s.after(&safe, y) & open[y] &^ hazards[y]
			alive |= next[y]
		}
		if alive == 0 {
			return
		}
		*now, s.last = safe, t+1
	}
}

// prune keeps only what leads on to the last layer. After it, any step that exits
// allow from one layer to the next is safe.
func (s *spaceTime) prune() {
	for t := s.last - 1; t > 0; t-- {
		for y := MaxHorizon - t; y <= MaxHorizon+t; y++ {
			s.at[t][y] &= s.before(&s.at[t+1], y)
		}
	}
}

// furthestAlong returns the latest cell of guide in any layer, and its first layer.
func (s *spaceTime) furthestAlong(guide []Cell) (place Cell, when int) {
	f := s.forecast
	var ever window
	for t := range s.last + 1 {
		for y := MaxHorizon - t; y <= MaxHorizon+t; y++ {
			ever[y] |= s.at[t][y]
		}
	}
	for i := len(guide) - 1; i >= 0; i-- {
		if !f.meets(&ever, guide[i]) {
			continue
		}
		columns, rows := images(guide[i].X-f.from.X, f.width), images(guide[i].Y-f.from.Y, f.height)
		for t := range s.last + 1 {
			for y := range windowBits(rows) {
				if found := s.at[t][y] & columns; found != 0 {
					return Cell{bits.TrailingZeros64(found), y}, t
				}
			}
		}
	}
	return Cell{MaxHorizon, MaxHorizon}, 0
}

// neighbour returns c if it is in layer t, or else the neighbour there that is nearest
// the start's diagonals, so that a plan is a straight staircase and not an L.
// It is the place before c in a plan if earlier is set, and else the one after.
func (s *spaceTime) neighbour(c Cell, t int, earlier bool) Cell {
	if s.at[t].has(c.X, c.Y) {
		return c
	}
	choices := [4]grid.Direction{grid.West, grid.East, grid.North, grid.South}
	if hot.Abs(c.Y-MaxHorizon) > hot.Abs(c.X-MaxHorizon) {
		choices = [4]grid.Direction{grid.North, grid.South, grid.West, grid.East}
	}
	for _, d := range choices {
		next, left := d.From(c, 1), c
		if earlier {
			d, left = d.Opposite(), next
		}
		if s.at[t].has(next.X, next.Y) && !s.barred[d].has(left.X, left.Y) {
			return next
		}
	}
	panic("search: a pruned layer has a dead end")
}

func (s *spaceTime) onGrid(place Cell) Cell {
	from := s.forecast.from
	c, _ := s.grid.Wrap(Cell{from.X + place.X - MaxHorizon, from.Y + place.Y - MaxHorizon})
	return c
}

// report visits the places of each layer that no earlier layer had.
func (s *spaceTime) report(visit func(Cell)) {
	var seen window
	for t := range s.last + 1 {
		for y, row := range &s.at[t] {
			for x := range windowBits(row &^ seen[y]) {
				visit(s.onGrid(Cell{x, y}))
			}
			seen[y] |= row
		}
	}
}

// windowBits yields the position of each set bit, lowest first.
func windowBits(word uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := word; rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}
