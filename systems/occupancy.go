package systems

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
)

// gait is how an obstacle moves, which decides who must plan around it.
type gait uint8

const (
	resting    gait = iota // everyone plans around it
	drifting               // by velocity: a navigator with a horizon foresees it instead
	travelling             // as an agent: other agents give way to it instead
	gaits
)

// body is an entity as it was last rasterized.
type body struct {
	components.BodyData
	entity   donburi.Entity
	at       vec
	velocity vec
	gait     gait
	placed   bool  // it was put where it is, not swept there, so it may be in a wall
	enRoute  bool  // pathing says that it is a navigator on its way
	cells    int32 // its first occupant
	outline  outline
	motion   vec // over this tick's Move phase
	expected vec // where the movement system left it: anywhere else is a surprise
}

// occupant is one body in one cell. It is on a list of the cell's and a list of the body's.
type occupant struct {
	cell                   packed
	body                   int32
	nextInCell, nextOfBody int32
	kept                   bool
}

// occupancy is the authoritative grid: walls, and who is in each cell.
type occupancy struct {
	space
	journal
	engine     *Engine
	level      *search.Grid
	empty      *search.Grid // no walls either, for finding the way out of one
	views      []*view
	bodies     roster[body]
	occupants  slab[occupant]
	first      []int32 // each cell's first occupant
	wallsBuilt bool    // since collision last pushed bodies out
	behind     bool    // the world may have changed since the last sync
	surprises  []surprise
	scratch    []search.Cell

	positions, velocities *ecs.Column[vec]
	shapes                *ecs.Column[components.BodyData]
}

func newOccupancy(e *Engine) *occupancy {
	level, capacity := e.config.Map.Clone(), e.config.Capacity.Entities
	s := spaceOf(level)
	empty, _ := search.NewGrid(s.width, s.height, level.Topology()) // the size is a grid's already
	return &occupancy{
		space: s, journal: newJournal(s, 16*capacity), engine: e, level: level, empty: empty,
		bodies: newRoster[body](capacity), occupants: newSlab[occupant](16 * capacity),
		first:      make([]int32, s.width*s.height),
		surprises:  make([]surprise, 0, 4*capacity),
		scratch:    make([]search.Cell, 0, 256),
		positions:  ecs.NewColumn(components.Position, capacity),
		velocities: ecs.NewColumn(components.Velocity, capacity),
		shapes:     ecs.NewColumn(components.Body, capacity),
	}
}

func (o *occupancy) beginTick() {
	o.behind = true
	o.forgetOldSurprises()
	for i := range o.bodies.items {
		o.bodies.items[i].motion = vec{}
	}
}

// sync compares every body with the world, and redraws only those that differ.
func (o *occupancy) sync() {
	o.behind = false
	for table := range o.engine.world.Tables(components.Position, components.Body) {
		positions, velocities, shapes := o.positions.Of(table), o.velocities.Of(table), o.shapes.Of(table)
		follows := table.Has(components.Follower)
		for row, entity := range table.Entities {
			slot, isNew := o.bodies.answer(entity)
			b := &o.bodies.items[slot]
			data, at, velocity := *shapes[row], *positions[row], vec{}
			data.Layer = cmp.Or(data.Layer, components.DefaultLayer)
			pace := resting
			if follows || b.enRoute {
				pace = travelling
			} else if velocities != nil && *velocities[row] != (vec{}) {
				pace, velocity = drifting, *velocities[row]
			}
			if isNew {
				*b = body{entity: entity, BodyData: data, at: at, expected: at, gait: pace, placed: true}
			} else if b.at == b.expected && at == b.at && velocity == b.velocity && pace == b.gait && data == b.BodyData {
				continue
			}
			o.update(slot, data, at, velocity, pace)
		}
	}
	o.bodies.endCall(func(slot int32) {
		o.noteSurprise(&o.bodies.items[slot])
		o.draw(slot, nil)
	})
}

func (o *occupancy) update(slot int32, data components.BodyData, at, velocity vec, pace gait) {
	b := &o.bodies.items[slot]
	unforeseen := at != b.expected || velocity != b.velocity || data != b.BodyData
	if unforeseen {
		o.noteSurprise(b)
		b.placed = true
	}
	if at != b.expected && o.engine.schedule.phase == Move {
		b.motion = b.motion.Add(o.delta(b.expected, at))
	}
	if data.Layer != b.Layer || data.Role != b.Role || pace != b.gait {
		o.draw(slot, nil)
	}
	b.BodyData, b.at, b.expected, b.velocity, b.gait = data, at, at, velocity, pace
	o.redraw(slot)
	if unforeseen {
		o.noteSurprise(b)
	}
}

func (o *occupancy) redraw(slot int32) {
	b := &o.bodies.items[slot]
	o.scratch = o.footprint(o.scratch[:0], b.Shape, b.at)
	// A slow body moves on every tick, but seldom changes cells.
	if now := outlineOf(o.scratch); now.cells == 0 || now != b.outline {
		o.draw(slot, o.scratch)
		b.outline = now
	}
}

// outline is a small footprint in a form that is quick to compare: a bit for each cell of
// the 8×8 square that has the first near its top middle. For any other, cells is 0.
type outline struct {
	first packed
	cells uint64
}

func outlineOf(footprint []search.Cell) (o outline) {
	for _, c := range footprint {
		x, y := uint(c.X-footprint[0].X+2), uint(c.Y-footprint[0].Y)
		if x|y >= 8 {
			return outline{}
		}
		o = outline{pack(footprint[0]), o.cells | 1<<(y*8+x)}
	}
	return o
}

// setEnRoute takes a navigator's body out of the grids that routes are planned on, or
// puts it back. That is how a navigator ignores its own footprint.
func (o *occupancy) setEnRoute(slot int32, enRoute bool) {
	b := &o.bodies.items[slot]
	if b.enRoute == enRoute {
		return
	}
	b.enRoute = enRoute
	pace := resting
	if enRoute {
		pace = travelling
	}
	o.update(slot, b.BodyData, b.at, vec{}, pace)
	o.behind = o.behind || !enRoute // it may have a velocity
}

// draw makes cells a body's footprint, touching only those that it enters or leaves.
func (o *occupancy) draw(slot int32, cells []search.Cell) {
	b := &o.bodies.items[slot]
	b.outline = outline{}
	for _, c := range cells {
		i := o.first[o.index(c)]
		for i != 0 && o.occupants.items[i].body != slot {
			i = o.occupants.items[i].nextInCell
		}
		if i == 0 {
			i = o.enter(slot, c)
		}
		o.occupants.items[i].kept = true
	}
	for link := &b.cells; *link != 0; {
		i := *link
		if node := &o.occupants.items[i]; node.kept {
			node.kept, link = false, &node.nextOfBody
		} else {
			*link = node.nextOfBody
			o.leave(i)
		}
	}
}

func (o *occupancy) enter(slot int32, c search.Cell) int32 {
	b, head := &o.bodies.items[slot], &o.first[o.index(c)]
	i := o.occupants.take(occupant{cell: pack(c), body: slot, nextInCell: *head, nextOfBody: b.cells})
	b.cells = i
	o.relink(c, b, head, i)
	return i
}

func (o *occupancy) leave(i int32) {
	node := o.occupants.items[i]
	c := node.cell.cell()
	link := &o.first[o.index(c)]
	for *link != i {
		link = &o.occupants.items[*link].nextInCell
	}
	o.relink(c, &o.bodies.items[node.body], link, node.nextInCell)
	o.occupants.give(i)
}

// relink edits a cell's list for a body, and keeps the journal and the views in step.
func (o *occupancy) relink(c search.Cell, b *body, link *int32, to int32) {
	if b.Role == components.Passive {
		*link = to
		return
	}
	o.willChange(c)
	*link = to
	o.refreshViews(c)
}

// bodiesIn yields the bodies in a cell of the map.
func (o *occupancy) bodiesIn(c search.Cell) func(yield func(*body) bool) {
	return func(yield func(*body) bool) {
		for i := o.first[o.index(c)]; i != 0; i = o.occupants.items[i].nextInCell {
			if !yield(&o.bodies.items[o.occupants.items[i].body]) {
				return
			}
		}
	}
}

// appendCells appends the footprints of the bodies that match.
func (o *occupancy) appendCells(buf []search.Cell, match func(*body) bool) []search.Cell {
	for slot := range o.bodies.items {
		if b := &o.bodies.items[slot]; b.cells != 0 && match(b) {
			for i := b.cells; i != 0; i = o.occupants.items[i].nextOfBody {
				buf = append(buf, o.occupants.items[i].cell.cell())
			}
		}
	}
	return buf
}
