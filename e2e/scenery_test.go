//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// watchScenery shows a level in a game of one's own until a picture of its window is right, and then interrupts it.
func (d *desktop) watchScenery(level string, fault func(window image.Image) string) {
	d.t.Helper()
	program := filepath.Join(binaries, "scenery")
	if out, err := exec.Command("go", "build", "-o", program, "./testdata/scenery").CombinedOutput(); err != nil {
		d.t.Fatalf("%v\n%s", err, out)
	}
	cmd := exec.CommandContext(d.t.Context(), program, "play", "--map", level)
	cmd.Env, cmd.Stderr = d.env, d.t.Output()
	check(d.t, cmd.Start())
	window := strings.Fields(string(d.tool("xdotool", "search", "--sync", "--onlyvisible", "--name", "^game$")))[0]
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		shot, err := png.Decode(bytes.NewReader(d.tool("import", "-window", window, "png24:-")))
		check(d.t, err)
		if problem := fault(shot); problem == "" {
			break
		} else if time.Now().After(deadline) {
			d.t.Fatal(problem)
		}
	}
	check(d.t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		d.t.Errorf("Ctrl-C gave %v", err)
	}
}

func sameColor(a, b color.Color) bool {
	return alike(color.NRGBAModel.Convert(a).(color.NRGBA), color.NRGBAModel.Convert(b).(color.NRGBA), 3)
}

func TestSceneryFlipsShiftsFadesAndAnimates(t *testing.T) {
	red, green, blue, black := color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.NRGBA{B: 255, A: 255}, color.NRGBA{A: 255}
	sheet := image.NewNRGBA(image.Rect(0, 0, 6, 2)) // a tile with a red top right corner, a green one and a blue one
	sheet.Set(1, 0, red)
	for i := range 8 {
		sheet.Set(2+i%4, i/4, []color.Color{green, blue}[i%4/2])
	}
	var file bytes.Buffer
	check(t, png.Encode(&file, sheet))
	d := newDesktop(t)
	d.write("sheet.png", file.String())
	d.write("a.tmx", `<map width="60" height="60" tilewidth="2" tileheight="2"><tileset firstgid="1" tilewidth="2" tileheight="2">
		<image source="sheet.png"/><tile id="1"><animation><frame tileid="1" duration="300"/><frame tileid="2" duration="9999999"/></animation></tile></tileset>
		<layer name="walls" width="5" height="1"><data encoding="csv">1,2147483649,1073741825,2684354561,2</data></layer>
		<layer width="1" height="1" offsety="3" opacity="0.5"><data encoding="csv">3</data></layer>
		<layer width="1" height="1" visible="0"><data encoding="csv">3</data></layer></map>`)
	d.watchScenery(d.path("a.tmx"), func(window image.Image) string {
		for half, want := range map[image.Point]color.NRGBA{ // in halves of a cell
			{0, 0}: black, {1, 0}: red, {2, 0}: red, {3, 0}: black, {5, 0}: black, {5, 1}: red, {6, 1}: black, {7, 1}: red,
			{8, 0}: blue, {0, 2}: black, {0, 3}: {B: 128, A: 255}, {0, 4}: {B: 128, A: 255},
		} {
			if got := window.At(16*half.X+8, 16*half.Y+8); !sameColor(got, want) {
				return fmt.Sprintf("%v is %v, want %v", half, got, want)
			}
		}
		return ""
	})
}

func TestSceneryLooksAsTiledDrawsIt(t *testing.T) {
	dir := filepath.Join(os.Getenv("LEVELS_DIR"), "tiled")
	file, err := os.ReadFile(filepath.Join(dir, "preview-orthogonal-outside.png"))
	if err != nil {
		t.Skip("LEVELS_DIR has no tiled/preview-orthogonal-outside.png, which tmxrasterizer makes of that map's tile layers")
	}
	preview, err := png.Decode(bytes.NewReader(file))
	check(t, err)
	newDesktop(t).watchScenery(filepath.Join(dir, "tiled-examples", "orthogonal-outside.tmx"), func(window image.Image) string {
		for i := range 1280 * 720 {
			if x, y := i%1280, i/1280; !sameColor(window.At(x, y), preview.At(x/2, y/2)) {
				return fmt.Sprintf("pixel %d,%d is %v, want %v", x, y, window.At(x, y), preview.At(x/2, y/2))
			}
		}
		return ""
	})
}
