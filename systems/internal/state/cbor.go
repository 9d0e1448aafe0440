package state

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/fxamacker/cbor/v2"
)

// The options are constants that the library accepts.
var (
	encoding, _ = cbor.EncOptions{Sort: cbor.SortBytewiseLexical}.EncMode()
	decoding, _ = cbor.DecOptions{
		MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, MaxNestedLevels: 64,
		IndefLength: cbor.IndefLengthForbidden, TagsMd: cbor.TagsForbidden, DupMapKey: cbor.DupMapKeyEnforcedAPF,
		FieldNameMatching: cbor.FieldNameMatchingCaseSensitive, UTF8: cbor.UTF8DecodeInvalid,
	}.DecMode()
)

// ErrTooLarge is the error of data that would need more memory than is allowed.
var ErrTooLarge = errors.New("it would take too much memory")

// Marshal returns a value as CBOR. A struct is a map from the names of its fields, without those that are zero.
func (p *Plan) Marshal(at unsafe.Pointer) ([]byte, error) {
	mirror, err := p.mirrored()
	if err != nil {
		return nil, err
	}
	if mirror == nil {
		return encoding.Marshal(nil)
	}
	return encoding.Marshal(reflect.NewAt(mirror, at).Interface())
}

// Unmarshal reads CBOR into a zero value. It takes the memory that this needs off the allowance first.
func (p *Plan) Unmarshal(data []byte, at unsafe.Pointer, allowance *int64) error {
	mirror, err := p.mirrored()
	if err != nil || mirror == nil {
		return err
	}
	if err := decoding.Wellformed(data); err != nil {
		return err
	}
	if p.weigh(data, allowance); *allowance < 0 {
		return ErrTooLarge
	}
	err = decoding.Unmarshal(data, reflect.NewAt(mirror, at).Interface())
	if mismatch, ok := errors.AsType[*cbor.UnmarshalTypeError](err); ok { // its text would spell out the mirror
		return fmt.Errorf("a saved %s does not fit in a %s", mismatch.CBORType, p.typ)
	}
	return err
}

// mirrored returns a type with the plan's layout that the library can see all of: its fields are
// exported, and it has no methods. It is nil if nothing of the value can be written.
func (p *Plan) mirrored() (reflect.Type, error) {
	if p.holdsItself(nil) {
		return nil, fmt.Errorf("a file cannot hold %s, in which a type contains itself; use a slice and indexes", p.typ)
	}
	return p.makeMirror(), nil
}

func (p *Plan) holdsItself(within []*Plan) bool {
	if slices.Contains(within, p) {
		return true
	}
	within = append(within, p)
	return p.elem != nil && p.elem.holdsItself(within) ||
		slices.ContainsFunc(p.fields, func(f field) bool { return f.holdsItself(within) })
}

var basicTypes = func() map[reflect.Kind]reflect.Type {
	types := map[reflect.Kind]reflect.Type{}
	for _, v := range []any{false, 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0, ""} {
		types[reflect.TypeOf(v).Kind()] = reflect.TypeOf(v)
	}
	return types
}()

func (p *Plan) makeMirror() reflect.Type {
	p.mirrorOnce.Do(func() {
		switch {
		case p.kind == reflect.Struct:
			p.mirror = p.mirrorStruct()
		case p.elem == nil:
			p.mirror = basicTypes[p.kind]
		case p.elem.makeMirror() == nil:
		case p.kind == reflect.Array:
			p.mirror = reflect.ArrayOf(p.typ.Len(), p.elem.mirror)
		case p.kind == reflect.Slice:
			p.mirror = reflect.SliceOf(p.elem.mirror)
		case p.kind == reflect.Pointer:
			p.mirror = reflect.PointerTo(p.elem.mirror)
		case p.key.makeMirror() != nil:
			p.mirror = reflect.MapOf(p.key.mirror, p.elem.mirror)
		}
	})
	return p.mirror
}

func (p *Plan) mirrorStruct() reflect.Type {
	fields := make([]reflect.StructField, p.typ.NumField())
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: p.typ.Field(i).Type, Tag: `cbor:"-"`}
	}
	for _, f := range p.fields {
		if mirror := f.makeMirror(); mirror != nil && f.name != "_" {
			fields[f.index].Type, fields[f.index].Tag = mirror, reflect.StructTag(`cbor:"`+f.name+`,omitzero"`)
		}
	}
	return reflect.StructOf(fields)
}

// CBOR's major types.
const (
	majorBytes = 2 + iota
	majorText
	majorArray
	majorMap
)

// head splits off the start of a well-formed item: its major type, and its value or its length.
func head(data []byte) (major byte, n int64, rest []byte) {
	major, n, rest = data[0]>>5, int64(data[0]&31), data[1:]
	if n >= 24 {
		width := 1 << (n - 24)
		n = 0
		for _, b := range rest[:width] {
			n = n<<8 | int64(b)
		}
		rest = rest[width:]
	}
	return major, n, rest
}

// weigh takes the memory that one item will need off the allowance, and returns what follows the
// item. A byte of CBOR can stand for a struct of any size, so the library's limits are not enough.
// A nil plan is for an item that will be skipped.
func (p *Plan) weigh(data []byte, allowance *int64) []byte {
	const mapOverhead = 48
	if p != nil && p.kind == reflect.Pointer {
		*allowance -= int64(p.elem.size)
		p = p.elem
	}
	var key, elem *Plan
	if p != nil {
		key, elem = p.key, p.elem
	}
	major, n, rest := head(data)
	switch major {
	case majorBytes, majorText:
		*allowance -= n
		return rest[n:]
	case majorArray:
		if elem != nil && p.kind == reflect.Slice {
			*allowance -= n * int64(elem.size)
		}
		for range n {
			rest = elem.weigh(rest, allowance)
		}
	case majorMap:
		if key != nil {
			*allowance -= 2 * n * int64(key.size+elem.size+mapOverhead)
		}
		for range n {
			value := elem
			if major, length, name := head(rest); p != nil && p.kind == reflect.Struct && major == majorText {
				if value, rest = p.fieldNamed(name[:length]), name[length:]; value == nil {
					*allowance -= length + mapOverhead // the library remembers it, to refuse a second
				}
			} else {
				*allowance -= mapOverhead
				rest = key.weigh(rest, allowance)
			}
			rest = value.weigh(rest, allowance)
		}
	}
	return rest
}

func (p *Plan) fieldNamed(name []byte) *Plan {
	for i := range p.fields {
		if p.fields[i].name == string(name) {
			return p.fields[i].Plan
		}
	}
	return nil
}

// Unmarshal fills the list from a CBOR array, which must have so many values of a slice's plan.
func (l *List) Unmarshal(slice *Plan, data []byte, length int, allowance *int64) error {
	*l = List{plan: slice}
	if err := slice.Unmarshal(data, l.Slice(), allowance); err != nil {
		return err
	}
	if slice.makeMirror() == nil {
		l.Reset(slice, length)
	}
	if l.Len() != length {
		return fmt.Errorf("it has %d values, not %d", l.Len(), length)
	}
	return nil
}
