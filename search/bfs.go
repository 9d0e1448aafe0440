package search

import (
	"math"
	"slices"
)

// spreadWaves is BFS. If it is bidirectional a second wave comes from the goal,
// and whichever has the shorter front moves.
func (q *query) spreadWaves(forward, backward *linkedWave) {
	twoWay := q.result.Algorithm == Bidirectional
	forward.start(q, false, q.watch, q.from)
	if goals := q.goals[:q.goalCount*oneIf(q.goalCount <= maxGoals)]; twoWay {
		backward.start(q, true, q.watch, goals...)
	} else {
		backward.start(q, true, nil, goals...)
	}
	best, how := q.newClosest(), unfinished
	m := meeting{length: math.MaxInt}
	for mover, other := forward, backward; ; mover.advance() {
		if mover == forward && q.mayFallShort() {
			for _, p := range forward.front {
				best.considerTile(forward.tiles[p.tile].corner(), p.cells, forward.distance)
			}
		}
		m.overLinks(forward, backward)
		if reach := forward.distance + backward.distance; m.length > reach {
			if c, met := mover.meets(&other.board); met {
				m = meeting{c, c, forward.distance, backward.distance, reach}
			}
		}
		spent := mover.isSpent()
		if m.length <= forward.distance+backward.distance || spent && m.length < math.MaxInt {
			how = arrived
		} else if spent && (mover == forward || !q.Partial) || q.goalCount > maxGoals && best.unbeatable() {
			how = exhausted
		}
		if how != unfinished || forward.work+backward.work >= q.budget() {
			break
		}
		if mover, other = forward, backward; twoWay && !backward.isSpent() && len(backward.front) < len(forward.front) {
			mover, other = backward, forward
		}
	}
	switch {
	case !q.conclude(how, forward.work+backward.work):
	case how == arrived:
		path := forward.appendPath(q.result.Path, m.near, m.before)
		if m.near == m.far {
			path = path[:len(path)-1]
		}
		half := len(path)
		path = backward.appendPath(path, m.far, m.after)
		slices.Reverse(path[half:])
		q.setEvenPath(path, m.length)
	default:
		q.setEvenPath(forward.appendPath(q.result.Path, best.cell, best.round), best.round)
	}
}

// meeting is where two waves join: on one cell, or at the two ends of a link.
type meeting struct {
	near, far             Cell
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
	wave
	crossings []crossing
	pending   []uint8 // those that are not yet over
	underWay  int
	metLink   bool
}

type crossing struct {
	near, far Cell
	mouth     patch // near
	steps     int
	entered   int // the round, or -1
	brought   int // likewise, if this is how the wave first came to far
}

func (v *linkedWave) reserveForLinks() {
	v.crossings, v.pending = withRoom(v.crossings, fewLinks), withRoom(v.pending, fewLinks)
}

func (v *linkedWave) start(q *query, backwards bool, watch func(Cell), sources ...Cell) {
	g := q.grid
	v.wave.start(g, q.Size, watch, sources...)
	v.crossings, v.pending, v.underWay = v.crossings[:0], v.pending[:0], 0
	for k, l := range q.links {
		near, far := l.ends(backwards)
		v.crossings = append(v.crossings, crossing{near, far, patch{g.tileIndex(near), tileBit(near)}, l.Cost / int(g.lowest), -1, -1})
		v.pending = append(v.pending, uint8(k))
	}
	v.crossLinks()
}

func (v *linkedWave) isSpent() bool { return len(v.front) == 0 && v.underWay == 0 }

func (v *linkedWave) advance() {
	if v.wave.advance(); len(v.pending) > 0 {
		v.work += 1 + len(v.pending)/8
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
			x.entered, v.underWay, v.metLink = v.distance, v.underWay+1, true
		}
		if arrived := v.hasSeen(x.far); arrived || x.entered+x.steps == v.distance {
			if !arrived {
				x.brought = v.distance
				v.join(x.far)
			}
			v.pending, v.underWay = slices.Delete(v.pending, n, n+1), v.underWay-1
			n = -1 // the far end may be the near end of another
		}
	}
}

// join adds a cell to the front.
func (v *wave) join(c Cell) {
	i := v.grid.tileIndex(c)
	if v.tiles[i].seen == 0 {
		v.load(i, c.X&^7, c.Y&^7)
		v.enter(i)
	}
	v.tiles[i].see(tileBit(c), v.distance%3)
	if k := slices.IndexFunc(v.front, func(p patch) bool { return p.tile == i }); k >= 0 {
		v.front[k].cells |= tileBit(c)
	} else {
		v.front = append(v.front, patch{i, tileBit(c)})
	}
	if v.watch != nil {
		v.watch(c)
	}
}

// appendPath appends the way from a source to a cell at the given distance.
func (v *linkedWave) appendPath(path []Cell, end Cell, distance int) []Cell {
	if len(v.crossings) == 0 {
		return v.wave.appendPath(path, end, distance)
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
func (v *linkedWave) before(c Cell, distance int) (Cell, int, bool) {
	g := v.grid
	for _, step := range steps[:4*oneIf(distance > 0)] {
		if next, ok := g.wrap(Cell{c.X + step.X, c.Y + step.Y}); ok && v.tiles[g.tileIndex(next)].phase[(distance+2)%3]&tileBit(next) != 0 {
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
