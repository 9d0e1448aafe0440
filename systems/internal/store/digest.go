package store

import (
	"encoding/binary"
	"reflect"
	"slices"
)

// Digest is state as bytes that do not depend on word size or byte order.
type Digest []byte

// Add appends numbers.
func (d *Digest) Add(values ...int) {
	for _, v := range values {
		*d = binary.AppendVarint(*d, int64(v))
	}
}

// AddValue appends a value of a type in which [Undigestible] finds no fault.
func (d *Digest) AddValue(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		*d = binary.AppendVarint(*d, v.Int())
	case v.CanUint():
		*d = binary.AppendUvarint(*d, v.Uint())
	case kind == reflect.Bool:
		*d = append(*d, Bit(v.Bool()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.AddValue(v.Field(i))
		}
	default: // a string, an array or a slice
		d.Add(v.Len())
		for i := range v.Len() {
			d.AddValue(v.Index(i))
		}
	}
}

// Undigestible returns the first type within t that AddValue cannot take, or nil.
func Undigestible(t reflect.Type) reflect.Type { return undigestible(t, nil) }

func undigestible(t reflect.Type, within []reflect.Type) reflect.Type {
	if slices.Contains(within, t) {
		return nil
	}
	switch kind := t.Kind(); {
	case kind >= reflect.Bool && kind <= reflect.Uint64, kind == reflect.String:
		return nil
	case kind == reflect.Array, kind == reflect.Slice:
		return undigestible(t.Elem(), append(within, t))
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if bad := undigestible(field.Type, append(within, t)); bad != nil {
				return bad
			}
		}
		return nil
	}
	return t
}

// Bit returns 1 for true and 0 for false, with no branch.
func Bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

// Scramble is a cheap hash, for choices that must not depend on the order of entities.
func Scramble(n uint32) uint32 {
	n = (n ^ n>>15) * 0x9e3779b1
	return n ^ n>>13
}
