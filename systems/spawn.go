package systems

import (
	"slices"

	"github.com/yohamta/donburi"
)

// Part is a component with its value. Pass it straight from [With] to
// [Engine.Spawn], [Engine.Create] or [Engine.Attach]: it is good for that call only.
type Part struct {
	stage      stage
	index      int
	generation uint64
}

// With pairs a component with a value. The value waits in a buffer of the engine's,
// so nothing is boxed or allocated.
func With[T any](e *Engine, c *donburi.ComponentType[T], value T) Part {
	p := &e.pending
	p.stages = extend(p.stages, int(c.Id())+1)
	values, ok := p.stages[c.Id()].(*staged[T])
	if !ok {
		values = &staged[T]{c, make([]T, 0, 64)}
		p.stages[c.Id()] = values
	}
	values.values = append(values.values, value)
	p.unused++
	return Part{values, len(values.values) - 1, p.generation}
}

// Spawn makes an entity: at the end of the tick, or at once between ticks.
func (e *Engine) Spawn(parts ...Part) {
	if len(parts) == 0 {
		panic("systems: an entity needs at least one component")
	}
	e.enqueue(order{kind: spawnOrder}, parts)
}

// Create is Spawn for setting up between ticks, when it can return the entity.
func (e *Engine) Create(parts ...Part) donburi.Entity {
	e.mustBeBetweenTicks("Create", "use Spawn, which waits for the end of the tick")
	if e.pending.applying {
		panic("systems: Create inside a donburi callback: use Spawn, which waits its turn")
	}
	e.Spawn(parts...)
	return e.pending.firstSpawned
}

// Attach adds or overwrites components, when Spawn would.
func (e *Engine) Attach(entity donburi.Entity, parts ...Part) {
	e.enqueue(order{kind: attachOrder, entity: entity}, parts)
}

// Detach takes a component off, when Spawn would. An entity left with none is removed.
func (e *Engine) Detach(entity donburi.Entity, c donburi.IComponentType) {
	e.enqueue(order{kind: detachOrder, entity: entity, component: c}, nil)
}

// Remove removes an entity, when Spawn would. From now on it is not [Engine.Alive],
// and [All] skips it. Removing one that is gone does nothing.
func (e *Engine) Remove(entity donburi.Entity) {
	if !e.Alive(entity) {
		return
	}
	p := &e.pending
	p.doomed = extend(p.doomed, int(entity.Id())+1)
	p.doomed[entity.Id()] = entity
	e.enqueue(order{kind: removeOrder, entity: entity}, nil)
}

type orderKind uint8

const (
	spawnOrder orderKind = iota
	attachOrder
	detachOrder
	removeOrder
)

// order is one queued structural change.
type order struct {
	kind       orderKind
	entity     donburi.Entity
	component  donburi.IComponentType
	first, end int // its parts
}

// pending queues structural changes, which would upset any donburi query under way.
type pending struct {
	orders       []order
	parts        []Part
	stages       []stage // by component id
	unused       int     // Parts made and not yet passed on
	generation   uint64  // of the values in stages
	layout       []donburi.IComponentType
	doomed       []donburi.Entity // by entity id
	visiting     []donburi.Entity
	firstSpawned donburi.Entity
	applying     bool
}

func (p *pending) reset(entities int) {
	p.clear(false)
	p.orders, p.parts = slices.Grow(p.orders, 256), slices.Grow(p.parts, 1024)
	p.doomed = make([]donburi.Entity, 0, entities)
	p.visiting = slices.Grow(p.visiting, entities)
}

// clear forgets the orders. With keepUnused it spares the values of Parts that are still
// on their way to a call, as when one Create is an argument of another.
func (p *pending) clear(keepUnused bool) {
	p.orders, p.parts, p.applying = p.orders[:0], p.parts[:0], false
	if keepUnused && p.unused > 0 {
		return
	}
	p.generation, p.unused = p.generation+1, 0
	for _, s := range p.stages {
		if s != nil {
			s.clear()
		}
	}
}

func (p *pending) isDoomed(entity donburi.Entity) bool {
	return int(entity.Id()) < len(p.doomed) && p.doomed[entity.Id()] == entity
}

func (e *Engine) enqueue(o order, parts []Part) {
	p := &e.pending
	for _, part := range parts {
		if part.stage == nil || part.generation != p.generation {
			panic("systems: a Part was kept from an earlier call: make it afresh with With")
		}
	}
	o.first, o.end = len(p.parts), len(p.parts)+len(parts)
	p.orders, p.parts, p.unused = append(p.orders, o), append(p.parts, parts...), p.unused-len(parts)
	if !e.inTick() && !p.applying {
		e.applyPending()
	}
}

func (e *Engine) applyPending() {
	p := &e.pending
	if len(p.orders) == 0 && p.unused == 0 {
		return
	}
	p.applying, p.firstSpawned, e.occupancy.behind = true, donburi.Null, true
	defer p.clear(!e.inTick())
	// donburi's OnCreate and OnRemove callbacks may queue more as this runs.
	for i := 0; i < len(p.orders); i++ {
		e.world.Repair()
		e.carryOut(p.orders[i])
	}
	e.world.Repair()
}

func (e *Engine) carryOut(o order) {
	p := &e.pending
	parts := p.parts[o.first:o.end]
	if o.kind == spawnOrder {
		p.layout = p.layout[:0]
		for _, part := range parts {
			if c := part.stage.component(); !slices.Contains(p.layout, c) {
				p.layout = append(p.layout, c)
			}
		}
		o.entity = e.world.Create(p.layout...)
		e.stats.Spawns++
		if p.firstSpawned == donburi.Null {
			p.firstSpawned = o.entity
		}
	}
	entry := e.world.Find(o.entity)
	switch {
	case entry == nil:
	case o.kind == removeOrder:
		entry.Remove()
	case o.kind == detachOrder:
		if entry.HasComponent(o.component) && len(entry.Archetype().ComponentTypes()) == 1 {
			entry.Remove()
		} else {
			entry.RemoveComponent(o.component)
		}
	default:
		for _, part := range parts {
			entry.AddComponent(part.stage.component())
			part.stage.write(entry, part.index)
		}
	}
	if !e.inTick() && e.schedule.occupancy.runsStock() {
		e.occupancy.notice(o.entity)
	}
}

// stage holds the waiting values of one component type.
type stage interface {
	component() donburi.IComponentType
	write(entry *donburi.Entry, index int)
	clear()
}

type staged[T any] struct {
	c      *donburi.ComponentType[T]
	values []T
}

func (s *staged[T]) component() donburi.IComponentType     { return s.c }
func (s *staged[T]) write(entry *donburi.Entry, index int) { s.c.SetValue(entry, s.values[index]) }
func (s *staged[T]) clear()                                { s.values = slices.Delete(s.values, 0, len(s.values)) }
