package level_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/level"
)

// samples returns the editors' own files, which are not part of the project.
func samples(t *testing.T) (fsys fs.FS, names []string) {
	dir := os.Getenv("LEVELS_DIR")
	if dir == "" {
		t.Skip("set LEVELS_DIR to a folder of Tiled and LDtk samples: see docs/contributing.md")
	}
	fsys = os.DirFS(dir)
	err := fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		if slices.Contains([]string{".tmx", ".tmj", ".ldtk", ".ldtkl"}, path.Ext(name)) {
			names = append(names, name)
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("no levels in %s: %v", dir, err)
	}
	return fsys, names
}

func TestEverySampleLoadsOrIsRefusedByName(t *testing.T) {
	fsys, names := samples(t)
	for _, name := range names {
		file, err := level.Read(fsys, name)
		if strings.Contains(name, "staggered") {
			wantError(t, err, "staggered maps are not supported")
			continue
		}
		if err != nil {
			t.Error(err)
			continue
		}
		for _, l := range file.Levels {
			if _, err := l.Grid(); err != nil && !errors.Is(err, level.ErrNoWalls) {
				t.Error(err)
			}
		}
	}
}

func describe(l *level.Level) (lines []string) {
	lines = append(lines, fmt.Sprint(l.Width, l.Height, l.Class, l.Background, describeProperties(l.Properties)))
	for _, layer := range l.Layers {
		lines = append(lines, fmt.Sprint(layer.Name, layer.Kind, layer.Groups, layer.Hidden, layer.Offset, tileRows(layer)))
		for _, o := range layer.Objects {
			lines = append(lines, fmt.Sprintf("%s %s %s %s %.2f %v %s", o.ID, o.Name, o.Class, o.Shape, o.Outline, o.Flip, describeProperties(o.Properties)))
		}
	}
	return lines
}

func describeProperties(p level.Properties) string {
	texts := map[string]string{}
	for name, value := range p {
		texts[name] = value.Text + describeProperties(value.Members)
	}
	return fmt.Sprint(texts)
}

func TestXMLAndJSONTwinsAgree(t *testing.T) {
	fsys, names := samples(t)
	twins := 0
	for _, name := range names {
		stem, isJSON := strings.CutSuffix(name, ".tmj")
		if fromXML, err := level.Read(fsys, stem+".tmx"); isJSON && err == nil {
			fromJSON, err := level.Read(fsys, name)
			if err != nil {
				t.Fatal(err)
			}
			equal(t, name, describe(fromJSON.Levels[0]), describe(fromXML.Levels[0]))
			twins++
		}
	}
	if twins == 0 {
		t.Error("no sample has a twin")
	}
}
