package state

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/fxamacker/cbor/v2"

	"github.com/hud-asteroids/engine/search"
)

var encoding, _ = cbor.EncOptions{Sort: cbor.SortBytewiseLexical}.EncMode() // the library accepts these options

// Marshal returns a value as CBOR. A struct is a map from the names of its fields, without those
// that are zero. What can only be assigned is left out of a struct, and is an empty map elsewhere.
func (p *Plan) Marshal(at unsafe.Pointer) ([]byte, error) {
	if err := p.checkFinite(); err != nil {
		return nil, err
	}
	return encoding.Marshal(reflect.NewAt(p.mirror(), at).Interface())
}

func (p *Plan) checkFinite() error {
	if p.holdsItself(nil) {
		return fmt.Errorf("a file cannot hold %s, in which a type contains itself; use a slice and indexes", p.typ)
	}
	return nil
}

func (p *Plan) holdsItself(within []*Plan) bool {
	if slices.Contains(within, p) {
		return true
	}
	within = append(within, p)
	return p.elem != nil && p.elem.holdsItself(within) ||
		slices.ContainsFunc(p.fields, func(f field) bool { return f.holdsItself(within) })
}

// opaque reports whether a file can hold nothing of a value.
func (p *Plan) opaque() bool {
	return p.kind == reflect.Invalid || p.kind == reflect.Map && p.key.opaque()
}

var basicTypes = func() map[reflect.Kind]reflect.Type {
	types := map[reflect.Kind]reflect.Type{}
	for _, v := range []any{false, 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0, ""} {
		types[reflect.TypeOf(v).Kind()] = reflect.TypeOf(v)
	}
	return types
}()

// mirror returns a type with the plan's layout that the library can see all of: its fields are
// exported, and it has no methods.
func (p *Plan) mirror() reflect.Type {
	p.mirrorOnce.Do(func() {
		switch {
		case p.opaque():
			p.mirrored = reflect.StructOf([]reflect.StructField{hidden(0, p.typ)})
		case p.kind == fieldKind:
			p.mirrored = p.typ
		case p.kind == ruleKind:
			p.mirrored = reflect.TypeFor[rule]()
		case p.kind == reflect.Struct:
			p.mirrored = p.mirrorStruct()
		case p.kind == reflect.Array:
			p.mirrored = reflect.ArrayOf(p.typ.Len(), p.elem.mirror())
		case p.kind == reflect.Slice:
			p.mirrored = reflect.SliceOf(p.elem.mirror())
		case p.kind == reflect.Pointer:
			p.mirrored = reflect.PointerTo(p.elem.mirror())
		case p.kind == reflect.Map:
			p.mirrored = reflect.MapOf(p.key.mirror(), p.elem.mirror())
		default:
			p.mirrored = basicTypes[p.kind]
		}
	})
	return p.mirrored
}

// rule is the mirror of a search.Rule.
type rule struct{ code search.Rule }

func (r rule) MarshalCBOR() ([]byte, error) {
	if r.code != nil {
		return nil, errors.New("a file cannot hold a search.Rule: keep what has one out of the registered state, or mark it Cosmetic")
	}
	return encoding.Marshal(nil)
}

func hidden(index int, t reflect.Type) reflect.StructField {
	return reflect.StructField{Name: fmt.Sprint("F", index), Type: t, Tag: `cbor:"-"`}
}

func (p *Plan) mirrorStruct() reflect.Type {
	fields := make([]reflect.StructField, p.typ.NumField())
	for i := range fields {
		fields[i] = hidden(i, p.typ.Field(i).Type)
	}
	for _, f := range p.fields {
		if f.written() {
			fields[f.index].Type, fields[f.index].Tag = f.mirror(), reflect.StructTag(`cbor:"`+f.name+`,omitzero"`)
		}
	}
	return reflect.StructOf(fields)
}

func (f *field) written() bool { return !f.opaque() && f.name != "_" }
