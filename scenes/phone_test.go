package scenes

import (
	"io"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/internal/screen"
	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/view"
)

// phone runs the screens with no window, for fingers alone.
type phone struct {
	*screen.Host
	t       *testing.T
	surface view.Surface
	image   *ebiten.Image
	now     time.Time
}

func newPhone(t *testing.T, width, height float64) *phone {
	p := &phone{Host: screen.NewHost(&store.Store{}, io.Discard), t: t}
	w, h := p.Layout(width, height)
	first, err := firstScreen(p.Host, Options{Agents: 10})
	if err != nil {
		t.Fatal(err)
	}
	p.image = ebiten.NewImage(int(w), int(h))
	p.Show(first)
	p.tapAt(view.Point{})
	return p
}

func (p *phone) frame(fingers ...view.Point) {
	p.Input.SimulateFingers(time.Millisecond, fingers...)
	p.run()
}

func (p *phone) run() {
	p.Update(time.Millisecond, 1)
	p.Draw(p.surface.Begin(p.image, p.Scale), 0)
	p.surface.End()
}

func (p *phone) tapAt(at view.Point) {
	p.frame(at)
	p.frame()
	p.frame()
}

func (p *phone) tap(label string) {
	p.t.Helper()
	area, ok := p.UI.Controls()[label]
	if !ok {
		p.t.Fatalf("%v: no %q among %q", p.Bounds, label, slices.Sorted(maps.Keys(p.UI.Controls())))
	}
	p.tapAt(area.Center())
}

func TestEveryControlOnAPhoneIsInViewAndFitsAFinger(t *testing.T) {
	tour := []string{
		"HIGH SCORES", "Close", "PLAY", "AUTO", "Pause", "DEBUG OVERLAY", "Pause", "RESTART", "CANCEL", "TITLE",
		"PLAY", "Pause", "TITLE", "PLAY", "Pause", "TITLE", "PLAY", "Pause", "TITLE", "PLAY", "Pause", "TITLE",
		"SAVED GAMES", "MORE", "5. DEEP SPACE  0", "DELETE", "DELETE IT", "BACK",
		"SWARM", "Fog", "Overlay", "Back",
		"SEARCH LAB", "Rules", "Map", "Paint", "Search", "Side by side", "Search", "Side 1", "Back", "HELP",
	}
	for _, size := range []view.Point{{X: 390, Y: 844}, {X: 844, Y: 390}, {X: 360, Y: 600}, {X: 667, Y: 330}} {
		p := newPhone(t, size.X, size.Y)
		for _, label := range tour {
			p.tap(label)
			controls := p.UI.Controls()
			for name, area := range controls {
				area = area.Inset(0.01)
				corner := view.Pt(area.X+area.W, area.Y+area.H)
				if min(area.W, area.H) < view.FingerSize-1 || area.X < 0 || area.Y < 0 || !p.Bounds.Contains(corner) {
					t.Errorf("%v, after %s: %s is at %v", size, label, name, area)
				}
				for other, under := range controls {
					if other != name && area.X < under.X+under.W && under.X < corner.X && area.Y < under.Y+under.H && under.Y < corner.Y {
						t.Errorf("%v, after %s: %s overlaps %s", size, label, name, other)
					}
				}
			}
		}
	}
}

// tapQuickly taps a control some times within an instant, a second after whatever came before.
func (p *phone) tapQuickly(label string, times int) {
	at := p.UI.Controls()[label].Center()
	p.now = p.now.Add(time.Second)
	for range times {
		for _, fingers := range []map[int]view.Point{{0: at}, nil, nil} {
			p.Input.Feed(view.Reading{Fingers: fingers, Time: p.now})
			p.run()
		}
	}
}

func TestADoubleTapGoesNoFartherThanOne(t *testing.T) {
	tour := []string{
		"HIGH SCORES", "Close", "PLAY", "Pause", "RESUME", "Pause", "RESTART", "CANCEL", "TITLE",
		"SAVED GAMES", "1. DEEP SPACE  0", "DELETE", "CANCEL", "BACK", "BACK", "SEARCH LAB", "Back",
	}
	for _, size := range []view.Point{{X: 390, Y: 844}, {X: 844, Y: 390}} {
		single, double := newPhone(t, size.X, size.Y), newPhone(t, size.X, size.Y)
		for _, label := range tour {
			if _, shown := single.UI.Controls()[label]; !shown {
				t.Fatalf("%v: no %q", size, label)
			}
			single.tapQuickly(label, 1)
			double.tapQuickly(label, 2)
			if want, got := single.UI.Controls(), double.UI.Controls(); !maps.Equal(got, want) {
				t.Fatalf("%v: two taps on %s show %v, and one shows %v", size, label, got, want)
			}
		}
	}
}

func TestTheLabIsKeptWhileTheUserIsElsewhere(t *testing.T) {
	p := newPhone(t, 390, 844)
	p.tap("SEARCH LAB")
	left := p.Current()
	p.tap("Back")
	if p.tap("SEARCH LAB"); p.Current() != left {
		t.Error("it is another lab")
	}
}
