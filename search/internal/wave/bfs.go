package wave

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
	"github.com/hud-asteroids/engine/search/internal/query"
)

// BreadthFirst answers a query by BFS. If it is two-way a second wave comes from the goal,
// and whichever has the shorter front moves.
func (p *Pair) BreadthFirst(q *query.Query, a *query.Answer, twoWay bool) {
	forward, backward := &p.forward, &p.backward
	forward.start(q, false, q.Watch, q.From)
	if goals := q.Goals[:q.GoalCount*hot.OneIf(q.GoalCount <= query.MaxGoals)]; twoWay {
		backward.start(q, true, q.Watch, goals...)
	} else {
		backward.start(q, true, nil, goals...)
	}
	best, how := q.NewClosest(), query.Unfinished
	m := meeting{length: math.MaxInt}
	for moving, other := forward, backward; ; moving.advance() {
		if moving == forward && q.MayFallShort() {
			for _, part := range forward.front {
				best.ConsiderTile(forward.tiles[part.tile].corner(), part.cells, forward.Distance)
			}
		}
		m.overLinks(forward, backward)
		if reach := forward.Distance + backward.Distance; m.length > reach {
			if c, met := moving.Meets(&other.Wave); met {
				m = meeting{c, c, forward.Distance, backward.Distance, reach}
			}
		}
		spent := moving.isSpent()
		if m.length <= forward.Distance+backward.Distance || spent && m.length < math.MaxInt {
			how = query.Arrived
		} else if spent && (moving == forward || !q.Partial) || q.GoalCount > query.MaxGoals && best.Unbeatable() {
			how = query.Exhausted
		}
		if how != query.Unfinished || forward.Work+backward.Work >= q.Budget(a) {
			break
		}
		if moving, other = forward, backward; twoWay && !backward.isSpent() && len(backward.front) < len(forward.front) {
			moving, other = backward, forward
		}
	}
	switch wanted := q.Conclude(a, how, best.Cell, forward.Work+backward.Work); {
	case how == query.Arrived:
		path := forward.appendPath(a.Path, m.near, m.before)
		if m.near == m.far {
			path = path[:len(path)-1]
		}
		half := len(path)
		path = backward.appendPath(path, m.far, m.after)
		slices.Reverse(path[half:])
		q.SetUniformPath(a, path, m.length)
	case wanted:
		q.SetUniformPath(a, forward.appendPath(a.Path, best.Cell, best.Round), best.Round)
	}
}

// meeting is where two waves join: on one cell, or at the two ends of a link.
type meeting struct {
	near, far             layout.Cell
	before, after, length int // in steps: to near, from far, and in all
}

func (m *meeting) overLinks(forward, backward *linkedWave) {
	if !forward.metLink && !backward.metLink {
		return
	}
	forward.metLink, backward.metLink = false, false
	for k, there := range forward.crossings {
		if back := &backward.crossings[k]; there.entered >= 0 && back.entered >= 0 && there.entered+there.steps+back.entered < m.length {
			*m = meeting{there.near, there.far, there.entered, back.entered, there.entered + there.steps + back.entered}
		}
	}
}

// linkedWave is a wave that takes links. When it reaches the near end of one it
// notes the round, and so many rounds later the far end joins its front.
type linkedWave struct {
	Wave
	crossings []crossing
	pending   []uint8 // those that are not yet over
	underWay  int
	metLink   bool
}

type crossing struct {
	near, far layout.Cell
	mouth     patch // near
	steps     int
	entered   int // the round, or -1
	brought   int // likewise, if this is how the wave first came to far
}

func (v *linkedWave) start(q *query.Query, backwards bool, watch func(layout.Cell), sources ...layout.Cell) {
	g := q.Grid
	v.Start(g, q.Size, watch, sources...)
	v.crossings, v.pending, v.underWay = v.crossings[:0], v.pending[:0], 0
	for k, l := range q.Links {
		near, far := l.Ends(backwards)
		v.crossings = append(v.crossings, crossing{near, far, patch{g.TileIndex(near), layout.TileBit(near)}, l.Cost / int(q.Lowest), -1, -1})
		v.pending = append(v.pending, uint8(k))
	}
	v.crossLinks()
}

func (v *linkedWave) isSpent() bool { return len(v.front) == 0 && v.underWay == 0 }

func (v *linkedWave) advance() {
	if v.Advance(); len(v.pending) > 0 {
		v.Work += 1 + len(v.pending)/8
		v.crossLinks()
	}
}

func (v *linkedWave) crossLinks() {
	for n := 0; n < len(v.pending); n++ {
		x := &v.crossings[v.pending[n]]
		if v.tiles[x.mouth.tile].seen&x.mouth.cells == 0 {
			continue
		}
		if x.entered < 0 {
			x.entered, v.underWay, v.metLink = v.Distance, v.underWay+1, true
		}
		if arrived := v.HasSeen(x.far); arrived || x.entered+x.steps == v.Distance {
			if !arrived {
				x.brought = v.Distance
				v.join(x.far)
			}
			v.pending, v.underWay = slices.Delete(v.pending, n, n+1), v.underWay-1
			n = -1 // the far end may be the near end of another
		}
	}
}

// join adds a cell to the front.
func (v *Wave) join(c layout.Cell) {
	i := v.grid.TileIndex(c)
	if v.tiles[i].seen == 0 {
		v.load(i, c.X&^7, c.Y&^7)
		v.enter(i)
	}
	v.tiles[i].see(layout.TileBit(c), v.Distance%3)
	if k := slices.IndexFunc(v.front, func(p patch) bool { return p.tile == i }); k >= 0 {
		v.front[k].cells |= layout.TileBit(c)
	} else {
		v.front = append(v.front, patch{i, layout.TileBit(c)})
	}
	if v.watch != nil {
		v.watch(c)
	}
}

// appendPath appends the way from a source to a cell at the given distance.
func (v *linkedWave) appendPath(path []layout.Cell, end layout.Cell, distance int) []layout.Cell {
	if len(v.crossings) == 0 {
		return v.AppendPath(path, end, distance)
	}
	first := len(path)
	for c, more := end, true; more; {
		path = append(path, c)
		c, distance, more = v.before(c, distance)
	}
	slices.Reverse(path[first:])
	return path
}

// before returns the cell from which the wave came to one, and its distance.
func (v *linkedWave) before(c layout.Cell, distance int) (layout.Cell, int, bool) {
	g := v.grid
	for d, step := range grid.Steps[:4*hot.OneIf(distance > 0)] {
		if next, ok := g.Wrap(layout.Cell{c.X + step.X, c.Y + step.Y}); ok && !g.Fences(c).Has(grid.Direction(d)) &&
			v.tiles[g.TileIndex(next)].phase[(distance+2)%3]&layout.TileBit(next) != 0 {
			return next, distance - 1, true
		}
	}
	for _, x := range v.crossings {
		if x.brought == distance && x.far == c {
			return x.near, x.entered, true
		}
	}
	return c, 0, false
}
