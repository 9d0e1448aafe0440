package state

import (
	"reflect"
	"unsafe"

	"github.com/hud-asteroids/engine/search"
)

// header has the shape of a slice.
type header struct {
	data     unsafe.Pointer
	len, cap int
}

func (p *Plan) value(at unsafe.Pointer) reflect.Value { return reflect.NewAt(p.typ, at).Elem() }

func (p *Plan) item(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*p.size)
}

// items returns the elements of an array or a slice.
func (p *Plan) items(at unsafe.Pointer) (first unsafe.Pointer, count int) {
	if p.kind == reflect.Array {
		return at, p.typ.Len()
	}
	return (*header)(at).data, (*header)(at).len
}

func bytesAt(at unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }

// Copy makes the state at dst equal to that at src, in the slices that dst has where they are
// large enough. So nothing else may point into those.
func (p *Plan) Copy(dst, src unsafe.Pointer) { p.copy(dst, src, true) }

// Clone is Copy into new slices, for a dst whose own may be shared.
func (p *Plan) Clone(dst, src unsafe.Pointer) { p.copy(dst, src, false) }

func (p *Plan) copy(dst, src unsafe.Pointer, reuse bool) {
	if p.flat {
		copy(bytesAt(dst, p.size), bytesAt(src, p.size))
		return
	}
	switch p.kind {
	case reflect.Struct:
		for i := range p.fields {
			f := &p.fields[i]
			f.copy(unsafe.Add(dst, f.offset), unsafe.Add(src, f.offset), reuse)
		}
	case fieldKind:
		(*search.Field)(dst).CopyFrom((*search.Field)(src))
	case reflect.Slice:
		to, from := (*header)(dst), (*header)(src)
		if !reuse || from.data == nil {
			*to = header{}
		}
		if from.data != nil {
			p.resize(dst, from.len)
			p.elem.copyItems(to.data, from.data, from.len, reuse)
		}
	case reflect.Array:
		p.elem.copyItems(dst, src, p.typ.Len(), reuse)
	case reflect.Pointer:
		to, from := (*unsafe.Pointer)(dst), *(*unsafe.Pointer)(src)
		if from == nil {
			*to = nil
			return
		}
		if *to == nil {
			*to = reflect.New(p.elem.typ).UnsafePointer()
		}
		p.elem.copy(*to, from, reuse)
	case reflect.Map:
		p.copyMap(p.value(dst), p.value(src))
	case reflect.String:
		*(*string)(dst) = *(*string)(src)
	default:
		p.value(dst).Set(p.value(src))
	}
}

func (p *Plan) copyItems(dst, src unsafe.Pointer, count int, reuse bool) {
	if p.flat {
		size := p.size * uintptr(count)
		copy(bytesAt(dst, size), bytesAt(src, size))
		return
	}
	for i := range count {
		p.copy(p.item(dst, i), p.item(src, i), reuse)
	}
}

// resize gives a slice a length, and makes it other than nil. The elements keep their storage.
func (p *Plan) resize(at unsafe.Pointer, length int) {
	s := (*header)(at)
	if s.data == nil || s.cap < length {
		grown := reflect.MakeSlice(p.typ, s.cap, length+length/4)
		if !p.elem.flat {
			s.len = s.cap
			reflect.Copy(grown, p.value(at))
		}
		p.value(at).Set(grown)
	}
	s.len = length
}

func (p *Plan) copyMap(dst, src reflect.Value) {
	if src.IsNil() {
		dst.SetZero()
		return
	}
	dst.Set(reflect.MakeMapWithSize(p.typ, src.Len()))
	from, to := reflect.New(p.elem.typ), reflect.New(p.elem.typ)
	for key, value := range src.Seq2() {
		from.Elem().Set(value)
		p.elem.Clone(to.UnsafePointer(), from.UnsafePointer())
		dst.SetMapIndex(key, to.Elem())
	}
}

// Held returns the bytes in the slices, maps and pointers of a value.
func (p *Plan) Held(at unsafe.Pointer) (size int) {
	switch {
	case p.flat:
	case p.kind == fieldKind:
		const bytesPerCell = 4 // for a count of steps; costs take more
		width, height := (*search.Field)(at).Size()
		size = bytesPerCell * width * height
	case p.kind == reflect.Struct:
		for i := range p.fields {
			size += p.fields[i].Held(unsafe.Add(at, p.fields[i].offset))
		}
	case p.kind == reflect.Pointer && *(*unsafe.Pointer)(at) != nil:
		size = int(p.elem.size) + p.elem.Held(*(*unsafe.Pointer)(at))
	case p.kind == reflect.Map:
		size = p.heldByMap(p.value(at))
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

func (p *Plan) heldByMap(m reflect.Value) int {
	size := m.Len() * int(p.key.size+p.elem.size)
	if !p.elem.flat {
		elem := reflect.New(p.elem.typ)
		for _, value := range m.Seq2() {
			elem.Elem().Set(value)
			size += p.elem.Held(elem.UnsafePointer())
		}
	}
	return size
}

// List is a slice of values whose type is known only to a plan. The zero List has no type.
type List struct {
	plan  *Plan // of the slice
	items header
}

// Reset gives the list the type of a slice's plan, and so many values, to be overwritten.
func (l *List) Reset(slice *Plan, length int) {
	if l.plan != slice {
		*l = List{plan: slice}
	}
	slice.resize(l.Slice(), length)
}

// Plan returns the plan of the slice.
func (l *List) Plan() *Plan { return l.plan }

// Slice returns the address of the slice.
func (l *List) Slice() unsafe.Pointer { return unsafe.Pointer(&l.items) }

// Len returns the number of values.
func (l *List) Len() int { return l.items.len }

// At returns the address of a value.
func (l *List) At(i int) unsafe.Pointer { return l.plan.elem.item(l.items.data, i) }

// Elem returns the plan of a slice's elements.
func (p *Plan) Elem() *Plan { return p.elem }
