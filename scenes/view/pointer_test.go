package view

import (
	"math"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"github.com/hud-asteroids/engine/search"
)

func fingers(at ...Point) Reading {
	r := Reading{Fingers: map[int]Point{}}
	for id, p := range at {
		r.Fingers[id] = p
	}
	return r
}

func TestWhatCountsAsATapAndAsAClick(t *testing.T) {
	button, on, off, far := Rect{W: 50, H: 50}, Pt(20, 20), Pt(100, 100), Pt(200, 100)
	for name, test := range map[string]struct {
		frames       []Reading
		taps, clicks int
	}{
		"mouse on the map":          {[]Reading{{Cursor: off, Left: true}, {Cursor: off}}, 1, 0},
		"an unsteady finger":        {[]Reading{fingers(off), fingers(off.Add(Pt(4, 4))), {}}, 1, 0},
		"a drag there and back":     {[]Reading{fingers(off), fingers(far), fingers(off), {}}, 0, 0},
		"a pinch":                   {[]Reading{fingers(off), fingers(off, far), fingers(off), {}}, 0, 0},
		"two taps with no gap":      {[]Reading{fingers(off), {Fingers: map[int]Point{1: far}}, {}}, 2, 0},
		"mouse on the button":       {[]Reading{{Cursor: on, Left: true}, {Cursor: on}}, 0, 1},
		"a slide off the button":    {[]Reading{fingers(on), fingers(off), {}}, 0, 0},
		"a slide on to the button":  {[]Reading{fingers(off), fingers(on), {}}, 0, 0},
		"a tap with a button held":  {[]Reading{fingers(on), fingers(on, off), fingers(on), {}}, 1, 1},
		"a click during a map drag": {[]Reading{fingers(off), fingers(far, on), fingers(far), {}}, 0, 1},
	} {
		var p Pointer
		var taps, clicks int
		for _, r := range test.frames {
			p.Feed(r)
			if p.Clicked(button) {
				clicks++
			}
			if _, ok := p.Tap(); ok {
				taps++
			}
		}
		if taps != test.taps || clicks != test.clicks {
			t.Errorf("%s: %d taps and %d clicks, want %d and %d", name, taps, clicks, test.taps, test.clicks)
		}
	}
}

func TestTheRestOfADoubleClickStaysWithItsControl(t *testing.T) {
	const quick, slow = 100 * time.Millisecond, time.Second
	type counts struct{ clicks, once, under, taps int }
	button, under, first := Rect{W: 100, H: 100}, Rect{W: 100, H: 90}, Pt(50, 50)
	for name, test := range map[string]struct {
		closes, covers bool // it goes at its first click; another button is under it
		pause          time.Duration
		shift          float64
		presses        int
		want           counts
	}{
		"it stays":                   {false, false, quick, 3, 9, counts{9, 1, 0, 0}},
		"it stays, slowly":           {false, false, slow, 3, 2, counts{2, 2, 0, 0}},
		"over the map":               {true, false, quick, 3, 3, counts{1, 1, 0, 0}},
		"over a button":              {true, true, quick, 3, 2, counts{1, 1, 0, 0}},
		"over the map, slowly":       {true, false, slow, 3, 2, counts{1, 1, 0, 1}},
		"over a button, slowly":      {true, true, slow, 3, 2, counts{1, 1, 1, 0}},
		"and then somewhere else":    {true, false, quick, 30, 2, counts{1, 1, 0, 1}},
		"clicking on and on gets by": {true, false, quick, 3, 8, counts{1, 1, 0, 4}},
	} {
		for _, finger := range []bool{false, true} {
			var p Pointer
			var got counts
			count := func(n *int, happened bool) {
				if happened {
					*n++
				}
			}
			now, at := time.Unix(1, 0), first
			for range test.presses {
				down := Reading{Cursor: at, Left: true}
				if finger {
					down = fingers(at)
				}
				for _, r := range []Reading{down, {Cursor: at}, {Cursor: at}} {
					r.Time = now
					if p.Feed(r); !test.closes || got.clicks == 0 {
						count(&got.once, p.ClickedOnce(button))
						count(&got.clicks, p.Clicked(button))
					}
					count(&got.under, test.covers && p.Clicked(under))
					_, tapped := p.Tap()
					count(&got.taps, tapped)
				}
				now, at = now.Add(test.pause), first.Add(Pt(test.shift, 0))
			}
			if got != test.want {
				t.Errorf("%s, finger %v: got %+v, want %+v", name, finger, got, test.want)
			}
		}
	}
}

func TestAQuickPressBesideAControlThatStaysIsNoDoubleClick(t *testing.T) {
	areas := map[string]Rect{"fire": {W: 50, H: 50}, "bomb": {X: 50, W: 50, H: 50}, "panel": {W: 150, H: 50}, "dialog": {W: 40, H: 40}}
	for _, test := range []struct {
		first, second Point
		pause         time.Duration
		want          string
	}{
		{Pt(47, 20), Pt(53, 20), 0, "fire bomb "},
		{Pt(20, 47), Pt(20, 53), 0, "fire map "},
		{Pt(103, 20), Pt(97, 20), 0, "panel bomb "},
		{Pt(20, 20), Pt(23, 20), 0, "fire "}, // not the dialog that has opened on top
		{Pt(20, 20), Pt(23, 20), -time.Second, "fire dialog "},
	} {
		var p Pointer
		got, now, shown := "", time.Unix(9, 0), []string{"fire", "bomb", "panel"}
		for _, at := range []Point{test.first, test.second} {
			for _, r := range []Reading{fingers(at), {}, {}} {
				r.Time = now
				p.Feed(r)
				for _, name := range shown {
					if p.ClickedOnce(areas[name]) {
						got += name + " "
					}
				}
				if _, tapped := p.Tap(); tapped {
					got += "map "
				}
			}
			now, shown = now.Add(test.pause), append([]string{"dialog"}, shown...)
		}
		if got != test.want {
			t.Errorf("%v and then %v: got %q, want %q", test.first, test.second, got, test.want)
		}
	}
}

func TestAMouseMustStayNearerThanAFingerToDoubleClick(t *testing.T) {
	for _, finger := range []bool{false, true} {
		var p Pointer
		var counted bool
		for _, at := range []Point{Pt(20, 20), Pt(35, 20)} {
			down := Reading{Cursor: at, Left: true}
			if finger {
				down = fingers(at)
			}
			for _, r := range []Reading{down, {Cursor: at}} {
				r.Time = time.Unix(1, 0)
				p.Feed(r)
				counted = p.ClickedOnce(Rect{W: 50, H: 50})
			}
		}
		if counted == finger {
			t.Errorf("finger %v: the second press counted: %v", finger, counted)
		}
	}
}

func TestARightClickIsNoRightDrag(t *testing.T) {
	var p Pointer
	var clicks []Point
	here, there := Pt(20, 20), Pt(90, 20)
	for _, r := range []Reading{
		{Cursor: here, Pan: true}, {Cursor: there, Pan: true}, {Cursor: here}, {Cursor: here, Left: true}, {Cursor: here},
		{Cursor: there, Pan: true}, {Cursor: there, Pan: true}, {Cursor: there.Add(Pt(3, 3))}, {Cursor: there},
	} {
		p.Feed(r)
		if at, ok := p.RightClick(); ok {
			clicks = append(clicks, at)
		}
	}
	if len(clicks) != 1 || clicks[0] != there {
		t.Errorf("clicks at %v", clicks)
	}
}

func TestAControlIgnoresAPressThatWasThereBeforeIt(t *testing.T) {
	var p Pointer
	p.Feed(fingers(Pt(5, 5)))
	if p.Feed(Reading{}); p.Clicked(Rect{W: 9, H: 9}) {
		t.Error("it was clicked")
	}
}

func TestThePointerFollowsTheDeviceInUse(t *testing.T) {
	var p Pointer
	p.Feed(fingers(Pt(5, 5)))
	p.Feed(Reading{})
	if p.Feed(Reading{Cursor: Pt(1, 1)}); !p.Touch || p.At != Pt(5, 5) {
		t.Errorf("after a tap: %+v", p)
	}
	if p.Feed(Reading{Cursor: Pt(2, 2), Left: true}); p.Touch || p.At != Pt(2, 2) {
		t.Errorf("after a click: %+v", p)
	}
}

func TestAPinchKeepsTheMapUnderBothFingers(t *testing.T) {
	for _, topology := range []search.Topology{search.Bounded, search.Torus} {
		var p Pointer
		c, a, b := arcade(topology), Pt(400, 300), Pt(500, 300)
		wantA, wantB := c.ToCell(a), c.ToCell(b)
		for range 10 {
			a, b = a.Add(Pt(-3, 2)), b.Add(Pt(17, 2))
			if p.Feed(fingers(a, b)); p.contacts[0].Began {
				wantA, wantB = c.ToCell(a), c.ToCell(b)
			}
			c.Steer(&p, false)
		}
		if !near(c.ToCell(a), wantA) || !near(c.ToCell(b), wantB) {
			t.Errorf("%v: the fingers are on %v and %v, want %v and %v", topology, c.ToCell(a), c.ToCell(b), wantA, wantB)
		}
	}
}

func TestWhichDragsPan(t *testing.T) {
	from, to := Pt(400, 300), Pt(430, 300)
	for name, test := range map[string]struct {
		frames   []Reading
		dragPans bool
		want     float64
	}{
		"one finger":              {[]Reading{fingers(from), fingers(to)}, true, 30},
		"one finger that paints":  {[]Reading{fingers(from), fingers(to)}, false, 0},
		"the right button":        {[]Reading{{Cursor: from, Pan: true}, {Cursor: to}}, false, 30},
		"the right, from outside": {[]Reading{{Cursor: Pt(-5, 0), Pan: true}, {Cursor: to}}, false, 0},
	} {
		var p Pointer
		c := arcade(search.Bounded)
		c.SetZoom(50)
		before := c.ToPixel(Point{})
		for _, r := range test.frames {
			p.Feed(r)
			c.Steer(&p, test.dragPans)
		}
		if got := c.ToPixel(Point{}).Sub(before); !near(got, Pt(test.want, 0)) {
			t.Errorf("%s moved the map by %v, want %v", name, got, test.want)
		}
	}
}

func TestZoomingInNeverSlidesAMapOfAnyShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, "number")) }
		var c Camera
		c.SetMap(int(number(20, 2000)), int(number(20, 2000)), search.Bounded)
		viewport := Rect{number(0, 99), number(0, 99), number(100, 1500), number(100, 900)}
		c.SetViewport(viewport)
		fitted := c.Frame()
		cursor := Pt(fitted.X+fitted.W*number(0, 100)/100, fitted.Y+fitted.H*number(0, 100)/100)
		want := c.ToCell(cursor)
		var p Pointer
		turn := func(notches float64) {
			p.Feed(Reading{Cursor: cursor, Wheel: notches})
			c.Steer(&p, false)
			c.SetViewport(viewport)
		}
		for range 12 {
			if turn(number(1, 20) / 10); !near(c.ToCell(cursor), want) {
				t.Fatalf("%v is under the cursor, want %v", c.ToCell(cursor), want)
			}
		}
		for range 30 {
			turn(-1)
		}
		if got := c.Frame(); !near(got.Center(), fitted.Center()) || math.Abs(got.W-fitted.W) > 1e-6 {
			t.Fatalf("zoomed out to %v, want %v", got, fitted)
		}
	})
}

func TestLettersFollowTheLayout(t *testing.T) {
	for _, test := range []struct {
		place ebiten.Key
		name  string
		want  ebiten.Key
	}{
		{ebiten.KeyW, "z", ebiten.KeyZ}, {ebiten.KeySemicolon, "M", ebiten.KeyM}, {ebiten.KeyM, ",", ebiten.KeyComma},
		{ebiten.KeyDigit6, "-", ebiten.KeyDigit6}, {ebiten.KeyD, "в", ebiten.KeyD}, {ebiten.KeyE, ".", ebiten.KeyPeriod},
		{ebiten.KeyArrowUp, "ArrowUp", ebiten.KeyArrowUp}, {ebiten.KeyQ, "", ebiten.KeyQ},
	} {
		if got := markedKey(test.place, test.name); got != test.want {
			t.Errorf("%q at %v is %v, want %v", test.name, test.place, got, test.want)
		}
	}
}

func TestAnAdaptiveScreenStaysReadable(t *testing.T) {
	for _, test := range []struct {
		width, height, density float64
		adaptive, fingers      bool
		want                   Rect
		compact                bool
	}{
		{390, 844, 3, true, true, Rect{W: 390, H: 844}, true},
		{844, 390, 1, true, false, Rect{W: 844, H: 390}, true},
		{640, 320, 2, true, true, Rect{W: 720, H: 360}, true},
		{1280, 800, 2, true, true, Rect{W: 1024, H: 640}, true},
		{1920, 1200, 1, true, false, Rect{W: 1280, H: 800}, false},
		{640, 360, 1, false, true, Rect{W: 1280, H: 720}, false},
	} {
		s := Screen{Adaptive: test.adaptive}
		s.fit(test.width, test.height, test.density, test.fingers)
		if !near(s.Bounds.Center(), test.want.Center()) || s.Compact != test.compact {
			t.Errorf("%+v: got %+v", test, s)
		}
	}
}

func TestTheOverlaysLegendIsBesideTheMapAndTakesItsPresses(t *testing.T) {
	for _, size := range [][2]int{{1280, 720}, {390, 844}, {844, 390}} {
		e, _ := walker("...", "...", "...")
		g := &Game{Engine: e, Overlay: Overlay{On: true}}
		g.Draw(ebiten.NewImage(g.Layout(size[0], size[1])))
		frame, steps := g.Camera.Frame(), false
		for _, target := range g.Overlay.targets {
			if target.key == noKey {
				continue
			}
			if target.area.Y < frame.Y+frame.H {
				t.Errorf("%v: %v is on the map", size, target)
			}
			if target.key != ebiten.KeyPeriod {
				continue
			}
			for _, r := range []Reading{{Cursor: target.area.Center(), Left: true}, {Cursor: target.area.Center()}} {
				g.Pointer.Feed(r)
				g.Overlay.Claim(&g.Pointer)
			}
			_, fell := g.Pointer.Tap()
			steps = !fell && g.Overlay.Tick(e) && !g.Overlay.Tick(e)
		}
		if !steps {
			t.Errorf("%v: a click on step did not run just one tick, or fell through", size)
		}
	}
}

func TestAGameIsReadableOnAPhoneUnlessItAsksForAFullHUD(t *testing.T) {
	e, _ := walker("...")
	for full, want := range map[bool]float64{false: 390, true: 1280} {
		g := Game{Engine: e, FullHUD: full}
		if g.Layout(390, 844); math.Abs(g.Screen.Bounds.W-want) > 1e-6 {
			t.Errorf("with FullHUD %v the HUD is %v", full, g.Screen.Bounds)
		}
	}
}

func TestAControlKeepsTheRightButtonFromTheMap(t *testing.T) {
	panel := Rect{100, 100, 50, 50}
	for at, onPanel := range map[Point]bool{panel.Center(): true, Pt(300, 300): false} {
		var p Pointer
		c := arcade(search.Bounded)
		press := func(to Point) (steered bool) {
			for _, r := range []Reading{{Cursor: at, Pan: true}, {Cursor: to}} {
				p.Feed(r)
				p.Claim(panel)
				steered = c.Steer(&p, false)
			}
			return steered
		}
		press(at)
		_, onMap := p.RightClick()
		if _, inPanel := p.RightClickIn(panel); onMap == onPanel || inPanel != onPanel {
			t.Errorf("a click at %v: on the map %v, in the panel %v", at, onMap, inPanel)
		}
		if panned := press(at.Add(Pt(80, 0))); panned == onPanel {
			t.Errorf("a drag from %v panned: %v", at, panned)
		}
	}
}
