package ecs

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"github.com/yohamta/donburi"
)

// donburiVersion is the one whose private fields this file mirrors. A game's go.mod may select another.
const donburiVersion = "v1.15.7"

// private points at the fields of a donburi world that decide its handles, its order and its callbacks.
type private struct {
	id                 *donburi.WorldId
	free               *[]donburi.Entity
	nextID             *uint32
	locations          *locationMap
	onCreate, onRemove *[]callback
	archetypes         reflect.Value
	layouts            reflect.Value // of each archetype
}

// locationMap and location mirror donburi's types, field for field.
type locationMap struct {
	LocationMap []*location // by entity id
	Len         int         // live entities
}

type location struct {
	Archetype int
	Component int // the row
	Valid     bool
}

// worldType returns the type of donburi's own worlds, or why their fields cannot be used.
var worldType = sync.OnceValues(func() (reflect.Type, error) {
	world := reflect.TypeOf(newWorld())
	if err := checkWorld(world); err != nil {
		return nil, fmt.Errorf("this program's donburi differs from %s in private fields that the engine uses (%w): "+
			"run go mod edit -replace github.com/yohamta/donburi=github.com/yohamta/donburi@%[1]s and go mod tidy", donburiVersion, err)
	}
	return world, nil
})

// CheckDonburi returns an error, with its remedy, if the donburi in this program lacks the
// private fields that this package uses.
func CheckDonburi() error {
	_, err := worldType()
	return err
}

// privateOf returns nil for a world that is not donburi's own type, or whose type failed the check.
func privateOf(world donburi.World) *private {
	if own, err := worldType(); err != nil || reflect.TypeOf(world) != own {
		return nil
	}
	field := func(path ...string) reflect.Value {
		v := reflect.ValueOf(world)
		for _, name := range path {
			v = v.Elem().FieldByName(name)
		}
		return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	}
	address := func(name string) unsafe.Pointer { return field(name).Addr().UnsafePointer() }
	return &private{
		id:         (*donburi.WorldId)(address("id")),
		free:       (*[]donburi.Entity)(address("destroyed")),
		nextID:     (*uint32)(address("nextEntityId")),
		locations:  *(**locationMap)(address("entities")),
		onCreate:   (*[]callback)(address("createCallbacks")),
		onRemove:   (*[]callback)(address("removeCallbacks")),
		archetypes: field("archetypes"),
		layouts:    field("index", "layouts"),
	}
}

// checkWorld holds a type of world to each field that privateOf takes. Those are found by
// name, so their order is free.
func checkWorld(world reflect.Type) error {
	for _, want := range []struct {
		path []string
		typ  reflect.Type
	}{
		{[]string{"id"}, reflect.TypeFor[donburi.WorldId]()},
		{[]string{"destroyed"}, reflect.TypeFor[[]donburi.Entity]()},
		{[]string{"nextEntityId"}, reflect.TypeFor[uint32]()},
		{[]string{"entities"}, reflect.TypeFor[*locationMap]()},
		{[]string{"createCallbacks"}, reflect.TypeFor[[]callback]()},
		{[]string{"removeCallbacks"}, reflect.TypeFor[[]callback]()},
		{[]string{"archetypes"}, reflect.TypeOf(donburi.StorageAccessor{}.Archetypes)},
		{[]string{"index", "layouts"}, reflect.TypeFor[[][]donburi.IComponentType]()},
	} {
		got, path := world, "world"
		for _, name := range want.path {
			if got.Kind() != reflect.Pointer || got.Elem().Kind() != reflect.Struct {
				return fmt.Errorf("%s is %v, not a pointer to a struct", path, got)
			}
			path += "." + name
			field, ok := got.Elem().FieldByName(name)
			if !ok {
				return fmt.Errorf("%s is missing", path)
			}
			got = field.Type
		}
		if err := checkShape(path, got, want.typ); err != nil {
			return err
		}
	}
	return nil
}

// checkShape needs got to be want, or to differ only where want stands for a type that donburi
// keeps internal: a plain number for a named one, or one of this file's mirrors for a struct.
func checkShape(path string, got, want reflect.Type) error {
	switch kind := want.Kind(); {
	case got == want:
		return nil
	case got.Kind() != kind:
	case kind == reflect.Pointer, kind == reflect.Slice:
		return checkShape(path, got.Elem(), want.Elem())
	case want == reflect.TypeFor[locationMap](), want == reflect.TypeFor[location]():
		return checkMirror(path, got, want)
	case want == reflect.TypeFor[int](), want == reflect.TypeFor[uint32]():
		return nil
	}
	return fmt.Errorf("%s holds %v, not %v", path, got, want)
}

// checkMirror needs the same fields in the same order, which gives them the same offsets.
func checkMirror(path string, got, want reflect.Type) error {
	if got.NumField() != want.NumField() {
		return fmt.Errorf("%s has %d fields, not %d", path, got.NumField(), want.NumField())
	}
	for i := range want.NumField() {
		g, w := got.Field(i), want.Field(i)
		if g.Name != w.Name {
			return fmt.Errorf("%s has %s in place of %s", path, g.Name, w.Name)
		}
		if err := checkShape(path+"."+g.Name, g.Type, w.Type); err != nil {
			return err
		}
	}
	return nil
}
