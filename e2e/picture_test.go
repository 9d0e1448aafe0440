//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/scenes/view"
)

// picture is a screenshot of the window. Its methods take HUD pixels.
type picture struct {
	image.Image
	scale float64
}

func (g *game) screenshot() picture {
	g.t.Helper()
	g.settle()
	data := g.tool("import", "-silent", "-window", g.window, "-quality", 10, "png24:-")
	g.shots++
	keep(g.t, fmt.Sprint(g.shots), data)
	img, err := png.Decode(bytes.NewReader(data))
	check(g.t, err)
	return picture{img, g.report().Scale}
}

// keep saves a screenshot if E2E_SHOTS names a folder.
func keep(t *testing.T, suffix string, data []byte) {
	t.Helper()
	if folder := os.Getenv("E2E_SHOTS"); folder != "" {
		check(t, os.WriteFile(filepath.Join(folder, strings.ReplaceAll(t.Name(), "/", "-")+"-"+suffix+".png"), data, 0o600))
	}
}

func (p picture) pixel(x, y int) color.NRGBA {
	return color.NRGBAModel.Convert(p.At(x, y)).(color.NRGBA)
}

func (p picture) at(point view.Point) color.NRGBA {
	return p.pixel(int(point.X*p.scale), int(point.Y*p.scale))
}

// whole is the area of the picture.
func (p picture) whole() view.Rect {
	return view.Rect{W: float64(p.Bounds().Dx()) / p.scale, H: float64(p.Bounds().Dy()) / p.scale}
}

// share returns the share of an area's pixels that pass a test.
func (p picture) share(area view.Rect, passes func(x, y int) bool) float64 {
	var passed, all float64
	for y := int(area.Y * p.scale); y < int((area.Y+area.H)*p.scale); y++ {
		for x := int(area.X * p.scale); x < int((area.X+area.W)*p.scale); x++ {
			all++
			if passes(x, y) {
				passed++
			}
		}
	}
	return passed / all
}

// changed returns the share of an area that looks different in another picture.
func (p picture) changed(other picture, area view.Rect) float64 {
	return p.share(area, func(x, y int) bool { return !alike(p.pixel(x, y), other.pixel(x, y), 8) })
}

// alike reports whether two colours differ by no more than a tolerance in each channel.
func alike(a, b color.NRGBA, tolerance int) bool {
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B)) <= tolerance
}

// isGreen reports whether a colour is the bright green of a route.
func isGreen(c color.NRGBA) bool { return c.G > 220 && c.R < 160 && c.B < 190 }
