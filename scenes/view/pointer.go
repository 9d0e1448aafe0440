package view

import (
	"maps"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const (
	// tapSlop is how far a press may wander, in HUD pixels, and still be a tap.
	tapSlop = 10
	// mostNotches bounds the wheel's turn in one frame, as a flick of a touchpad reports dozens.
	mostNotches = 3
	mouseID     = -1
	// repeatTime is the longest pause within a double click.
	repeatTime = 400 * time.Millisecond
)

// Pointer is the mouse and the touch screen as one. Its zero value is ready.
//
// After each Update, ask about controls first, the topmost first, with [Pointer.Clicked] or [Pointer.Claim]. A press
// that begins on a control is that control's until it ends. What is left is for the map: [Pointer.Tap],
// [Pointer.Press] and [Camera.Steer].
//
// The second press of a double click on a control is that control's too. So if the first has closed a dialog, the
// second does nothing to the map or the buttons that were under it. While the control stays, a press beside it
// is no second press, however quick. A control is known by its area.
type Pointer struct {
	// At is where the mouse is or a finger last was, in HUD pixels, and Moved how far that is from the frame before.
	At, Moved Point
	// Touch says that fingers are in use, not the mouse: nothing hovers, and hints should name no keys.
	Touch bool

	contacts []contact // the oldest first
	last     Reading
	clicked  click // the latest on a control
	panned   Point
	panPress Press // of the right or the middle button
	panOwner Rect  // the control that claimed it
	started  bool
	owed     bool // a click that came in the same frame as the release before it
}

// Press is the left mouse button or one finger, from going down to coming up.
type Press struct {
	At, From Point
	// Began and Ended mark its first frame and its last. Dragged says that it has gone too far to be a tap.
	Began, Ended, Dragged bool

	repeat bool // it follows closely on a click on a control
}

type click struct {
	area Rect
	at   Point
	time time.Time
	// stays says that the control was still there on the latest frame.
	stays bool
}

// repeatedBy reports whether a new press makes the click a double one.
func (c click) repeatedBy(id int, at Point, now time.Time) bool {
	slop := FingerSize / 2.0
	if id == mouseID {
		slop = tapSlop
	}
	pause := now.Sub(c.time)
	return !c.time.IsZero() && 0 <= pause && pause < repeatTime && at.Sub(c.at).Len() <= slop && (!c.stays || c.area.Contains(at))
}

type contact struct {
	Press
	id      int
	before  Point // a frame ago
	owner   Rect  // the control that claimed it
	unsure  bool  // it has that owner by a double click, but may be meant for a control that lies on top
	heard   bool  // its owner was there to see it end
	pinches bool  // it has shared the map with another finger
}

// Reading is the devices in one frame, in HUD pixels.
type Reading struct {
	Cursor Point
	// Left is the left mouse button, and Pan the right or the middle one.
	Left, Pan bool
	// Wheel is the notches turned away from the user.
	Wheel float64
	// Fingers is where each finger is, by a number from 0 up that it keeps while it is down.
	Fingers map[int]Point
	// Time is when the reading was taken. Without it, no two clicks make a double click.
	Time time.Time
}

// Update reads the devices. Call it once from ebiten.Game's Update, on one Pointer.
//
// In a browser it also gives the browser's shortcuts back to it, and follows a drag out of the page.
func (p *Pointer) Update(screen Screen) {
	if !p.started {
		p.started, p.Touch = true, madeForFingers()
		listen()
	}
	perPixel := 1 / max(screen.Scale, 1e-9)
	fingers, cancelled := readFingers(perPixel)
	if cancelled {
		p.contacts = p.contacts[:0]
	}
	_, wheel := ebiten.Wheel()
	r := Reading{
		Cursor: Pt(ebiten.CursorPositionF()).Mul(perPixel), Wheel: wheel / wheelPerNotch, Fingers: fingers, Time: time.Now(),
		Left: ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) || p.owed,
		Pan:  ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle),
	}
	if p.owed = p.last.Left && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft); p.owed {
		r.Left = false
	}
	p.Feed(r)
}

// Feed is Update with a reading of your own, for tests and replays.
func (p *Pointer) Feed(r Reading) {
	for _, c := range p.contacts {
		if c.heard && c.owner.Contains(c.At) {
			p.clicked = click{area: c.owner, at: c.At, time: r.Time} // timed from now, as acting on it may have taken long
		}
	}
	p.contacts = slices.DeleteFunc(p.contacts, func(c contact) bool { return c.Ended })
	for i := range p.contacts {
		c := &p.contacts[i]
		at, down := r.Fingers[c.id]
		if c.id == mouseID {
			at, down = r.Cursor, r.Left
		} else if !down {
			at = c.At
		}
		c.before, c.At, c.Began, c.Ended = c.At, at, false, !down
		c.Dragged = c.Dragged || at.Sub(c.From).Len() > tapSlop
	}
	if r.Left {
		p.begin(mouseID, r.Cursor, r.Time)
	}
	if len(r.Fingers) > 0 {
		for _, id := range slices.Sorted(maps.Keys(r.Fingers)) {
			p.begin(id, r.Fingers[id], r.Time)
		}
	}

	p.clicked.stays = false

	if p.panned = (Point{}); p.last.Pan {
		p.panned, p.panPress.Began, p.panPress.Ended = r.Cursor.Sub(p.last.Cursor), false, !r.Pan
		p.panPress.Dragged = p.panPress.Dragged || r.Cursor.Sub(p.panPress.From).Len() > tapSlop
	} else {
		p.panPress, p.panOwner = Press{From: r.Cursor, Began: r.Pan}, Rect{}
	}
	// The cursor is no sign of a mouse: it shifts in HUD pixels when a phone is turned.
	p.Touch = len(r.Fingers) > 0 || p.Touch && !r.Left && !r.Pan && r.Wheel == 0
	at := p.At
	if !p.Touch {
		at = r.Cursor
	} else if len(p.contacts) > 0 {
		at = p.contacts[0].At
	}
	p.At, p.Moved, p.last = at, at.Sub(p.At), r
}

func (p *Pointer) begin(id int, at Point, now time.Time) {
	if slices.ContainsFunc(p.contacts, func(c contact) bool { return c.id == id }) {
		return
	}
	c := contact{Press: Press{At: at, From: at, Began: true}, id: id, before: at}
	if p.clicked.repeatedBy(id, at, now) {
		c.owner, c.repeat, c.unsure = p.clicked.area, true, p.clicked.stays
	}
	p.contacts = append(p.contacts, c)
}

// Claim returns the press that began in an area, and keeps it from the map and from other controls. Ask on every
// frame. It makes sliders, sticks and buttons that are held, each under a finger of its own, and panels that a press
// does not fall through. A press of the right or middle button is kept from the map too, but not returned.
func (p *Pointer) Claim(area Rect) (press Press, ok bool) {
	if p.panPress.Began && p.panOwner == (Rect{}) && area.Contains(p.panPress.From) {
		p.panOwner = area
	}
	p.clicked.stays = p.clicked.stays || area == p.clicked.area
	for i := range p.contacts {
		c := &p.contacts[i]
		// A control that covers the place of the first click must have come since, or it would have had that click.
		if c.Began && area.Contains(c.From) && (c.owner == Rect{} || c.unsure && !area.Contains(p.clicked.at)) {
			c.owner, c.repeat = area, false
		}
		c.unsure = c.unsure && c.repeat && c.owner != area
		if !ok && c.owner == area && area != (Rect{}) {
			press, ok, c.heard = c.Press, true, c.Ended
		}
	}
	return press, ok
}

// Clicked claims an area, and reports whether a press that began in it has just ended in it.
// [Canvas.Button] draws such a control.
func (p *Pointer) Clicked(area Rect) bool {
	press, ok := p.Claim(area)
	return ok && press.Ended && area.Contains(press.At)
}

// ClickedOnce is [Pointer.Clicked], but a double click counts once. Use it for a button whose meaning changes when it
// is clicked, such as one that asks to be pressed again.
func (p *Pointer) ClickedOnce(area Rect) bool {
	press, _ := p.Claim(area)
	return p.Clicked(area) && !press.repeat
}

// Press returns the press on the map, if there is just one. One that a second finger joins is gone without having
// Ended, so drop what it was doing.
func (p *Pointer) Press() (Press, bool) {
	if first, _ := p.onMap(); first != nil && !first.pinches {
		return first.Press, true
	}
	return Press{}, false
}

// Tap returns the place of a press on the map that has just ended without being dragged.
func (p *Pointer) Tap() (Point, bool) {
	press, ok := p.Press()
	return press.From, ok && press.Ended && !press.Dragged
}

// RightClick is [Pointer.Tap] for the right or the middle button.
func (p *Pointer) RightClick() (Point, bool) { return p.RightClickIn(Rect{}) }

// RightClickIn is [Pointer.RightClick] for an area that has been claimed, such as a minimap.
func (p *Pointer) RightClickIn(area Rect) (Point, bool) {
	return p.panPress.From, p.panPress.Ended && !p.panPress.Dragged && p.panOwner == area
}

// onMap returns the two oldest contacts that no control has claimed, or nils, and notes which are part of a pinch.
func (p *Pointer) onMap() (first, second *contact) {
	for i := range p.contacts {
		switch c := &p.contacts[i]; {
		case c.owner != (Rect{}):
		case first == nil:
			first = c
		case first.Ended && c.Began: // one tap close after another
		default:
			first.pinches, c.pinches = true, true
			if second == nil {
				second = c
			}
		}
	}
	return first, second
}
