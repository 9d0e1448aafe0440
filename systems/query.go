package systems

import (
	"iter"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/internal/ecs"
)

// All yields each living entity that has the component, with its value, in an order
// that repeats from run to run. It allocates nothing, may be nested, and visits no
// entity twice and misses none, whatever the loop does to the world.
func All[T any](e *Engine, c *donburi.ComponentType[T]) iter.Seq2[donburi.Entity, *T] {
	return func(yield func(donburi.Entity, *T) bool) { visit(e, c, yield) }
}

// visit walks a copy of the entity list, pushed on a stack that nested loops share.
func visit[T any](e *Engine, c *donburi.ComponentType[T], yield func(donburi.Entity, *T) bool) {
	p := &e.pending
	start := len(p.visiting)
	defer func() { p.visiting = p.visiting[:start] }()
	for table := range e.world.Tables(c) {
		p.visiting = append(p.visiting, table.Entities...)
	}
	for _, entity := range p.visiting[start:] {
		if value := Get(e, c, entity); value != nil && !e.pending.Going(e.world, entity) && !yield(entity, value) {
			return
		}
	}
}

// First returns the first entity that [All] would yield, or donburi.Null and nil.
func First[T any](e *Engine, c *donburi.ComponentType[T]) (donburi.Entity, *T) {
	for table := range e.world.Tables(c) {
		for _, entity := range table.Entities {
			if !e.pending.Going(e.world, entity) {
				return entity, Get(e, c, entity)
			}
		}
	}
	return donburi.Null, nil
}

// Get returns an entity's component to read or write, or nil if it has none or is
// gone. Keep entities from tick to tick, rather than these pointers.
func Get[T any](e *Engine, c *donburi.ComponentType[T], entity donburi.Entity) *T {
	return ecs.Get(e.world, c, entity)
}

// Alive reports whether an entity exists and its removal is neither queued nor under way.
func (e *Engine) Alive(entity donburi.Entity) bool {
	return e.pending.Alive(e.world, entity)
}
