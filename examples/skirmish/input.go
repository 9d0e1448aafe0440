package main

import (
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/saves"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// screen is the game in a window. Nothing in it decides the match.
type screen struct {
	*view.Game
	level    string
	sheet    sheet
	scenery  *view.Scenery
	minimap  view.Camera
	buttons  []button
	selected []donburi.Entity
	sent     []donburi.Entity // to attack, until they have their routes
	box      view.Rect        // being dragged, in cells
	focused  bool
	note     string
	frames   int
	noteEnds int
	restart  func() error
	question *question
	store    *saves.Store // nil until it is first needed
	saved    saved
	left     leftMatch
}

func openWindow(w *view.Game, start app.Start) error {
	_, err := resumedScreen(w, start)
	return err
}

func resumedScreen(w *view.Game, start app.Start) (*screen, error) {
	s, err := newScreen(w, start)
	if err != nil {
		return nil, err
	}
	if err := s.resume(start.Config.Seed); err != nil {
		s.say(err.Error())
	}
	return s, nil
}

func newScreen(w *view.Game, start app.Start) (*screen, error) {
	scenery, err := view.NewScenery(start.Level)
	if err != nil {
		return nil, err
	}
	s := &screen{Game: w, level: start.Level.Name, scenery: scenery}
	s.buttons = s.newButtons()
	s.restart = func() error {
		s.Engine.Reset(nil, s.Engine.Rand().Uint64())
		s.selected, s.sent, s.saved, s.frames, s.note, s.Paused = nil, nil, saved{}, 0, "", true
		return deploy(s.Engine, start.Level)
	}
	below, bridges := scenery.Split("Bridges")
	w.Renderers = []view.Renderer{
		drawBackdrop, below, s.sprites(sea, s.body), s.sprites(sea, s.top), bridges, s.drawOrders,
		s.sprites(land|air, s.shadow), s.sprites(land, s.body), s.sprites(land, s.top), s.sprites(air, s.body), s.sprites(air, s.top),
		s.drawEffects, s.drawHUD,
	}
	w.Input, w.Paused = s.input, true
	w.Viewport = func(screen view.Screen) view.Rect { return layOut(screen).field }
	s.minimap.SetMap(start.Level.Width, start.Level.Height, w.Engine.Map().Topology())
	return s, s.sheet.load()
}

func (s *screen) input() error {
	if s.frames++; s.frames == 1 && s.Screen.Compact {
		s.Camera.SetZoom(24)
		s.Camera.Follow(view.PointOf(matchOf(s.Engine).armies[blue].home).Add(view.Pt(6, 0)), 1)
	}
	s.Paused = s.Paused || s.focused && !ebiten.IsFocused()
	s.focused = ebiten.IsFocused()
	s.selected = slices.DeleteFunc(s.selected, func(entity donburi.Entity) bool { return !s.Engine.Alive(entity) })
	if m := matchOf(s.Engine); m.next == waveTicks && m.waves > 0 && m.winner == nobody && !s.Paused {
		s.say(map[bool]string{false: "red is going for a flag", true: "red is coming for your base"}[m.storming()])
	}
	l, p := layOut(s.Screen), &s.Pointer
	if asked := s.question; asked != nil {
		for i, b := range asked.answers {
			if s.question == asked {
				s.watch(b, l.answer(i))
			}
		}
		p.Claim(s.Screen.Bounds)
		return nil
	}
	for i, b := range s.buttons {
		if s.watch(b, l.button(i)); s.question != nil {
			return nil
		}
	}
	p.Claim(l.status)
	p.Claim(l.panel)
	if s.minimap.SetViewport(l.minimap); s.zoomedIn() {
		if press, ok := p.Claim(l.minimap); ok {
			s.Camera.Follow(s.minimap.ToCell(press.At), 1)
		}
		if at, clicked := p.RightClickIn(l.minimap); clicked {
			s.sendTo(&s.minimap, at)
		}
	}
	for i, key := range []ebiten.Key{ebiten.KeyArrowLeft, ebiten.KeyArrowUp, ebiten.KeyArrowRight, ebiten.KeyArrowDown} {
		if ebiten.IsKeyPressed(key) {
			s.Camera.Pan(view.Polar(12, float64(i)*math.Pi/2))
		}
	}
	s.Camera.Steer(p, false)
	s.point()
	s.watchAttack()
	return nil
}

func (s *screen) say(note string) { s.note, s.noteEnds = note, s.frames+3*second }

func (s *screen) zoomedIn() bool {
	seen, m := s.Camera.Visible(), s.Engine.Map()
	return seen.Dx() < m.Width() || seen.Dy() < m.Height()
}

func vec(p view.Point) components.Vec {
	return components.Vec{X: components.Fixed(p.X * float64(one)), Y: components.Fixed(p.Y * float64(one))}
}

// point acts on the map: a drag selects, a tap on a friend selects it, and any other tap or right click is an order.
func (s *screen) point() {
	e := s.Engine
	press, _ := s.Pointer.Press()
	if s.box = (view.Rect{}); press.Began && e.Ticks() == 0 {
		s.Paused = false
	}
	if from, to := s.Camera.ToCell(press.From), s.Camera.ToCell(press.At); press.Dragged {
		s.box = view.Rect{X: min(from.X, to.X), Y: min(from.Y, to.Y), W: math.Abs(to.X - from.X), H: math.Abs(to.Y - from.Y)}
		if size := vec(view.Pt(s.box.W, s.box.H)); press.Ended {
			s.choose(e.Overlapping(nil, components.Box(size.X, size.Y), vec(s.box.Center()), systems.Filter{}))
		}
	}
	pixel, tapped := s.Pointer.Tap()
	if at, clicked := s.Pointer.RightClick(); clicked {
		pixel = at
	} else if !tapped {
		return
	}
	_, onMap := s.Camera.CellAt(pixel)
	friend, foe := s.under(pixel, blue), s.under(pixel, red)
	switch {
	case !onMap:
	case foe != donburi.Null && len(s.selected) > 0:
		if s.sent = attack(e, s.selected, foe); len(s.sent) == 0 {
			s.say("none of these can hit a " + strings.ToLower(kinds[systems.Get(e, unit, foe).kind].name))
		}
	case tapped && systems.Get(e, components.Navigator, friend) != nil:
		s.choose([]donburi.Entity{friend})
	case foe != donburi.Null:
		s.say("select some units to attack with")
	default:
		s.sendTo(&s.Camera, pixel)
	}
}

// sendTo orders the selected units to the cell that a camera shows at a pixel.
func (s *screen) sendTo(camera *view.Camera, pixel view.Point) {
	if cell, onMap := camera.CellAt(pixel); onMap {
		order := systems.GroupOrder{To: cell, Queue: ebiten.IsKeyPressed(ebiten.KeyShift), Patrol: ebiten.IsKeyPressed(ebiten.KeyP)}
		s.sent = nil
		send(s.Engine, s.selected, order, obeying)
	}
}

// watchAttack says so if none of the units that were sent to attack finds a way to within range.
func (s *screen) watchAttack() {
	s.sent = slices.DeleteFunc(s.sent, func(entity donburi.Entity) bool {
		nav := systems.Get(s.Engine, components.Navigator, entity)
		return nav == nil || nav.Goal.Kind == components.EntityGoal && !s.Engine.Alive(nav.Goal.Entity) // it or its target has died
	})
	for _, entity := range s.sent {
		if route, planned := s.Engine.Route(entity); !planned || route.Waiting {
			return
		} else if route.Status == search.Found {
			s.sent = nil
			return
		}
	}
	if len(s.sent) > 0 {
		s.sent = nil
		s.say("they have no way to get within range")
	}
}

// under returns a side's unit at a pixel, or near enough for a finger.
func (s *screen) under(pixel view.Point, side uint8) donburi.Entity {
	e, at, slack := s.Engine, vec(s.Camera.ToCell(pixel)), vec(view.Pt(8/s.Camera.Zoom(), 0)).X
	touched := e.Overlapping(nil, components.Circle(slack), at, systems.Filter{Layers: layersOf(side, land|sea|air)})
	if len(touched) == 0 {
		return donburi.Null
	}
	return slices.MinFunc(touched, func(a, b donburi.Entity) int {
		return int(e.Delta(at, placeOf(e, a)).Length() - e.Delta(at, placeOf(e, b)).Length())
	})
}

// choose selects the player's troops among some entities. With Shift, those selected before stay so.
func (s *screen) choose(among []donburi.Entity) {
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		among = append(among, s.selected...)
	}
	s.selected = slices.DeleteFunc(troops(s.Engine, blue), func(entity donburi.Entity) bool { return !slices.Contains(among, entity) })
}

func (s *screen) holding() bool {
	return len(s.selected) > 0 && !slices.ContainsFunc(s.selected, func(entity donburi.Entity) bool {
		nav := systems.Get(s.Engine, components.Navigator, entity)
		return nav != nil && !nav.Hold
	})
}

type button struct {
	label, keyName string
	key            ebiten.Key
	press          func() error
}

// noKey is for a button whose key the overlay reads by itself.
const noKey ebiten.Key = -1

// newButtons returns one for buying each kind, and then the commands.
func (s *screen) newButtons() (all []button) {
	for of, key := range []ebiten.Key{ebiten.KeyI, ebiten.KeyT, ebiten.KeyB, ebiten.KeyF} {
		all = append(all, button{kinds[of].name, key.String(), key, func() error { return buy(s.Engine, blue, of) }})
	}
	return append(all,
		button{"All", "A", ebiten.KeyA, func() error { s.choose(troops(s.Engine, blue)); return nil }},
		button{"None", "Esc", ebiten.KeyEscape, func() error { s.selected = nil; return nil }},
		button{"Hold", "H", ebiten.KeyH, func() error { hold(s.Engine, s.selected, !s.holding()); return nil }},
		button{"Pause", "Space", ebiten.KeySpace, func() error { s.Paused = !s.Paused; return nil }},
		button{"Save", "S", ebiten.KeyS, s.save},
		button{"Load", "L", ebiten.KeyL, func() error { return s.giveUp("Load", s.load) }},
		button{"Restart", "R", ebiten.KeyR, func() error { return s.giveUp("Restart", s.restart) }},
		button{"Debug", "D", noKey, func() error { s.Overlay.Press(ebiten.KeyD); return nil }})
}

// watch presses a button if its area was clicked or its key was pressed.
func (s *screen) watch(b button, area view.Rect) {
	if s.Pointer.Clicked(area) || view.KeyPressed(b.key) {
		if err := b.press(); err != nil {
			s.say(err.Error())
		}
	}
}
