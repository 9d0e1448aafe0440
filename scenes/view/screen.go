package view

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	fullWidth, fullHeight = 1280, 720 // the least size of a full HUD
	leastFullScale        = 0.8       // below which its small text cannot be read

	// A compact HUD is as large as the window, for as long as its shorter side is within these.
	leastCompactSide, mostCompactSide = 360, 640
)

// Screen fits a HUD to the window. A full HUD is scaled so that it is at least 1280×720.
type Screen struct {
	// Adaptive asks for a compact HUD on a phone or a tablet, and in a window too small for a full one to be read.
	// A [Game] sets it.
	Adaptive bool

	// Bounds is the whole window in HUD pixels, and Scale the device pixels in one of them.
	Bounds Rect
	Scale  float64
	// Compact says that the HUD may be as small as 360×360, upright or on its side. Text of size 12 can be read on it,
	// and its controls should be [FingerSize].
	Compact bool
}

// Layout takes the window's size, and returns what ebiten.Game's Layout should: one pixel for each of the device's,
// so that nothing is stretched.
func (s *Screen) Layout(width, height float64) (float64, float64) {
	density := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		density = monitor.DeviceScaleFactor()
	}
	return s.fit(width, height, density, madeForFingers())
}

func (s *Screen) fit(width, height, density float64, fingers bool) (float64, float64) {
	width, height = max(1, math.Round(width*density)), max(1, math.Round(height*density))
	s.Scale = min(width/fullWidth, height/fullHeight)
	s.Compact = s.Adaptive && (fingers || s.Scale < leastFullScale*density)
	if s.Compact {
		shorter := min(width, height)
		s.Scale = clamp(density, shorter/mostCompactSide, shorter/leastCompactSide)
	}
	s.Bounds = Rect{W: width / s.Scale, H: height / s.Scale}
	return width, height
}

// Upright reports whether the window is taller than it is wide.
func (s *Screen) Upright() bool { return s.Bounds.H > s.Bounds.W }

// CutTop takes a strip, and a gap after it, off the top of r, and returns the strip.
func (r *Rect) CutTop(height, gap float64) Rect {
	strip := Rect{r.X, r.Y, r.W, height}
	r.Y, r.H = r.Y+height+gap, r.H-height-gap
	return strip
}

// CutBottom is [Rect.CutTop] from below.
func (r *Rect) CutBottom(height, gap float64) Rect {
	r.H -= height + gap
	return Rect{r.X, r.Y + r.H + gap, r.W, height}
}

// CutLeft is [Rect.CutTop] from the left.
func (r *Rect) CutLeft(width, gap float64) Rect {
	strip := Rect{r.X, r.Y, width, r.H}
	r.X, r.W = r.X+width+gap, r.W-width-gap
	return strip
}

// CutRight is [Rect.CutTop] from the right.
func (r *Rect) CutRight(width, gap float64) Rect {
	r.W -= width + gap
	return Rect{r.X + r.W + gap, r.Y, width, r.H}
}

// Tile divides r into equal columns and rows with gaps between them, and returns tile i in reading order.
func (r Rect) Tile(i, columns, rows int, gap float64) Rect {
	w, h := (r.W+gap)/float64(columns), (r.H+gap)/float64(rows)
	return Rect{r.X + float64(i%columns)*w, r.Y + float64(i/columns)*h, w - gap, h - gap}
}
