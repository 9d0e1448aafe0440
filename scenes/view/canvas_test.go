package view

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/search"
)

// These tests read the batch, since pixels need a display. Package e2e looks at those.

var white = color.NRGBA{255, 255, 255, 255}

func begin(scale float64) (*Surface, Canvas) {
	var s Surface
	return &s, s.Begin(ebiten.NewImage(int(1000*scale), int(600*scale)), scale)
}

// coats counts the triangles of the batch that cover a device pixel.
func (s *Surface) coats(p Point) (n int) {
	corner := func(i int) Point {
		v := s.vertices[s.indices[i]]
		return Pt(float64(v.DstX), float64(v.DstY)).Sub(p)
	}
	cross := func(a, b Point) float64 { return a.X*b.Y - a.Y*b.X }
	for i := 0; i < len(s.indices); i += 3 {
		a, b, c := corner(i), corner(i+1), corner(i+2)
		if x, y, z := cross(a, b), cross(b, c), cross(c, a); min(x, y, z) > 0 || max(x, y, z) < 0 {
			n++
		}
	}
	return n
}

func TestShadersCompile(t *testing.T) {
	for _, source := range [][]byte{shapeSource, cellsSource} {
		if _, err := ebiten.NewShader(source); err != nil {
			t.Error(err)
		}
	}
}

func TestAGlowHasOneCoatAroundAnyJoint(t *testing.T) {
	joint := Pt(500, 300)
	for degrees := -165.0; degrees <= 165; degrees += 15 {
		s, canvas := begin(1)
		canvas.Polyline([]Point{{300, 300}, joint, joint.Add(Polar(200, degrees*math.Pi/180))}, Stroke{Color: white, Glow: 10})
		for angle := 0.1; angle < 2*math.Pi; angle += 0.37 {
			if n := s.coats(joint.Add(Polar(9, angle))); n != 1 {
				t.Fatalf("turn of %v°: %d coats at angle %.2f", degrees, n, angle)
			}
		}
	}
}

func TestShapesFollowTheCameraAndTheScale(t *testing.T) {
	s, hud := begin(2)
	hud.Through(arcade(search.Torus)).Dot(Pt(39.9, 15), 0.5, white)
	if left, right := s.coats(Pt(203, 601)), s.coats(Pt(1795, 601)); left != 1 || right != 1 || len(s.vertices) != 8 {
		t.Errorf("%d coats at the left edge and %d at the right, from %d vertices", left, right, len(s.vertices))
	}
	if want := image.Rect(200, 0, 1800, 1200); s.clip != want {
		t.Errorf("cut off at %v, want %v", s.clip, want)
	}
}

func TestARouteDoesNotCrossTheMapToWrap(t *testing.T) {
	s, hud := begin(1)
	hud.Through(arcade(search.Torus)).Route([]search.Cell{{X: 38, Y: 5}, {X: 39, Y: 5}, {Y: 5}, {X: 1, Y: 5}}, Stroke{Color: white})
	for x, want := range map[float64]int{105: 1, 500: 0, 895: 1} {
		if got := s.coats(Pt(x, 110.3)); got != want {
			t.Errorf("%d coats at x = %v, want %d", got, x, want)
		}
	}
}

func TestDegenerateShapesStayFinite(t *testing.T) {
	s, canvas := begin(1)
	p, stroke := Pt(5, 5), Stroke{Color: white, Glow: 4}
	canvas.Polyline(nil, stroke)
	canvas.Line(p, p, stroke)
	canvas.Polygon([]Point{p, {9, 9}, p}, stroke)
	canvas.Polyline([]Point{p, {9, 9}, p}, stroke)
	canvas.Circle(p, 0, stroke)
	canvas.Route(nil, stroke)
	for _, v := range s.vertices {
		if !(math.Abs(float64(v.DstX+v.DstY)) < 100) {
			t.Fatalf("stray vertex %+v", v)
		}
	}
}

func TestShapesDoNotAllocate(t *testing.T) {
	s, hud := begin(1)
	canvas, stroke := hud.Through(arcade(search.Torus)), Stroke{Color: white, Glow: 4}
	if n := testing.AllocsPerRun(10, func() {
		s.vertices, s.indices = s.vertices[:0], s.indices[:0]
		canvas.Line(Pt(1, 1), Pt(5, 5), stroke)
		canvas.Circle(Pt(0, 0), 3, stroke)
		canvas.Box(Rect{1, 1, 2, 2}, stroke)
		canvas.Dot(Pt(1, 1), 1, white)
		canvas.Glow(Pt(1, 1), 1, white)
		canvas.FillCell(1, 1, white)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestALayerAsksForNoMoreThanIsSeen(t *testing.T) {
	_, hud := begin(1)
	var camera Camera
	camera.SetMap(search.MaxSide, search.MaxSide, search.Torus)
	camera.SetViewport(Rect{W: 200, H: 200})
	layer := Layer{Still: true}
	asked := func() (n int) {
		hud.Through(&camera).Cells(&layer, func(x, y int) color.NRGBA {
			if min(x, y) < 0 || max(x, y) >= search.MaxSide {
				t.Fatalf("asked for (%d, %d)", x, y)
			}
			n++
			return white
		})
		return n
	}
	if n := asked(); n < 200*200 || n > 201*201 {
		t.Errorf("asked for %d cells to fill 200×200 pixels", n)
	}
	camera.SetZoom(20)
	camera.Follow(Point{}, 1)
	first, again := asked(), asked()
	layer.Invalidate()
	if invalid := asked(); first != 100 || again != 0 || invalid != 100 {
		t.Errorf("asked for %d, %d and %d cells, want 100, 0 and 100", first, again, invalid)
	}
}
