package state

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

// Digest is state as bytes that depend on neither the platform nor donburi's ids.
type Digest struct {
	Bytes []byte
	// Number names an entity by its place in the world.
	Number func(donburi.Entity) int
}

// AddInt appends a number.
func (d *Digest) AddInt(n int64) { d.Bytes = binary.AppendVarint(d.Bytes, n) }

// AddString appends a string.
func (d *Digest) AddString(s string) {
	d.AddInt(int64(len(s)))
	d.Bytes = append(d.Bytes, s...)
}

// raw reports whether a value's bytes are the same on every platform, all being little-endian.
func (p *Plan) raw() bool {
	return p.kind >= reflect.Bool && p.kind <= reflect.Uint64 && p.kind != reflect.Int && p.kind != reflect.Uint && !p.entity
}

// Add appends a value.
func (d *Digest) Add(p *Plan, at unsafe.Pointer) {
	switch {
	case p.unhashed:
	case p.raw():
		d.Bytes = append(d.Bytes, bytesAt(at, p.size)...)
	case p.entity:
		d.AddInt(int64(d.Number(*(*donburi.Entity)(at))))
	case p.kind == reflect.Int:
		d.AddInt(int64(*(*int)(at)))
	case p.kind == reflect.Uint:
		d.AddInt(int64(*(*uint)(at)))
	case p.kind == reflect.String:
		d.AddString(*(*string)(at))
	case p.typ == fieldType:
		d.addField((*search.Field)(at))
	case p.kind == reflect.Struct:
		d.addStruct(p, at)
	case p.kind == reflect.Pointer:
		if to := *(*unsafe.Pointer)(at); to != nil {
			d.Add(p.elem, to)
		}
	case p.kind == reflect.Map:
		d.addMap(p, p.value(at))
	default:
		first, count := p.items(at)
		d.AddInt(int64(count))
		if p.elem.raw() && !p.elem.unhashed {
			d.Bytes = append(d.Bytes, bytesAt(first, p.elem.size*uintptr(count))...)
			return
		}
		for i := range count {
			d.Add(p.elem, p.elem.item(first, i))
		}
	}
}

func (d *Digest) addStruct(p *Plan, at unsafe.Pointer) {
	for i := range p.fields {
		if f := &p.fields[i]; !f.unhashed {
			d.Add(f.Plan, unsafe.Add(at, f.offset))
		}
	}
}

// addField adds the cells that a field has reached, as how it stores them depends on its history.
func (d *Digest) addField(f *search.Field) {
	width, height := f.Size()
	for i := range width * height {
		if cost, reached := f.Cost(i%width, i/width); reached {
			d.AddInt(int64(i))
			d.AddInt(int64(cost))
		}
	}
}

func (d *Digest) addMap(p *Plan, m reflect.Value) {
	var entries [][]byte
	key, value := reflect.New(p.key.typ), reflect.New(p.elem.typ)
	for k, v := range m.Seq2() {
		key.Elem().Set(k)
		value.Elem().Set(v)
		entry := *d
		entry.Bytes = nil
		entry.Add(p.key, key.UnsafePointer())
		entry.Add(p.elem, value.UnsafePointer())
		entries = append(entries, entry.Bytes)
	}
	slices.SortFunc(entries, bytes.Compare)
	d.AddInt(int64(len(entries)))
	for _, entry := range entries {
		d.Bytes = append(d.Bytes, entry...)
	}
}

// Difference is the first place where two values would hash differently.
type Difference struct {
	// Path leads there, as in ".table.records.items[3].speed".
	Path string
	// Entity is the one that the first value's record there belongs to, or donburi.Null.
	Entity donburi.Entity
	// A and B are what each holds there.
	A, B string
}

// table is a container of records, each of which belongs to an entity.
type table interface {
	Entity(slot int32) donburi.Entity
}

// Compare returns where two values first differ. It uses the digests as scratch.
func Compare(p *Plan, a, b unsafe.Pointer, da, db *Digest) (Difference, bool) {
	c := comparison{da: da, db: db}
	if !c.differ(p, a, b) {
		return Difference{}, false
	}
	c.descend(p, a, b)
	return c.Difference, true
}

type comparison struct {
	Difference
	da, db *Digest
	within table
}

func (c *comparison) differ(p *Plan, a, b unsafe.Pointer) bool {
	c.da.Bytes, c.db.Bytes = c.da.Bytes[:0], c.db.Bytes[:0]
	c.da.Add(p, a)
	c.db.Add(p, b)
	return !bytes.Equal(c.da.Bytes, c.db.Bytes)
}

// descend narrows down two values that are known to differ.
func (c *comparison) descend(p *Plan, a, b unsafe.Pointer) {
	switch {
	case p.typ == fieldType:
		c.A, c.B = "some distances", "others"
	case p.kind == reflect.Struct:
		c.descendStruct(p, a, b)
	case p.kind == reflect.Array, p.kind == reflect.Slice:
		c.descendItems(p, a, b)
	case p.kind == reflect.Pointer && *(*unsafe.Pointer)(a) != nil && *(*unsafe.Pointer)(b) != nil:
		c.descend(p.elem, *(*unsafe.Pointer)(a), *(*unsafe.Pointer)(b))
	default:
		c.A, c.B = fmt.Sprint(p.value(a)), fmt.Sprint(p.value(b))
	}
}

func (c *comparison) descendStruct(p *Plan, a, b unsafe.Pointer) {
	for _, f := range p.fields {
		if fa, fb := unsafe.Add(a, f.offset), unsafe.Add(b, f.offset); !f.unhashed && c.differ(f.Plan, fa, fb) {
			if t, ok := reflect.NewAt(p.typ, a).Interface().(table); ok && f.name == "records" {
				c.within = t
			}
			c.Path += "." + f.name
			c.descend(f.Plan, fa, fb)
			return
		}
	}
}

func (c *comparison) descendItems(p *Plan, a, b unsafe.Pointer) {
	firstA, countA := p.items(a)
	firstB, countB := p.items(b)
	for i := range min(countA, countB) {
		if ia, ib := p.elem.item(firstA, i), p.elem.item(firstB, i); c.differ(p.elem, ia, ib) {
			if c.within != nil && p.elem.kind == reflect.Struct {
				c.Entity, c.within = c.within.Entity(int32(i)), nil
			}
			c.Path += fmt.Sprintf("[%d]", i)
			c.descend(p.elem, ia, ib)
			return
		}
	}
	c.A, c.B = fmt.Sprint("a length of ", countA), fmt.Sprint(countB)
}
