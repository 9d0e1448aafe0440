package ecs

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
)

// An edit is something that a later donburi might do to the fields of a struct.
type edit func([]reflect.StructField) []reflect.StructField

// lookAlike copies the type of donburi's world, and changes the struct at the end of a path of fields.
func lookAlike(path string, apply edit) reflect.Type {
	var rebuild func(typ reflect.Type, path []string) reflect.Type
	rebuild = func(typ reflect.Type, path []string) reflect.Type {
		if typ.Kind() == reflect.Pointer {
			return reflect.PointerTo(rebuild(typ.Elem(), path))
		} else if typ.Kind() == reflect.Slice {
			return reflect.SliceOf(rebuild(typ.Elem(), path))
		}
		fields := slices.Collect(typ.Fields())
		if len(path) == 0 {
			return reflect.StructOf(apply(fields))
		}
		field := named(fields, path[0])
		field.Type = rebuild(field.Type, path[1:])
		return reflect.StructOf(fields)
	}
	return rebuild(reflect.TypeOf(newWorld()), strings.Fields(path))
}

func named(fields []reflect.StructField, name string) *reflect.StructField {
	return &fields[slices.IndexFunc(fields, func(f reflect.StructField) bool { return f.Name == name })]
}

func rename(name string) edit {
	return func(fields []reflect.StructField) []reflect.StructField {
		named(fields, name).Name += "2"
		return fields
	}
}

func retype[T any](name string) edit {
	return func(fields []reflect.StructField) []reflect.StructField {
		named(fields, name).Type = reflect.TypeFor[T]()
		return fields
	}
}

func swapFirstTwo(fields []reflect.StructField) []reflect.StructField {
	fields[0], fields[1] = fields[1], fields[0]
	return fields
}

func addField(fields []reflect.StructField) []reflect.StructField {
	return append(fields, reflect.StructField{Name: "Extra", Type: reflect.TypeFor[bool]()})
}

func TestEveryFieldIsCheckedByNameAndType(t *testing.T) {
	for path, names := range map[string][]string{
		"":                     {"id", "index", "entities", "archetypes", "destroyed", "nextEntityId", "createCallbacks", "removeCallbacks"},
		"index":                {"layouts"},
		"entities":             {"LocationMap", "Len"},
		"entities LocationMap": {"Archetype", "Component", "Valid"},
	} {
		for _, name := range names {
			for what, apply := range map[string]edit{"renamed": rename(name), "retyped": retype[int16](name)} {
				if err := checkWorld(lookAlike(path, apply)); err == nil || !strings.Contains(err.Error(), name) {
					t.Errorf("%s %s %s: got %v, want an error that names it", path, name, what, err)
				}
			}
		}
	}
}

func TestLookAlikeWorlds(t *testing.T) {
	for _, c := range []struct {
		path  string
		apply edit
		want  string
	}{
		{"", swapFirstTwo, "<nil>"},
		{"", addField, "<nil>"},
		{"", rename("entries"), "<nil>"},
		{"", retype[int]("id"), "world.id holds int, not donburi.WorldId"},
		{"", retype[[]uint64]("destroyed"), "world.destroyed holds uint64, not storage.Entity"},
		{"", retype[[]func(donburi.Entity)]("createCallbacks"), "world.createCallbacks holds func(storage.Entity), not func(donburi.World, storage.Entity)"},
		{"", retype[[]*struct{}]("archetypes"), "world.archetypes holds struct {}, not storage.Archetype"},
		{"", retype[*int]("index"), "world.index is *int, not a pointer to a struct"},
		{"entities", retype[[]location]("LocationMap"), "world.entities.LocationMap holds ecs.location, not *ecs.location"},
		{"entities", swapFirstTwo, "world.entities has Len in place of LocationMap"},
		{"entities LocationMap", swapFirstTwo, "world.entities.LocationMap has Component in place of Archetype"},
		{"entities LocationMap", addField, "world.entities.LocationMap has 4 fields, not 3"},
	} {
		equal(t, "the check", fmt.Sprint(checkWorld(lookAlike(c.path, c.apply))), c.want)
	}
}

func TestAWrapperIsNotReachedInto(t *testing.T) {
	for _, w := range []donburi.World{wrapper{newWorld()}, &wrapper{newWorld()}} {
		equal(t, "the error", fmt.Sprint(NewWorld(w).CheckArrangeable()), "the world is not one that donburi.NewWorld made")
	}
}

func TestTheRemedyNamesTheRequiredVersion(t *testing.T) {
	for _, file := range []string{"../../go.mod", "../../docs/install.md"} {
		content, err := os.ReadFile(file)
		equal(t, "reading", err, nil)
		equal(t, file+" names it", strings.Contains(string(content), "donburi "+donburiVersion), true)
	}
}
