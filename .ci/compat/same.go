package main

import (
	"go/types"
	"iter"
	"slices"
)

// same is [types.Identical] across two versions of a module. It notes in e the module's types that it meets.
func (c *comparison) same(e *entry, old, now types.Type) bool {
	old, now = types.Unalias(old), types.Unalias(now)
	sameType := func(old, now types.Type) bool { return c.same(e, old, now) }
	sameVar := func(old, now *types.Var) bool { return sameType(old.Type(), now.Type()) }
	switch old := old.(type) {
	case *types.Named:
		return c.sameNamed(e, old, now)
	case *types.Pointer:
		now, ok := now.(*types.Pointer)
		return ok && sameType(old.Elem(), now.Elem())
	case *types.Slice:
		now, ok := now.(*types.Slice)
		return ok && sameType(old.Elem(), now.Elem())
	case *types.Array:
		now, ok := now.(*types.Array)
		return ok && old.Len() == now.Len() && sameType(old.Elem(), now.Elem())
	case *types.Chan:
		now, ok := now.(*types.Chan)
		return ok && old.Dir() == now.Dir() && sameType(old.Elem(), now.Elem())
	case *types.Map:
		now, ok := now.(*types.Map)
		return ok && sameType(old.Key(), now.Key()) && sameType(old.Elem(), now.Elem())
	case *types.TypeParam:
		now, ok := now.(*types.TypeParam)
		return ok && old.Index() == now.Index()
	case *types.Signature:
		now, ok := now.(*types.Signature)
		return ok && old.Variadic() == now.Variadic() && c.sameTypeParams(e, old.TypeParams(), now.TypeParams()) &&
			equal(old.Params().Variables(), now.Params().Variables(), sameVar) &&
			equal(old.Results().Variables(), now.Results().Variables(), sameVar)
	case *types.Struct:
		now, ok := now.(*types.Struct)
		return ok && equal(old.Fields(), now.Fields(), func(a, b *types.Var) bool { return a.Name() == b.Name() && sameVar(a, b) })
	case *types.Interface:
		now, ok := now.(*types.Interface)
		return ok && (old.IsMethodSet() && now.IsMethodSet() || equal(old.EmbeddedTypes(), now.EmbeddedTypes(), sameType)) &&
			equal(old.Methods(), now.Methods(), func(a, b *types.Func) bool { return a.Name() == b.Name() && sameType(a.Type(), b.Type()) })
	case *types.Union:
		now, ok := now.(*types.Union)
		return ok && equal(old.Terms(), now.Terms(), func(a, b *types.Term) bool { return a.Tilde() == b.Tilde() && sameType(a.Type(), b.Type()) })
	}
	return types.Identical(old, now)
}

func (c *comparison) sameNamed(e *entry, old *types.Named, now types.Type) bool {
	named, isNamed := now.(*types.Named)
	sameType := func(a, b types.Type) bool { return c.same(e, a, b) }
	if old.TypeArgs() != nil && (!isNamed || !equal(old.TypeArgs().Types(), named.TypeArgs().Types(), sameType)) {
		return false
	}
	if _, isOurs := c.ours(old); !isOurs {
		return isNamed && types.TypeString(old.Origin(), nil) == types.TypeString(named.Origin(), nil)
	}
	p := c.pair(old, now)
	e.uses = append(e.uses, p)
	return types.Identical(p.now, declaration(old, now))
}

func (c *comparison) sameTypeParams(e *entry, old, now *types.TypeParamList) bool {
	return equal(old.TypeParams(), now.TypeParams(), func(a, b *types.TypeParam) bool { return c.same(e, a.Constraint(), b.Constraint()) })
}

func equal[T any](a, b iter.Seq[T], same func(T, T) bool) bool {
	return slices.EqualFunc(slices.Collect(a), slices.Collect(b), same)
}
