package systems

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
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
		if bad := unhashable(c.Typ(), nil); bad != nil {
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
	var d digest
	sum := fnv.New64a()
	flush := func() {
		_, _ = sum.Write(d) // a hash.Hash never fails
		d = d[:0]
	}
	if random, err := e.source.MarshalBinary(); err == nil {
		d = append(d, random...)
	}
	level := e.occupancy.level
	d.add(e.tick, level.Width(), level.Height(), int(level.Topology()))
	for y := range level.Height() {
		for x := range level.Width() {
			d = append(d, level.Cost(x, y), flag(level.Blocked(x, y)))
		}
		flush()
	}
	for i, c := range e.hashed {
		for table := range e.world.Tables(c) {
			for _, entity := range table.Entities {
				d.add(i, int(entity.Id()))
				d.addValue(reflect.NewAt(c.Typ(), e.world.Entry(entity).Component(c)).Elem())
				flush()
			}
		}
	}
	e.pathing.hash(&d)
	e.explosions.hash(&d)
	flush()
	return sum.Sum64()
}

// digest is the state as bytes that do not depend on word size or byte order.
type digest []byte

func (d *digest) add(values ...int) {
	for _, v := range values {
		*d = binary.AppendVarint(*d, int64(v))
	}
}

func (d *digest) addValue(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		*d = binary.AppendVarint(*d, v.Int())
	case v.CanUint():
		*d = binary.AppendUvarint(*d, v.Uint())
	case kind == reflect.Bool:
		*d = append(*d, flag(v.Bool()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.addValue(v.Field(i))
		}
	default: // a string, an array or a slice
		d.add(v.Len())
		for i := range v.Len() {
			d.addValue(v.Index(i))
		}
	}
}

// unhashable returns the first type within t that addValue cannot take, or nil.
func unhashable(t reflect.Type, within []reflect.Type) reflect.Type {
	if slices.Contains(within, t) {
		return nil
	}
	switch kind := t.Kind(); {
	case kind >= reflect.Bool && kind <= reflect.Uint64, kind == reflect.String:
		return nil
	case kind == reflect.Array, kind == reflect.Slice:
		return unhashable(t.Elem(), append(within, t))
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if bad := unhashable(field.Type, append(within, t)); bad != nil {
				return bad
			}
		}
		return nil
	}
	return t
}

func flag(b bool) byte {
	if b {
		return 1
	}
	return 0
}
