package state

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/fxamacker/cbor/v2"

	"github.com/hud-asteroids/engine/search"
)

// The library decodes simple values, and splits the rest into their items. Left to itself it
// would cut an array short, and make a struct of any size from each byte of a list.

// MaxMapEntries is the most entries in one map.
const MaxMapEntries = 1 << 22

var (
	strictly = decoding(cbor.FieldNameMatchingCaseSensitive, cbor.ExtraDecErrorUnknownField)
	skimming = decoding(cbor.FieldNameMatchingPreferCaseSensitive, cbor.ExtraDecErrorNone)
)

func decoding(names cbor.FieldNameMatchingMode, extra cbor.ExtraDecErrorCond) cbor.DecMode {
	mode, _ := cbor.DecOptions{ // the library accepts these options
		MaxArrayElements: math.MaxInt32, MaxMapPairs: MaxMapEntries, MaxNestedLevels: 64, UTF8: cbor.UTF8DecodeInvalid,
		IndefLength: cbor.IndefLengthForbidden, TagsMd: cbor.TagsForbidden, FieldNameMatching: names, ExtraReturnErrors: extra,
	}.DecMode()
	return mode
}

// Decoder reads what [Plan.Marshal] wrote, perhaps from other types. It keeps every value, but
// for those that a tag lets go, or else names the one that has no place.
type Decoder struct {
	// Allowance is the bytes that the values may still take. They are counted before they are made.
	Allowance int64
	// Skim has it pass over unknown fields, and match names in either case.
	Skim bool
}

var errTooLarge = errors.New("it would take too much memory")

// Unmarshal reads CBOR into a zero value.
func (d *Decoder) Unmarshal(p *Plan, data []byte, at unsafe.Pointer) error {
	if err := p.checkFinite(); err != nil {
		return err
	}
	if err := strictly.Wellformed(data); err != nil {
		return err
	}
	return d.value(p, data, at)
}

// UnmarshalList fills a list from a CBOR array, which must have so many values of a slice's plan.
func (d *Decoder) UnmarshalList(slice *Plan, data []byte, l *List, length int) error {
	*l = List{plan: slice}
	if err := d.Unmarshal(slice, data, l.Slice()); err != nil {
		return err
	}
	if item(data).null() { // as version 1 wrote a list of pointers
		if err := d.spend(length, slice.elem.size); err != nil {
			return err
		}
		l.Reset(slice, length)
	}
	if l.Len() != length {
		return fmt.Errorf("it has %d values, not %d", l.Len(), length)
	}
	return nil
}

// item is a well-formed part of the data, which the library hands over with no copy.
type item []byte

func (i *item) UnmarshalCBOR(data []byte) error {
	*i = data
	return nil
}

func (i item) null() bool { return string(i) == "\xf6" }

func (i item) byteString() bool { return i[0]>>5 == 2 } // CBOR's major type

// key is an item that can be the key of a map.
type key string

func (k *key) UnmarshalCBOR(data []byte) error {
	*k = key(data)
	return nil
}

// counted is an item that takes no memory.
type counted struct{}

func (*counted) UnmarshalCBOR([]byte) error { return nil }

func (d *Decoder) spend(count int, size uintptr) error {
	if d.Allowance -= int64(count) * int64(size); d.Allowance < 0 {
		return errTooLarge
	}
	return nil
}

// misfit is a saved value that has no place.
type misfit struct{ path, why string }

func (m *misfit) Error() string {
	if m.path == "" {
		return m.why
	}
	return "the field " + m.path + ": " + m.why
}

func inField(name string, err error) error {
	if m, ok := errors.AsType[*misfit](err); ok {
		m.path = strings.TrimSuffix(name+"."+m.path, ".")
	}
	return err
}

// library has the library decode an item that belongs to a plan.
func library[T any](d *Decoder, p *Plan, data item, into T) error {
	mode := strictly
	if d.Skim {
		mode = skimming
	}
	err := mode.Unmarshal(data, into)
	if mismatch, ok := errors.AsType[*cbor.UnmarshalTypeError](err); ok { // its text would spell out the mirror
		return &misfit{why: fmt.Sprintf("a saved %s does not fit in a %s", mismatch.CBORType, p.typ)}
	}
	return err
}

func (d *Decoder) whole(p *Plan, data item, at unsafe.Pointer) error {
	return library(d, p, data, reflect.NewAt(p.mirror(), at).Interface())
}

func (d *Decoder) value(p *Plan, data item, at unsafe.Pointer) error {
	switch {
	case data.null():
		return nil
	case p.kind == ruleKind:
		return &misfit{why: "no saved value fits in a search.Rule"}
	case p.opaque():
		return d.fields(p, data, at)
	case p.kind == reflect.Struct:
		if p.simple && d.whole(p, data, at) == nil {
			return nil
		}
		return d.fields(p, data, at)
	case p.kind == fieldKind:
		return d.searchField(p, data, (*search.Field)(at))
	case p.kind == reflect.Pointer:
		*(*unsafe.Pointer)(at) = reflect.New(p.elem.typ).UnsafePointer()
		return errors.Join(d.spend(1, p.elem.size), d.value(p.elem, data, *(*unsafe.Pointer)(at)))
	case p.kind == reflect.Map:
		return d.entries(p, data, at)
	case p.elem == nil:
		return d.whole(p, data, at)
	case p.elem.kind == reflect.Uint8:
		return d.bytes(p, data, at)
	case data.byteString():
		return d.widened(p, data, at)
	}
	return d.items(p, data, at)
}

func (d *Decoder) searchField(p *Plan, data item, f *search.Field) error {
	if err := d.spend(len(data), 1); err != nil {
		return err
	}
	return library(d, p, data, f)
}

func (d *Decoder) bytes(p *Plan, data item, at unsafe.Pointer) error {
	var saved []byte
	if err := d.spend(len(data), 1); err != nil {
		return err
	}
	if err := library(d, p, data, &saved); err != nil {
		return err
	}
	if p.kind == reflect.Slice {
		*(*[]byte)(at) = saved
		return nil
	}
	copy(bytesAt(at, p.size), saved)
	return p.checkLength(len(saved))
}

// widened reads what was a list of bytes into a list of another type.
func (d *Decoder) widened(p *Plan, data item, at unsafe.Pointer) error {
	const copies = 1 + 2 + 2 // the bytes, as numbers, and as an array
	defer d.lend(len(data), copies)()
	if d.Allowance < 0 {
		return errTooLarge
	}
	var saved []byte
	if err := library(d, p, data, &saved); err != nil {
		return err
	}
	numbers := make([]uint16, len(saved))
	for i, b := range saved {
		numbers[i] = uint16(b)
	}
	array, err := encoding.Marshal(numbers)
	if err != nil {
		return err
	}
	return d.items(p, array, at)
}

func (p *Plan) checkLength(saved int) error {
	if p.kind == reflect.Array && saved > p.typ.Len() {
		return &misfit{why: fmt.Sprintf("%d saved values do not fit in a %s", saved, p.typ)}
	}
	return nil
}

func (d *Decoder) items(p *Plan, data item, at unsafe.Pointer) error {
	var count []counted
	if err := library(d, p, data, &count); err != nil {
		return err
	}
	if err := p.checkLength(len(count)); err != nil {
		return err
	}
	if p.kind == reflect.Slice {
		if err := d.spend(len(count), p.elem.size); err != nil {
			return err
		}
		p.value(at).Set(reflect.MakeSlice(p.typ, len(count), len(count)))
	}
	if p.elem.simple && d.whole(p, data, at) == nil {
		return nil
	}
	var items []item
	defer d.lend(len(count), unsafe.Sizeof(data))()
	if d.Allowance < 0 {
		return errTooLarge
	}
	err := library(d, p, data, &items)
	first, _ := p.items(at)
	for i := 0; err == nil && i < len(items); i++ {
		err = d.value(p.elem, items[i], p.elem.item(first, i))
	}
	return err
}

// lend takes memory off the allowance until the function that it returns is called.
func (d *Decoder) lend(count int, size uintptr) func() {
	bytes := int64(count) * int64(size)
	d.Allowance -= bytes
	return func() { d.Allowance += bytes }
}

func (d *Decoder) entries(p *Plan, data item, at unsafe.Pointer) error {
	var saved map[key]item
	if err := library(d, p, data, &saved); err != nil {
		return err
	}
	if err := d.spend(2*len(saved), p.key.size+p.elem.size+1); err != nil { // a map is at least half full
		return err
	}
	m := reflect.MakeMapWithSize(p.typ, len(saved))
	k, v := reflect.New(p.key.typ), reflect.New(p.elem.typ)
	for savedKey, savedValue := range saved {
		k.Elem().SetZero()
		v.Elem().SetZero()
		if err := errors.Join(d.value(p.key, item(savedKey), k.UnsafePointer()), d.value(p.elem, savedValue, v.UnsafePointer())); err != nil {
			return err
		}
		m.SetMapIndex(k.Elem(), v.Elem())
	}
	if m.Len() < len(saved) && !p.loose { // cosmetic keys may have differed only in a pointer
		return &misfit{why: fmt.Sprintf("two saved keys are the same in a %s", p.typ)}
	}
	p.value(at).Set(m)
	return nil
}

func (d *Decoder) fields(p *Plan, data item, at unsafe.Pointer) error {
	var saved map[string]item
	if err := library(d, p, data, &saved); err != nil {
		return err
	}
	if len(p.fields) == 1 && slices.Contains(p.fields[0].was, "*") && saved[p.fields[0].name] == nil {
		return d.value(p.fields[0].Plan, data, unsafe.Add(at, p.fields[0].offset))
	}
	items := make([]item, len(p.fields))
	for i := range p.fields {
		items[i] = d.take(saved, &p.fields[i])
	}
	for _, name := range p.dropped {
		delete(saved, name)
	}
	if len(saved) > 0 && !d.Skim {
		name := slices.Min(slices.Collect(maps.Keys(saved)))
		return &misfit{fmt.Sprintf("%.80s", name), fmt.Sprintf("%s has no place for it: tag its new field `was:%.80q`, or a blank field to drop it", p.typ, name)}
	}
	for i, f := range p.fields {
		if items[i] != nil {
			if err := d.value(f.Plan, items[i], unsafe.Add(at, f.offset)); err != nil {
				return inField(f.name, err)
			}
		}
	}
	return nil
}

// take removes a field's item from those of its struct.
func (d *Decoder) take(saved map[string]item, f *field) item {
	if !f.written() {
		return nil
	}
	names := append([]string{f.name}, f.was...)
	if d.Skim {
		names = append(names, strings.ToLower(f.name[:1])+f.name[1:])
	}
	for _, name := range names {
		if data, ok := saved[name]; ok {
			delete(saved, name)
			return data
		}
	}
	return nil
}
