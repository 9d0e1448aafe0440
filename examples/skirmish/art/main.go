// Art draws the two sheets that the skirmish's tilesets refer to. Run it with go generate, in the game's folder.
package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
)

func main() {
	if err := errors.Join(save("assets/land.png", land()), save("assets/units.png", units())); err != nil {
		log.Fatal(err)
	}
}

func save(path string, sheet image.Image) error {
	var file bytes.Buffer
	return errors.Join(png.Encode(&file, sheet), os.WriteFile(path, file.Bytes(), 0o644))
}

// ink is a colour, as 0xRRGGBB.
type ink uint32

const outline ink = 0x1d2230

// pen draws in one cell of a sheet.
type pen struct {
	sheet  *image.NRGBA
	cell   image.Rectangle
	origin image.Point
}

func penAt(sheet *image.NRGBA, side, column, row int) pen {
	cell := image.Rect(0, 0, side, side).Add(image.Pt(column, row).Mul(side))
	return pen{sheet, cell, cell.Min}
}

func (p pen) moved(x, y int) pen { return pen{p.sheet, p.cell, p.origin.Add(image.Pt(x, y))} }

func (p pen) wash(x, y int, c ink, opacity uint8) {
	if at := p.origin.Add(image.Pt(x, y)); at.In(p.cell) {
		p.sheet.SetNRGBA(at.X, at.Y, color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), opacity})
	}
}

func (p pen) dot(x, y int, c ink) { p.wash(x, y, c, 255) }

func (p pen) rect(x, y, w, h int, c ink) {
	for i := range w * h {
		p.dot(x+i%w, y+i/w, c)
	}
}

// block is a rect that is lit from the top left.
func (p pen) block(x, y, w, h int, shades [3]ink) {
	p.rect(x, y, w, h, shades[0])
	p.rect(x, y, w-1, h-1, shades[2])
	p.rect(x+1, y+1, w-2, h-2, shades[1])
}

// within calls draw for the pixels of an ellipse round a corner between pixels.
func within(x, y int, rx, ry float64, draw func(x, y int)) {
	for dy := -int(ry) - 1; dy <= int(ry); dy++ {
		for dx := -int(rx) - 1; dx <= int(rx); dx++ {
			if u, v := (float64(dx)+0.5)/rx, (float64(dy)+0.5)/ry; u*u+v*v <= 1 {
				draw(x+dx, y+dy)
			}
		}
	}
}

func (p pen) oval(x, y int, rx, ry float64, c ink) {
	within(x, y, rx, ry, func(x, y int) { p.dot(x, y, c) })
}

// dome is an oval that is lit from the top left.
func (p pen) dome(x, y int, rx, ry float64, shades [3]ink) {
	p.oval(x, y, rx, ry, shades[0])
	within(x, y, rx, ry, func(px, py int) {
		if u, v := float64(px-x+2)/rx, float64(py-y+2)/ry; u*u+v*v < 0.22 {
			p.dot(px, py, shades[2])
		} else if u*u+v*v < 1 {
			p.dot(px, py, shades[1])
		}
	})
}

// outlined draws a line round all that is solid in the cell.
func (p pen) outlined(c ink) {
	solid := func(x, y int) bool { return image.Pt(x, y).In(p.cell) && p.sheet.NRGBAAt(x, y).A == 255 }
	var edge []image.Point
	for y := p.cell.Min.Y; y < p.cell.Max.Y; y++ {
		for x := p.cell.Min.X; x < p.cell.Max.X; x++ {
			if !solid(x, y) && (solid(x-1, y) || solid(x+1, y) || solid(x, y-1) || solid(x, y+1)) {
				edge = append(edge, image.Pt(x, y).Sub(p.origin))
			}
		}
	}
	for _, at := range edge {
		p.dot(at.X, at.Y, c)
	}
}

// noise is a number below n that looks random, and is always the same for a place and a seed.
func noise(x, y, seed, n int) int {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(seed+1)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	return int((h ^ h>>13) >> 8 % uint32(n))
}
