package systems

import (
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

func stockComponents() []donburi.IComponentType {
	return []donburi.IComponentType{
		components.Position, components.Velocity, components.Body, components.Navigator,
		components.Follower, components.Health, components.Explosive, components.Fragment,
	}
}

// AddToHash makes components part of [Engine.Hash]. They may hold integers, booleans
// and strings, in structs, arrays and slices. Anything else is an error, as it could
// differ between two runs that agree.
func (e *Engine) AddToHash(types ...donburi.IComponentType) error {
	for _, c := range types {
		if bad := store.Undigestible(c.Typ()); bad != nil {
			return fmt.Errorf("systems: component %s cannot join the hash: it holds a %s; use integers", c.Name(), bad)
		}
		if !slices.Contains(e.hashed, c) {
			e.hashed = append(e.hashed, c)
		}
	}
	return nil
}

// Hash returns a digest of the simulation: the tick, the random source, the map, the
// hashed components, routes and blasts. Equal seeds and inputs give equal hashes on
// every platform. It reads the whole state, so it is not for every tick of a large game.
func (e *Engine) Hash() uint64 {
	var d store.Digest
	sum := fnv.New64a()
	flush := func() {
		_, _ = sum.Write(d) // a hash.Hash never fails
		d = d[:0]
	}
	if random, err := e.source.MarshalBinary(); err == nil {
		d = append(d, random...)
	}
	level := e.occupancy.Level()
	d.Add(e.Ticks(), level.Width(), level.Height(), int(level.Topology()))
	for y := range level.Height() {
		for x := range level.Width() {
			d = append(d, level.Cost(x, y), store.Bit(level.Blocked(x, y)))
		}
		flush()
	}
	for i, c := range e.hashed {
		for table := range e.world.Tables(c) {
			for _, entity := range table.Entities {
				d.Add(i, int(entity.Id()))
				d.AddValue(reflect.NewAt(c.Typ(), e.world.Entry(entity).Component(c)).Elem())
				flush()
			}
		}
	}
	e.routes.Hash(&d)
	e.blasts.Hash(&d)
	flush()
	return sum.Sum64()
}
