package ecs

import (
	"slices"

	"github.com/yohamta/donburi"
)

// Queue holds structural changes, which would upset any donburi query or callback under
// way, and carries them out in order. The zero Queue is empty.
type Queue struct {
	changes  []change
	next     int    // the first change not yet begun
	parts    []Part // of all the changes
	applying bool

	brief, lasting []buffer         // by component id
	doomed         []donburi.Entity // by entity id
	layout         []donburi.IComponentType
}

// Observer hears of each change once it is carried out.
type Observer interface {
	Changed(entity donburi.Entity, spawned bool)
}

type changeKind uint8

const (
	spawn changeKind = iota
	attach
	detach
	remove
)

type change struct {
	kind       changeKind
	entity     donburi.Entity
	component  donburi.IComponentType
	first, end int // its parts
}

// Reset forgets the waiting changes, and makes room for a world of so many entities.
func (q *Queue) Reset(entities int) {
	q.applying = false // a callback may call this
	q.forget()
	q.Recycle()
	clear(q.lasting)
	q.changes, q.parts = slices.Grow(q.changes, 256), slices.Grow(q.parts, 1024)
	q.doomed = make([]donburi.Entity, 0, entities)
}

// Waiting reports whether any change is queued.
func (q *Queue) Waiting() bool { return len(q.changes) > 0 }

// Discard forgets the waiting changes, and which entities were removed: they may come back.
func (q *Queue) Discard() {
	q.forget()
	clear(q.doomed)
}

func (q *Queue) forget() {
	q.changes, q.next, q.parts = q.changes[:0], 0, slices.Delete(q.parts, 0, len(q.parts))
}

// Spawn queues a new entity. Of two Parts with one component, the later counts.
func (q *Queue) Spawn(parts []Part) { q.push(change{kind: spawn}, parts) }

// Attach queues adding or overwriting components.
func (q *Queue) Attach(entity donburi.Entity, parts []Part) {
	q.push(change{kind: attach, entity: entity}, parts)
}

// Detach queues taking a component off. An entity left with none is removed.
func (q *Queue) Detach(entity donburi.Entity, c donburi.IComponentType) {
	q.push(change{kind: detach, entity: entity, component: c}, nil)
}

// Remove queues the removal of a live entity.
func (q *Queue) Remove(entity donburi.Entity) {
	q.doomed = extend(q.doomed, int(entity.Id())+1)
	q.doomed[entity.Id()] = entity
	q.push(change{kind: remove, entity: entity}, nil)
}

// Doomed reports whether an entity's removal is queued.
func (q *Queue) Doomed(entity donburi.Entity) bool {
	return int(entity.Id()) < len(q.doomed) && q.doomed[entity.Id()] == entity
}

func (q *Queue) spare(entity donburi.Entity) {
	if q.Doomed(entity) {
		q.doomed[entity.Id()] = donburi.Null
	}
}

func (q *Queue) push(c change, parts []Part) {
	c.first, c.end = len(q.parts), len(q.parts)+len(parts)
	q.changes, q.parts = append(q.changes, c), append(q.parts, parts...)
}

// Applying reports whether the caller is in a callback that a queued change set off.
func (q *Queue) Applying() bool { return q.applying }

// Flush carries out the changes: now, or inside a callback as soon as all callbacks have returned.
func (q *Queue) Flush(w *World, o Observer) {
	switch {
	case q.applying: // the loop in Apply will come to them
	case w.callbacks.depth() > 0:
		w.callbacks.then = func() { q.Apply(w, o) }
	default:
		q.Apply(w, o)
	}
}

// Apply carries out the changes, with those that callbacks add meanwhile, and returns the
// entity of the first. If a callback panics, the changes after its own stay queued.
// It must not be called while [Queue.Applying].
func (q *Queue) Apply(w *World, o Observer) (first donburi.Entity) {
	if len(q.changes) == 0 {
		return donburi.Null
	}
	q.applying = true
	defer func() { q.applying = false }()
	defer w.callbacks.relock(w.callbacks.unlock())
	w.Repair()
	for q.next < len(q.changes) {
		c := q.changes[q.next]
		q.next++
		entity := q.carryOut(w, c)
		w.Repair()
		o.Changed(entity, c.kind == spawn)
		if first == donburi.Null {
			first = entity
		}
	}
	q.forget()
	return first
}

func (q *Queue) carryOut(w *World, c change) donburi.Entity {
	parts := q.parts[c.first:c.end]
	if c.kind == spawn {
		return q.spawn(w, parts)
	}
	switch entry := w.Find(c.entity); {
	case entry == nil || w.Removing(c.entity):
	case c.kind == attach:
		for _, part := range parts {
			w.makeRoom(entry.Archetype().ComponentTypes()...)
			w.makeRoom(part.buffer.component())
			entry.AddComponent(part.buffer.component())
			part.write(entry)
		}
	case c.kind == remove:
		defer q.spare(c.entity) // if a callback panics it stays, and can be removed again
		entry.Remove()
	case entry.HasComponent(c.component) && len(entry.Archetype().ComponentTypes()) == 1:
		entry.Remove()
	default:
		w.makeRoom(entry.Archetype().ComponentTypes()...)
		entry.RemoveComponent(c.component)
	}
	return c.entity
}

func (q *Queue) spawn(w *World, parts []Part) donburi.Entity {
	q.layout = q.layout[:0]
	for _, part := range parts {
		if c := part.buffer.component(); !slices.Contains(q.layout, c) {
			q.layout = append(q.layout, c)
		}
	}
	w.makeRoom(q.layout...)
	w.callbacks.arriving = parts
	return w.Create(q.layout...)
}

// Going reports whether an entity's removal is queued or under way.
func (q *Queue) Going(w *World, entity donburi.Entity) bool {
	return q.Doomed(entity) || w.Removing(entity)
}

// Alive reports whether an entity exists and is not going.
func (q *Queue) Alive(w *World, entity donburi.Entity) bool {
	return w.Find(entity) != nil && !q.Going(w, entity)
}
