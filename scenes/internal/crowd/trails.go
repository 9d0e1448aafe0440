package crowd

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/view"
)

const (
	// keptPerTick is the share of a trail's light that outlasts a tick.
	keptPerTick = 0.9
	// finest is the most pixels of the picture to a HUD pixel, which bounds the work on a large screen.
	finest = 1.5
	// bloomShrink is how much smaller the blurred copy is, which makes the streams glow.
	bloomShrink = 4
)

// trails is a picture in which every agent is a spark that fades behind it. Any number of agents is one draw call.
type trails struct {
	image  *ebiten.Image
	bloom  *ebiten.Image
	pixels []byte
	size   image.Point
	seen   view.Rect // the cells that it covers
	unit   float64   // its pixels in a cell
	side   int       // of a spark, in its pixels
	time   float64   // in ticks
}

// begin fades the picture, or clears it if the camera has moved.
func (t *trails) begin(c view.Canvas, now float64) {
	_, scale := c.Image()
	t.unit = c.Camera().Zoom() * min(scale, finest)
	t.side = min(max(int(t.unit*0.75), 1), 3)
	seen := c.Bounds()
	// Even sides make the picture a whole number of the words that fade works on.
	size := image.Pt(int(seen.W*t.unit)/2*2+2, int(seen.H*t.unit)/2*2+2)
	switch {
	case size != t.size:
		if t.image != nil {
			t.image.Deallocate()
			t.bloom.Deallocate()
		}
		t.image = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
		t.bloom = ebiten.NewImage(size.X/bloomShrink+1, size.Y/bloomShrink+1)
		t.pixels = make([]byte, 4*size.X*size.Y)
	case seen != t.seen:
		clear(t.pixels)
	case now > t.time:
		fade(t.pixels, math.Pow(keptPerTick, now-t.time))
	}
	t.size, t.seen, t.time = size, seen, now
}

// fade scales every byte by a share up to 1, eight at a time: alternate bytes leave each other room for the product.
func fade(pixels []byte, share float64) {
	const alternate = 0x00ff00ff00ff00ff
	k := uint64(share * 256)
	for ; len(pixels) >= 8; pixels = pixels[8:] {
		if word := binary.LittleEndian.Uint64(pixels); word != 0 {
			binary.LittleEndian.PutUint64(pixels, word&alternate*k>>8&alternate|word>>8&alternate*k&^alternate)
		}
	}
}

func (t *trails) spark(at view.Point, tint color.NRGBA) {
	centring := float64(t.side-1) / 2
	left, top := int((at.X-t.seen.X)*t.unit-centring), int((at.Y-t.seen.Y)*t.unit-centring)
	packed := uint32(tint.R) | uint32(tint.G)<<8 | uint32(tint.B)<<16 | 0xff<<24
	for y := max(top, 0); y < min(top+t.side, t.size.Y); y++ {
		for x := max(left, 0); x < min(left+t.side, t.size.X); x++ {
			binary.LittleEndian.PutUint32(t.pixels[4*(y*t.size.X+x):], packed)
		}
	}
}

func (t *trails) show(c view.Canvas) {
	t.image.WritePixels(t.pixels)
	screen, scale := c.Image()
	camera := c.Camera()
	corner, stretch := camera.ToPixel(view.Pt(t.seen.X, t.seen.Y)).Mul(scale), camera.Zoom()*scale/t.unit
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(stretch, stretch)
	options.GeoM.Translate(math.Round(corner.X), math.Round(corner.Y))
	if scale > finest {
		options.Filter = ebiten.FilterLinear
	}
	screen.DrawImage(t.image, &options)

	shrink := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, Blend: ebiten.BlendCopy}
	shrink.GeoM.Scale(1.0/bloomShrink, 1.0/bloomShrink)
	t.bloom.DrawImage(t.image, &shrink)
	spread := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, Blend: ebiten.BlendLighter}
	spread.GeoM.Scale(bloomShrink, bloomShrink)
	spread.GeoM.Concat(options.GeoM)
	spread.ColorScale.ScaleAlpha(0.5)
	screen.DrawImage(t.bloom, &spread)
}
