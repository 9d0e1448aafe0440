package ecs

import (
	"slices"
	"sync"

	"github.com/yohamta/donburi"
)

type callback = func(donburi.World, donburi.Entity)

// callbacks is what a World knows of the OnCreate and OnRemove callbacks that are running.
type callbacks struct {
	onCreate, onRemove callbackList

	locked   []sync.Locker    // the archetype of each Create under way, which donburi holds
	unlocked int              // how many of those have been let go for now
	removing []donburi.Entity // the entity of each Remove under way
	removals int              // how many have begun
	arriving []Part           // the values of the entity about to be made
	then     func()           // to run when the outermost callbacks have returned
}

// callbackList puts a hook round a world's callbacks of one kind. donburi offers no way
// to run before those that a world already has, or after those that it has yet to get.
// So the hook goes first in donburi's private list, and takes over the others.
type callbackList struct {
	private *[]callback
	taken   []callback
}

// intercept makes hook the first callback in one of donburi's private lists.
func (l *callbackList) intercept(private *[]callback, hook callback) {
	l.private = private
	*private = append([]callback{hook}, *private...)
}

// call runs the callbacks in the order of their registration.
func (l *callbackList) call(w donburi.World, entity donburi.Entity) {
	if l.private != nil && len(*l.private) > 1 {
		list := *l.private
		l.taken = append(l.taken, list[1:]...)
		for i := 1; i < len(list); i++ {
			list[i] = func(donburi.World, donburi.Entity) {} // donburi's loop has yet to come to it
		}
		*l.private = list[:1:1]
	}
	for _, f := range l.taken {
		f(w, entity)
	}
}

// all returns the callbacks, without the hook, in the order of their registration.
func (l *callbackList) all() []callback { return slices.Concat(l.taken, (*l.private)[1:]) }

// Successor returns an empty world with the callbacks of this one, which must be donburi's own type.
func (w *World) Successor() *World {
	next := NewWorld(nil)
	next.callbacks.onCreate.taken, next.callbacks.onRemove.taken = w.callbacks.onCreate.all(), w.callbacks.onRemove.all()
	return next
}

// interceptCallbacks sets the hooks. A world that is not donburi's own type gets them as ordinary callbacks.
func (w *World) interceptCallbacks() {
	if w.private == nil {
		w.OnCreate(w.aroundCreate)
		w.OnRemove(w.aroundRemove)
		return
	}
	w.callbacks.onCreate.intercept(w.private.onCreate, w.aroundCreate)
	w.callbacks.onRemove.intercept(w.private.onRemove, w.aroundRemove)
}

func (w *World) aroundCreate(inner donburi.World, entity donburi.Entity) {
	c, entry := &w.callbacks, inner.Entry(entity)
	w.noteID(entity)
	for _, part := range c.arriving {
		part.write(entry)
	}
	c.arriving = nil

	c.locked = append(c.locked, entry.Archetype())
	defer func() { c.locked = c.locked[:len(c.locked)-1] }()
	c.run(&c.onCreate, inner, entity)
}

func (w *World) aroundRemove(inner donburi.World, entity donburi.Entity) {
	c := &w.callbacks
	c.removing = append(c.removing, entity)
	c.removals++
	defer func() { c.removing = c.removing[:len(c.removing)-1] }()
	c.run(&c.onRemove, inner, entity)
}

func (c *callbacks) run(list *callbackList, w donburi.World, entity donburi.Entity) {
	outermost := c.depth() == 1
	if outermost {
		c.then = nil // one that a panic left behind
	}
	list.call(w, entity)
	if then := c.then; outermost && then != nil {
		c.then = nil
		then()
	}
}

func (c *callbacks) depth() int { return len(c.locked) + len(c.removing) }

// unlock lets a Create under way be followed by another in the same archetype. donburi
// has no more to do under these locks, but must get them back: pass the result to relock.
func (c *callbacks) unlock() (first int) {
	first, c.unlocked = c.unlocked, len(c.locked)
	for _, archetype := range c.locked[first:] {
		archetype.Unlock()
	}
	return first
}

func (c *callbacks) relock(first int) {
	for _, archetype := range c.locked[first:] {
		archetype.Lock()
	}
	c.unlocked = first
}

// Removals counts the entities removed so far, by any means.
func (w *World) Removals() int { return w.callbacks.removals }

// Removing reports whether an entity's OnRemove callbacks are running. It is still valid,
// but to remove it again would take another entity with it.
func (w *World) Removing(entity donburi.Entity) bool {
	return slices.Contains(w.callbacks.removing, entity)
}
