package main

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// entry is one thing in a release's API, and what became of it.
type entry struct {
	names    []string // such as search.Grid.Width; aliases give it several
	isMember bool     // a field or a method
	problem  string   // why a program that uses it may no longer compile, if so
	uses     []*pair  // the types in its declaration, on whose shapes its users depend
}

// isCalled reports whether a selector is one of the entry's names, with or without qualifiers.
func (e *entry) isCalled(selector string) bool {
	return slices.ContainsFunc(e.names, func(name string) bool {
		rest, ok := strings.CutSuffix(name, selector)
		return ok && (rest == "" || strings.HasSuffix(rest, "."))
	})
}

// pair is a type of the release and the one that has taken its place. They are paired by what
// users call them, or else by where they appear, so it does not matter who declares the new one.
type pair struct {
	old   *types.Named
	now   types.Type
	shape *entry // the type itself, apart from its name and its members
}

type comparison struct {
	module  string
	pairs   []*pair
	entries []*entry
}

// compare returns an entry for each exported name of old, and for each type and member that those lead to.
func compare(old, now api) []*entry {
	c := &comparison{module: old.module}
	for _, object := range old.exported() {
		named, isOurs := c.ours(object.Type())
		_, isType := object.(*types.TypeName)
		if heir, ok := now.counterpart(object).(*types.TypeName); ok && isType && isOurs && named.TypeArgs() == nil {
			shape := c.pair(named, heir.Type()).shape
			shape.names = append(shape.names, qualified(object))
		}
	}
	for _, object := range old.exported() {
		c.add(&entry{names: []string{qualified(object)}}, object, now.counterpart(object))
	}
	for i := 0; i < len(c.pairs); i++ { // comparing one pair may find more
		p := c.pairs[i]
		if len(p.shape.names) == 0 {
			p.shape.names = []string{qualified(p.old.Obj())}
		}
		p.shape.problem = c.shapeProblem(p)
		c.entries = append(c.entries, p.shape)
		c.addMembers(p)
	}
	return c.entries
}

func qualified(object types.Object) string { return object.Pkg().Name() + "." + object.Name() }

// ours returns t as a named type, and whether the module declares it.
func (c *comparison) ours(t types.Type) (*types.Named, bool) {
	named, ok := types.Unalias(t).(*types.Named)
	return named, ok && named.Obj().Pkg() != nil && strings.HasPrefix(named.Obj().Pkg().Path()+"/", c.module+"/")
}

// pair returns the pair of an old type, which it makes with now if there is none yet.
func (c *comparison) pair(old *types.Named, now types.Type) *pair {
	if i := slices.IndexFunc(c.pairs, func(p *pair) bool { return p.old == old.Origin() }); i >= 0 {
		return c.pairs[i]
	}
	p := &pair{old.Origin(), declaration(old, now), &entry{}}
	c.pairs = append(c.pairs, p)
	return p
}

// declaration returns now without aliases and, if old is generic, without type arguments.
func declaration(old *types.Named, now types.Type) types.Type {
	now = types.Unalias(now)
	if named, ok := now.(*types.Named); ok && old.TypeParams() != nil {
		return named.Origin()
	}
	return now
}

func (c *comparison) add(e *entry, old, now types.Object) {
	c.entries = append(c.entries, e)
	switch {
	case now == nil:
		e.problem = "removed"
	case kind(old) != kind(now) && (kind(old) != "function" || kind(now) != "variable"):
		e.problem = fmt.Sprintf("was a %s, is a %s", kind(old), kind(now))
	case !c.same(e, old.Type(), now.Type()):
		e.problem = changed(old.Type(), now.Type())
	}
}

func kind(object types.Object) string {
	switch object.(type) {
	case *types.Const:
		return "constant"
	case *types.Func:
		return "function"
	case *types.TypeName:
		return "type"
	}
	return "variable"
}

func changed(old, now types.Type) string {
	return fmt.Sprintf("was %s, is %s", types.TypeString(old, (*types.Package).Name), types.TypeString(now, (*types.Package).Name))
}

func (c *comparison) shapeProblem(p *pair) string {
	old, now := p.old.Underlying(), p.now.Underlying()
	if named, ok := p.now.(*types.Named); ok && !c.sameTypeParams(p.shape, p.old.TypeParams(), named.TypeParams()) {
		return changed(p.old, p.now)
	}
	switch old := old.(type) {
	case *types.Struct:
		if _, ok := now.(*types.Struct); !ok {
			return "is no longer a struct"
		} else if types.Comparable(old) && !types.Comparable(now) {
			return "is no longer comparable"
		}
		return ""
	case *types.Interface:
		// Users cannot implement an interface with a private method, so only its members count.
		if types.IsInterface(now) && slices.ContainsFunc(slices.Collect(old.Methods()), func(m *types.Func) bool { return !m.Exported() }) {
			return ""
		}
	}
	if !c.same(p.shape, old, now) {
		return changed(old, now)
	}
	return ""
}

func (c *comparison) addMembers(p *pair) {
	for _, name := range memberNames(p.old, map[types.Type]bool{}) {
		old, oldPath, _ := types.LookupFieldOrMethod(p.old, true, nil, name)
		if old == nil {
			continue // two embedded fields both have it
		}
		e := &entry{isMember: true}
		for _, owner := range p.shape.names {
			e.names = append(e.names, owner+"."+name)
		}
		now, path, _ := types.LookupFieldOrMethod(p.now, true, nil, name)
		c.add(e, old, now)
		switch {
		case e.problem != "":
		case onValue(p.old, name) && !onValue(p.now, name):
			e.problem = "now needs a pointer"
		case kind(old) == "variable" && len(oldPath) == 1 && len(path) > 1:
			e.problem = "is now in an embedded struct, so a literal cannot set it"
		}
	}
}

func onValue(t types.Type, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
	return member != nil
}

// memberNames returns a type's exported fields and methods, promoted ones too.
func memberNames(t types.Type, seen map[types.Type]bool) (names []string) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if seen[t] {
		return nil
	}
	seen[t] = true
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				names = append(names, method.Obj().Name())
			}
		}
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Exported() {
				names = append(names, field.Name())
			}
			if field.Embedded() {
				names = append(names, memberNames(field.Type(), seen)...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
