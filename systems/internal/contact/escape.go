package contact

import (
	"cmp"
	"slices"
	"sort"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// escape is the search for the nearest free place. Each obstacle, grown by the body's shape, is
// bounded by lines and arcs, and that place is the nearest point of one of them or a crossing of
// two. Every position here is an offset from the body.
type escape struct {
	edges  []edge
	sides  []side
	covers []cover // the bodies within reach, those that were last in the way first
	// anchor is where the way to the place must be clear of walls from, or only of fences if it is in a wall.
	anchor vec

	best  vec
	least int64 // its distance, squared
	found bool
}

// side is the half of the plane that a body must stay in: where a normal points from the middle
// of what covers it. Back is where on that cover it first touched, for when it is past the middle.
type side struct{ middle, normal, back vec }

// cover is a body, grown by the shape of the one that is pushed.
type cover struct {
	touch  shape
	middle vec
}

// edge is an upright or a level line through a place, or a circle about it.
type edge struct {
	at       vec
	radius   fixed
	upright  bool
	distance int64 // squared, and no more than that of any point on it
}

const (
	// maxEdges keeps the search short in a deep pile, whose nearest edges are all buried anyway.
	maxEdges = 48
	// arcSlack keeps a point of an arc outside it after rounding.
	arcSlack = 3
)

func newEscape() escape {
	return escape{edges: make([]edge, 0, 1024), sides: make([]side, 0, 64), covers: make([]cover, 0, 256)}
}

// leastPush returns the offset of the nearest free place, if there is one within a distance.
func (c *Contacts) leastPush(b *body, within fixed) (vec, bool) {
	e := &c.escape
	e.edges, e.covers, e.least, e.found = e.edges[:0], e.covers[:0], int64(within)*int64(within), false
	c.collectEdges(b, within)
	slices.SortFunc(e.edges, func(p, q edge) int {
		return cmp.Or(cmp.Compare(p.distance, q.distance), cmp.Compare(p.at.Y, q.at.Y), cmp.Compare(p.at.X, q.at.X))
	})
	try := func(push vec) {
		if distance := geom.Dot(push, push); distance < e.least && c.frees(b, push) {
			e.best, e.least, e.found = push, distance, true
		}
	}
	for _, s := range e.sides {
		try(s.back)
	}
	for i := 0; i < min(len(e.edges), maxEdges) && e.edges[i].distance < e.least; i++ {
		e.edges[i].nearest(try)
		for _, nearer := range e.edges[:i] {
			crossings(e.edges[i], nearer, try)
		}
	}
	return e.best, e.found
}

func (c *Contacts) frees(b *body, push vec) bool {
	e := &c.escape
	if c.occ.Has(b.At.Cell()) && !c.occ.Has(b.At.Add(push).Cell()) {
		return false // not off the map, even if its edge does not stop the body
	}
	if slices.ContainsFunc(e.sides, func(s side) bool { return geom.Dot(push.Sub(s.middle), s.normal) <= 0 }) {
		return false
	}
	for i, k := range e.covers {
		if geom.Inside(k.touch, c.occ.Delta(k.middle, push)) {
			copy(e.covers[1:], e.covers[:i])
			e.covers[0] = k
			return false
		}
	}
	if b.StoppedBy&walls != 0 && c.inWall(b.Shape, b.At.Add(push)) {
		return false
	}
	from := b.At.Add(e.anchor)
	if b.StoppedBy&walls == 0 {
		return true
	}
	if c.isWall(from) {
		return !c.crossesFence(from, push.Sub(e.anchor))
	}
	_, crosses := c.firstWall(shape{}, leg{From: from, Velocity: push.Sub(e.anchor), End: one}, true)
	return !crosses
}

func (c *Contacts) crossesFence(from, motion vec) bool {
	ray := geom.Solid(shape{})
	return !c.eachBorder(geom.Bounds(ray, from).Union(geom.Bounds(ray, from.Add(motion))), search.Fence, func(b border) bool {
		_, touches := geom.Sweep(b.touch(ray), from.Sub(b.middle()), motion, one)
		return !touches
	})
}

func (c *Contacts) collectEdges(b *body, within fixed) {
	solid := geom.Solid(b.Shape)
	reach := geom.Combine(solid, components.Circle(within))
	if level, touch := c.occ.Level(), geom.Combine(solid, geom.CellShape); b.StoppedBy&walls != 0 {
		c.eachWall(c.around(reach, b.At), func(wall search.Cell) bool {
			open := func(dx, dy fixed) bool { return !level.Blocked(wall.X+int(dx), wall.Y+int(dy)) }
			c.escape.outline(touch, components.Center(wall).Sub(b.At), open)
			return true
		})
		c.eachBorder(c.around(reach, b.At), search.Fence, func(fence border) bool {
			c.escape.outline(fence.touch(solid), fence.middle().Sub(b.At), func(_, _ fixed) bool { return true })
			return true
		})
	}
	for _, slot := range c.broad.near(reach, leg{From: b.At}, b.StoppedBy) {
		if other := c.occ.Body(slot); stops(other, b) {
			k := cover{geom.Combine(solid, other.Shape), c.occ.Delta(b.At, other.At)}
			c.escape.covers = append(c.escape.covers, k)
			c.escape.outline(k.touch, k.middle, func(_, _ fixed) bool { return true })
		}
	}
}

// outline adds a shape's edges, on the sides that are open.
func (e *escape) outline(s shape, middle vec, open func(dx, dy fixed) bool) {
	add := func(g edge) {
		if g.distance = geom.Dot(g.at, g.at); g.radius > 0 {
			gap := int64(max((g.at.Length()-g.radius).Abs()-1, 0))
			g.distance = gap * gap
		}
		if g.distance < e.least {
			e.edges = append(e.edges, g)
		}
	}
	reach := geom.Reach(s)
	abreast := vec{X: min(max(0, middle.X-s.Half.X), middle.X+s.Half.X), Y: min(max(0, middle.Y-s.Half.Y), middle.Y+s.Half.Y)}
	for _, dx := range [...]fixed{-1, 1} {
		if s.Half.Y > 0 && open(dx, 0) {
			add(edge{at: vec{X: middle.X + dx*reach.X, Y: abreast.Y}, upright: true})
		}
		if s.Half.X > 0 && open(0, dx) {
			add(edge{at: vec{X: abreast.X, Y: middle.Y + dx*reach.Y}})
		}
		for _, dy := range [...]fixed{-1, 1} {
			repeated := dx > 0 && s.Half.X == 0 || dy > 0 && s.Half.Y == 0
			if s.Radius > 0 && !repeated && open(dx, 0) && open(0, dy) {
				add(edge{at: middle.Add(vec{X: dx * s.Half.X, Y: dy * s.Half.Y}), radius: s.Radius + arcSlack})
			}
		}
	}
}

// nearest tries an edge's nearest point. From the very middle of a circle that is any.
func (g edge) nearest(try func(vec)) {
	switch {
	case g.radius == 0:
		try(g.at)
	case g.at != vec{}:
		try(g.at.Sub(geom.Resize(g.at, g.radius)))
	default:
		for _, way := range [...]vec{{X: g.radius}, {Y: g.radius}, {X: -g.radius}, {Y: -g.radius}} {
			try(way)
		}
	}
}

// crossings tries the points where two edges cross.
func crossings(p, q edge, try func(vec)) {
	if p.radius > q.radius {
		p, q = q, p
	}
	// Where q is a circle, the crossings lie on a chord of it: along an axis, and so far out on that.
	var axis vec
	var out int64
	switch apart := p.at.Sub(q.at); {
	case q.radius == 0 && p.upright == q.upright, p.radius > 0 && apart == vec{}:
		return
	case q.radius == 0 && p.upright:
		try(vec{X: p.at.X, Y: q.at.Y})
		return
	case q.radius == 0:
		try(vec{X: q.at.X, Y: p.at.Y})
		return
	case p.radius > 0:
		axis = apart
		out = (geom.Dot(apart, apart) + int64(q.radius-p.radius)*int64(q.radius+p.radius)) / (2 * int64(apart.Length()))
	case p.upright:
		axis, out = vec{X: 1}, int64(apart.X)
	default:
		axis, out = vec{Y: 1}, int64(apart.Y)
	}
	radius := int64(q.radius)
	if max(out, -out) > radius {
		return
	}
	half := sort.Search(int(radius), func(h int) bool { return int64(h)*int64(h) >= radius*radius-out*out })
	middle, along := q.at.Add(geom.Resize(axis, fixed(out))), geom.Resize(vec{X: -axis.Y, Y: axis.X}, fixed(half))
	try(middle.Add(along))
	try(middle.Sub(along))
}
