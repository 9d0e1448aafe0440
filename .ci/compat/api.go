package main

import (
	"errors"
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// api is the packages of a module that users can import.
type api struct {
	module   string
	packages map[string]*types.Package // by path
}

var notForUsers = regexp.MustCompile(`^/(examples|benchmarks|docs|e2e)(/|$)|/internal(/|$)`)

func loadAPI(dir string) (api, error) {
	// With -trimpath the build cache serves a release wherever it is unpacked.
	config := &packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedModule, BuildFlags: []string{"-trimpath"}}
	a := api{packages: map[string]*types.Package{}}
	all, err := packages.Load(config, "./...")
	if err != nil {
		return a, err
	}
	var public []string
	for _, p := range all {
		if p.Module != nil && p.Name != "main" && !notForUsers.MatchString(strings.TrimPrefix(p.PkgPath, p.Module.Path)) {
			a.module, public = p.Module.Path, append(public, p.PkgPath)
		}
	}
	if len(public) == 0 {
		return a, fmt.Errorf("found no packages in %s", dir)
	}
	config.Mode = packages.NeedName | packages.NeedTypes
	loaded, err := packages.Load(config, public...)
	for _, p := range loaded {
		a.packages[p.PkgPath] = p.Types
		for _, failure := range p.Errors {
			err = errors.Join(err, failure)
		}
	}
	return a, err
}

// exported returns the package-level names in order.
func (a api) exported() (objects []types.Object) {
	for _, path := range slices.Sorted(maps.Keys(a.packages)) {
		scope := a.packages[path].Scope()
		for _, name := range scope.Names() {
			if object := scope.Lookup(name); object.Exported() {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

// counterpart returns what has the same import path and name as another version's object, or nil.
func (a api) counterpart(object types.Object) types.Object {
	if p := a.packages[object.Pkg().Path()]; p != nil {
		return p.Scope().Lookup(object.Name())
	}
	return nil
}

func apiBreaks(release, checkout string, manual, changelog mentions) ([]string, error) {
	old, err := loadAPI(release)
	if err != nil {
		return nil, err
	}
	now, err := loadAPI(checkout)
	if err != nil {
		return nil, err
	}
	entries := compare(old, now)
	shown := shownEntries(entries, manual.selectors)
	if len(shown) == 0 {
		return nil, errors.New("the release's manual shows none of its API")
	}
	var breaks []string
	for _, e := range entries {
		if e.problem != "" && shown[e] && !slices.ContainsFunc(changelog.selectors, e.isCalled) {
			breaks = append(breaks, e.names[0]+": "+e.problem)
		}
	}
	slices.Sort(breaks)
	return breaks, nil
}

// shownEntries returns the entries that the selectors may mean. A page does not give the type
// of x in x.Len, so that shows every field and method called Len.
func shownEntries(entries []*entry, selectors []string) map[*entry]bool {
	shown := map[*entry]bool{}
	show := func(selector string, onlyMembers bool) (found bool) {
		for _, e := range entries {
			if (e.isMember || !onlyMembers) && e.isCalled(selector) {
				shown[e], found = true, true
				for _, used := range e.uses {
					shown[used.shape] = true
				}
			}
		}
		return found
	}
	for _, selector := range slices.Compact(slices.Sorted(slices.Values(selectors))) {
		parts := strings.Split(selector, ".")
		for last := range parts {
			// The longest qualifier that names something decides.
			for first := 0; first <= last; first++ {
				if show(strings.Join(parts[first:last+1], "."), first == last && last > 0) {
					break
				}
			}
		}
	}
	return shown
}
