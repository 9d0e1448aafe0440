package arcade

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryKeyInTheHelpHasACapOfItsOwn(t *testing.T) {
	var all []string
	for _, s := range slices.Concat(keySections, touchSections, []section{{bindings: keyHints}}) {
		for _, b := range s.bindings {
			all = slices.AppendSeq(all, caps(b.keys))
		}
	}
	bad := func(key string) bool { return strings.TrimSpace(key) == "" || key != "," && strings.Contains(key, ",") }
	if slices.ContainsFunc(all, bad) || !slices.Contains(all, ",") {
		t.Errorf("the caps are %q", all)
	}
}
