// Package layout holds the test of which package may import which.
package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module  = "github.com/hud-asteroids/engine/"
	donburi = "github.com/yohamta/donburi"
	ebiten  = "github.com/hajimehoshi/ebiten"
)

// layers runs from the top down. A package may import its own layer, those
// below, and internal, except for what its layer bans.
var layers = []struct {
	folder string
	banned []string
}{
	{"cmd", nil},
	{"app", nil},
	{"scenes", nil},
	{"scenes/view", []string{module + "systems/asteroids", module + "systems/swarm"}},
	{"systems/swarm", []string{ebiten, module + "internal"}},
	{"systems/asteroids", []string{ebiten, module + "internal"}},
	{"systems/internal/arena", []string{ebiten, module + "internal"}}, // shared by the demos
	{"systems", []string{ebiten}},
	{"systems/internal/savefile", []string{ebiten}},
	{"systems/internal/vision", []string{ebiten}},
	{"systems/internal/blast", []string{ebiten}},
	{"systems/internal/contact", []string{ebiten}},
	{"systems/internal/crowd", []string{ebiten}},
	{"systems/internal/traffic", []string{ebiten}},
	{"systems/internal/orders", []string{ebiten}},
	{"systems/internal/nav", []string{ebiten}},
	{"systems/internal/occupancy", []string{ebiten}},
	{"systems/internal/route", []string{ebiten}},
	{"systems/internal/parallel", []string{ebiten}},
	{"systems/internal/step", []string{ebiten}},
	{"systems/internal/geom", []string{ebiten}},
	{"systems/internal/store", []string{ebiten}},
	{"systems/internal/state", []string{ebiten}},
	{"level", []string{ebiten, donburi, module + "components"}},
	{"components", []string{ebiten}},
	{"search/mapfile", []string{ebiten, donburi}},
	{"search", nil}, // see mayImport
	{"search/internal/region", nil},
	{"search/internal/portal", nil},
	{"search/internal/sight", nil},
	{"search/internal/field", nil},
	{"search/internal/jps", nil},
	{"search/internal/astar", nil},
	{"search/internal/wave", nil},
	{"search/internal/landmark", nil},
	{"search/internal/queue", nil},
	{"search/internal/query", nil},
	{"search/internal/grid", nil},
	{"search/internal/layout", nil},
	{"search/internal/hot", nil},
}

func within(name, folder string) bool {
	return name == folder || strings.HasPrefix(name, folder+"/")
}

// layerOf returns the layer of the deepest folder that holds a package, or -1.
func layerOf(pkg string) int {
	found := -1
	for i, layer := range layers {
		if within(pkg, layer.folder) && (found < 0 || len(layer.folder) > len(layers[found].folder)) {
			found = i
		}
	}
	return found
}

func mayImport(pkg, imported string) bool {
	from := layerOf(pkg)
	if from < 0 {
		return !within(pkg, "examples") || !within(imported, module+"internal")
	}
	if slices.ContainsFunc(layers[from].banned, func(banned string) bool { return within(imported, banned) }) {
		return false
	}
	if ours, ok := strings.CutPrefix(imported, module); ok {
		// Only the engine itself may use its private parts.
		if within(ours, "systems/internal") && layerOf(ours) >= layerOf("systems") {
			return from >= layerOf("systems") && layerOf(ours) >= from
		}
		// Only search may use its kernels, and a new one needs its place among the layers.
		if within(ours, "search/internal") {
			return from >= layerOf("search") && layerOf(ours) > from
		}
		return within(ours, "internal") || layerOf(ours) >= from
	}
	host, _, _ := strings.Cut(imported, "/")
	return from < layerOf("search") || !strings.Contains(host, ".") || imported == "golang.org/x/sys/cpu"
}

func TestImportsPointDown(t *testing.T) {
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		source, err := parser.ParseFile(token.NewFileSet(), "../../"+file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range source.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !mayImport(path.Dir(file), imported) {
				t.Errorf("%s may not import %s: see docs/contributing.md", file, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheRuleRefuses(t *testing.T) {
	for pkg, imported := range map[string]string{
		"search":                 "golang.org/x/text/transform",
		"search/internal/wave":   "golang.org/x/text/transform",
		"search/internal/grid":   module + "search/internal/astar",
		"search/internal/jps":    module + "search",
		"level":                  module + "search/internal/grid",
		"search/mapfile":         module + "components",
		"systems":                ebiten + "/v2",
		"systems/asteroids":      module + "internal/pool",
		"systems/swarm":          module + "systems/internal/pool",
		"app":                    module + "systems/internal/nav",
		"systems/internal/nav":   module + "systems/internal/traffic",
		"systems/internal/blast": module + "systems",
		"scenes/view":            module + "systems/swarm",
		"scenes/lab":             module + "app",
		"examples/mines":         module + "internal/pool",
	} {
		if mayImport(pkg, imported) {
			t.Errorf("%s may import %s", pkg, imported)
		}
	}
}
