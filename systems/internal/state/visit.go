package state

import (
	"reflect"
	"unsafe"
)

// Structs reports whether ok holds for every struct within a value of the [Part] rules. It is given a pointer to each.
func (p *Plan) Structs(at unsafe.Pointer, ok func(reflect.Value) bool) bool {
	switch p.kind {
	case reflect.Struct:
		for i := range p.fields {
			if f := &p.fields[i]; !f.Structs(unsafe.Add(at, f.offset), ok) {
				return false
			}
		}
		return ok(reflect.NewAt(p.typ, at))
	case reflect.Pointer:
		to := *(*unsafe.Pointer)(at)
		return to != nil && p.elem.Structs(to, ok)
	case reflect.Array, reflect.Slice:
		first, count := p.items(at)
		for i := 0; i < count && (p.elem.fields != nil || p.elem.elem != nil); i++ {
			if !p.elem.Structs(p.elem.item(first, i), ok) {
				return false
			}
		}
	}
	return true
}

// Held returns the bytes in the slices and pointers of a value.
func (p *Plan) Held(at unsafe.Pointer) (size int) {
	switch {
	case p.flat:
	case p.kind == reflect.Struct:
		for i := range p.fields {
			size += p.fields[i].Held(unsafe.Add(at, p.fields[i].offset))
		}
	case p.kind == reflect.Pointer && *(*unsafe.Pointer)(at) != nil:
		size = int(p.elem.size) + p.elem.Held(*(*unsafe.Pointer)(at))
	case p.kind == reflect.Array, p.kind == reflect.Slice:
		first, count := p.items(at)
		if p.kind == reflect.Slice {
			size = (*header)(at).cap * int(p.elem.size)
		}
		for i := 0; i < count && !p.elem.flat; i++ {
			size += p.elem.Held(p.elem.item(first, i))
		}
	}
	return size
}
