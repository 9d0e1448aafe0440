package main

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
)

const (
	buttonCount = 12
	rules       = `Infantry takes flags, and flags pay gold.
Tanks beat infantry, which beats fliers,
which beat tanks. Boats outrange them all.
Infantry hides in forest, and can teleport.
`
	byMouse = "Drag to select. Click to move or attack.\nThe wheel zooms. Click the map to begin."
	byTouch = "Drag to select. Tap to move or attack.\nTwo fingers pan and zoom. Tap to begin."
)

type layout struct {
	status, panel, field, minimap view.Rect
	columns                       int
}

// layOut puts the buttons along the bottom, or down the side of a phone that lies on its side.
func layOut(screen view.Screen) (l layout) {
	l.field = screen.Bounds
	switch {
	case !screen.Compact:
		l.panel, l.columns = l.field.CutBottom(52, 0), buttonCount
	case screen.Upright():
		l.panel, l.columns = l.field.CutBottom(116, 0), buttonCount/2
	default:
		l.panel, l.columns = l.field.CutRight(148, 0), 2
	}
	l.status = l.field.CutTop(28, 0)
	l.minimap = view.Rect{X: l.field.X + l.field.W - 126, Y: l.field.Y + 6, W: 120, H: 60}
	return l
}

func (l layout) button(i int) view.Rect {
	return l.panel.Inset(4).Tile(i, l.columns, buttonCount/l.columns, 4)
}

// caption is a button's label, and its key where there is a keyboard and room.
func (s *screen) caption(b button) string {
	if s.Pointer.Touch || s.Screen.Compact {
		return b.label
	}
	return b.label + " (" + b.keyName + ")"
}

// queued returns how many of a kind the player has paid for and has yet to get.
func queued(e *systems.Engine, of int) (n int) {
	for _, bought := range matchOf(e).armies[blue].queue {
		if bought == of {
			n++
		}
	}
	return n
}

func armyCount(e *systems.Engine) string {
	if due := len(matchOf(e).armies[blue].queue); due > 0 {
		return fmt.Sprintf("Army %d+%d/%d", len(troops(e, blue)), due, mostTroops)
	}
	return fmt.Sprintf("Army %d/%d", len(troops(e, blue)), mostTroops)
}

func (s *screen) drawHUD(c *view.Canvas, e *systems.Engine) {
	hud, l, m := c.HUD(), layOut(s.Screen), matchOf(e)
	write := func(at view.Point, text string, ink color.NRGBA, size float64) {
		hud.Text(at, text, view.TextStyle{Color: ink, Size: size, Align: view.AlignCenter, Bold: size > 13})
	}
	write(l.status.Tile(0, 3, 1, 0).Center(), fmt.Sprintf("Gold %d  +%d", m.armies[blue].gold, income(e, blue)), yellow, 15)
	write(l.status.Tile(1, 3, 1, 0).Center(), armyCount(e), inks[blue], 15)
	if s.Paused { // no card, as orders can still be given
		write(l.status.Tile(2, 3, 1, 0).Center(), "Paused", white, 15)
		hud.Box(s.Camera.Frame().Inset(1), view.Stroke{Color: white, Width: 2})
	} else {
		write(l.status.Tile(2, 3, 1, 0).Center(), fmt.Sprintf("Attack in %d", (m.next+second-1)/second), inks[red], 15)
	}
	for i, b := range s.buttons {
		area, label := l.button(i), s.caption(b)
		if i > flier {
			hud.Button(&s.Pointer, area, label, b.label == "Hold" && s.holding() || b.label == "Pause" && s.Paused || b.label == "Debug" && s.Overlay.On)
			continue
		}
		hud.Button(&s.Pointer, area, "", m.armies[blue].gold >= kinds[i].price)
		write(area.Center().Add(view.Pt(0, 13)), label, white, 12)
		write(area.Center().Add(view.Pt(16, -8)), fmt.Sprint(kinds[i].price), yellow, 14)
		for _, sprite := range s.sheet[blue][2*i : 2*i+1+min(i, 1)] {
			sprite.Size = view.Pt(48, 48).Mul([...]float64{1.6, 1, 1.3, 1.1}[i])
			hud.Sprite(area.Center().Add(view.Pt(-13, -8)), sprite)
		}
		if n := queued(e, i); n > 0 {
			badge := view.Pt(area.X+8, area.Y+8)
			hud.Dot(badge, 9, green)
			write(badge, fmt.Sprint(n), night, 14)
		}
	}
	if s.zoomedIn() {
		mini := hud.Through(&s.minimap)
		hud.Fill(s.minimap.Frame().Inset(-2), 2, night)
		s.scenery.Draw(&mini, e)
		for entity, f := range systems.All(e, flag) {
			mini.Circle(c.Position(e, entity), 1.2, view.Stroke{Color: inks[f.owner]})
		}
		for entity, u := range systems.All(e, unit) {
			mini.Dot(c.Position(e, entity), 0.4+0.4*float64(kinds[u.kind].size), view.Mix(inks[u.side], night, 0.3))
		}
		mini.Box(c.Bounds(), view.Stroke{Color: white})
	}

	card := func(y float64, title string, ink color.NRGBA, text string) {
		lines := strings.Split(text, "\n")
		area := view.Rect{X: l.field.Center().X - 165, Y: y, W: 330, H: 58 + 20*float64(len(lines))}
		hud.Fill(area, 6, view.Fade(night, 0.88))
		write(view.Pt(area.Center().X, y+26), title, ink, 22)
		for i, line := range lines {
			write(view.Pt(area.Center().X, y+56+20*float64(i)), line, white, 13)
		}
	}
	switch y := l.field.Center().Y; {
	case s.question != nil:
		s.drawQuestion(hud, l)
	case m.winner == blue:
		card(y-40, "Victory", inks[blue], "The red base has fallen.")
	case m.winner == red:
		card(y-40, "Defeat", inks[red], "Your base has fallen. Load, or restart.")
	case s.Paused && e.Ticks() == 0:
		card(y-100, "Destroy the red base", yellow, rules+"\n"+map[bool]string{false: byMouse, true: byTouch}[s.Pointer.Touch])
	}
	if s.frames < s.noteEnds && s.note != "" {
		strip := l.field.CutBottom(32, 0)
		hud.Fill(strip, 0, view.Fade(night, 0.88))
		write(strip.Center(), strings.ToUpper(s.note[:1])+s.note[1:], yellow, 14)
	}
}
