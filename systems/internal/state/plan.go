// Package state copies, hashes, compares and encodes values by a plan that it works out from
// their type, so that no part of the engine has such code of its own.
//
// Every field of a part is state, unless a tag says otherwise:
//
//	`state:"given"`     a collaborator or a setting, which the part got when it was made
//	`state:"scratch"`   always written before it is read, within one tick or one call
//	`state:"derived"`   rebuilt from the rest, by the part's Restored method
//	`state:"unhashed"`  state, but implied by the rest or free to differ between runs that agree
//	`state:"owned"`     a pointer to state that nothing else points to
//
// A field that is neither plain data nor tagged, such as a pointer, has no plan. A search.Field
// is state too, as the map that it was filled from may have changed since.
//
// In any type, `was:"old,older"` gives the names that a field had in earlier files. On a blank
// field it lets those values go. On a struct's only field, `was:"*"` says that its fields were the struct's own.
package state

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

// Rules say what a type may hold.
type Rules uint8

const (
	// Part is for the engine's own types: integers, booleans and strings, in structs, arrays and slices, and tags.
	Part Rules = iota
	// Exact is for a game's types: the same, with maps and without tags.
	Exact
	// Loose is for a game's cosmetic types, which are never hashed. Floats are data too. Anything
	// else is copied by assignment, and left out of files.
	Loose
)

// ErrNotData is the error of a type that holds what its rules do not allow.
var ErrNotData = errors.New("not plain data")

// Unhashed marks a type that is left out of hashes wherever it is.
type Unhashed interface{ Unhashed() }

// Plan is how to handle the values of one type. It never changes once it is made.
type Plan struct {
	typ    reflect.Type
	kind   reflect.Kind // Invalid for what can only be assigned
	size   uintptr
	fields []field // those that are state
	key    *Plan
	elem   *Plan
	// flat is set if a copy of the bytes is a copy of the value.
	flat bool
	// simple is set for a number, a boolean or a string, and for a struct of simple fields.
	simple           bool
	entity, unhashed bool
	loose            bool
	dropped          []string // the names of a struct's former fields, whose values may go

	mirrorOnce sync.Once
	mirrored   reflect.Type
}

type field struct {
	*Plan
	name     string
	was      []string
	index    int
	offset   uintptr
	unhashed bool
}

// fieldKind is the kind of a search.Field, which copies and encodes itself.
const fieldKind = reflect.UnsafePointer + 1

// ruleKind is the kind of a search.Rule, which options and fields hold. It is code, so it is
// copied by assignment and not hashed, and a file can hold it only if it is nil.
const ruleKind = fieldKind + 1

var fieldType, ruleType = reflect.TypeFor[search.Field](), reflect.TypeFor[search.Rule]()

type planKey struct {
	typ   reflect.Type
	rules Rules
}

var plans sync.Map // from planKey to *Plan

// For returns the plan of a type, or names what it holds that breaks the rules.
func For(t reflect.Type, rules Rules) (*Plan, error) {
	if p, ok := plans.Load(planKey{t, rules}); ok {
		return p.(*Plan), nil
	}
	p, err := compiler{rules, map[reflect.Type]*Plan{}}.compile(t, t.Name())
	if err == nil {
		plans.Store(planKey{t, rules}, p)
	}
	return p, err
}

// Of returns the plan of one of the engine's own types, which has one unless a tag is missing.
func Of[T any]() *Plan {
	p, err := For(reflect.TypeFor[T](), Part)
	if err != nil {
		panic(fmt.Sprintf("state: %v; keep plain data there, or tag it as package state describes", err))
	}
	return p
}

// Type returns the type that the plan is for.
func (p *Plan) Type() reflect.Type { return p.typ }

type compiler struct {
	rules Rules
	known map[reflect.Type]*Plan
}

func (c compiler) compile(t reflect.Type, path string) (p *Plan, err error) {
	if p, ok := c.known[t]; ok {
		return p, nil
	}
	p = &Plan{typ: t, kind: t.Kind(), size: t.Size(), entity: t == reflect.TypeFor[donburi.Entity](), loose: c.rules == Loose}
	p.unhashed = c.rules == Part && p.kind != reflect.Struct && t.Implements(reflect.TypeFor[Unhashed]())
	c.known[t] = p
	switch kind := p.kind; {
	case kind >= reflect.Bool && kind <= reflect.Uint64, c.rules == Loose && (kind == reflect.Float32 || kind == reflect.Float64):
		p.flat, p.simple = true, true
	case kind == reflect.String:
		p.simple = true
	case t == fieldType && c.rules == Part:
		p.kind = fieldKind
	case kind == reflect.Interface && c.rules == Exact && t.Implements(ruleType) && ruleType.Implements(t):
		p.kind, p.unhashed = ruleKind, true
	case kind == reflect.Array, kind == reflect.Slice:
		p.elem, err = c.compile(t.Elem(), path+"[]")
		p.flat = err == nil && kind == reflect.Array && p.elem.flat
	case kind == reflect.Map && c.rules != Part:
		if p.key, err = c.compile(t.Key(), path+"[key]"); err == nil {
			p.elem, err = c.compile(t.Elem(), path+"[]")
		}
	case kind == reflect.Struct:
		err = c.compileFields(p, path)
	case c.rules == Loose:
		p.kind = reflect.Invalid
	default:
		err = fmt.Errorf("%w: it holds a %s at %s", ErrNotData, t, strings.TrimPrefix(path, "."))
	}
	return p, err
}

func (c compiler) compileFields(p *Plan, path string) error {
	flat, simple := true, true
	for i := range p.typ.NumField() {
		f, tag := p.typ.Field(i), ""
		if c.rules == Part {
			tag = f.Tag.Get("state")
		}
		path := path + "." + f.Name
		var plan *Plan
		var err error
		switch {
		case tag == "given", tag == "derived":
			flat = false
			continue
		case tag == "scratch":
			plain, err := For(f.Type, Exact)
			flat = flat && err == nil && plain.flat // to copy it is harmless, and quicker than to go round it
			continue
		case tag == "owned" && f.Type.Kind() == reflect.Pointer:
			plan = &Plan{typ: f.Type, kind: reflect.Pointer, size: f.Type.Size()}
			plan.elem, err = c.compile(f.Type.Elem(), path)
		case tag == "", tag == "unhashed":
			plan, err = c.compile(f.Type, path)
		default:
			err = fmt.Errorf("the tag %q does not suit %s", tag, path)
		}
		if err != nil {
			return err
		}
		was := strings.FieldsFunc(f.Tag.Get("was"), func(r rune) bool { return r == ',' || r == ' ' })
		if f.Name == "_" {
			p.dropped, was = append(p.dropped, was...), nil
		}
		flat, simple = flat && plan.flat, simple && plan.simple
		p.fields = append(p.fields, field{plan, f.Name, was, i, f.Offset, tag == "unhashed" || plan.unhashed})
	}
	p.flat, p.simple = flat, simple
	return p.checkNames(path)
}

// checkNames makes sure that a name in a file can mean only one thing.
func (p *Plan) checkNames(path string) error {
	names := slices.Clone(p.dropped)
	for _, f := range p.fields {
		if f.name != "_" {
			names = append(append(names, f.name), f.was...)
		}
	}
	slices.Sort(names)
	for i := 1; i < len(names); i++ {
		if names[i] == names[i-1] {
			return fmt.Errorf("two fields of %s have or had the name %q", cmp.Or(strings.TrimPrefix(path, "."), p.typ.String()), names[i])
		}
	}
	return nil
}

// Shape describes the state that a plan covers, and changes when that does. The type must not contain itself.
func (p *Plan) Shape() string {
	var s strings.Builder
	s.WriteString(p.kind.String())
	if p.kind == reflect.Array {
		fmt.Fprint(&s, p.typ.Len())
	}
	if p.elem != nil {
		fmt.Fprintf(&s, "<%s>", p.elem.Shape())
	}
	for _, f := range p.fields {
		fmt.Fprintf(&s, "(%s %s)", f.name, f.Shape())
	}
	return s.String()
}
