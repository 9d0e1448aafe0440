package view

import (
	"cmp"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/systems"
)

// Overlay shows what an engine sees and what it costs: obstacles, fields, routes and why they were searched for
// again, and each system's time. It works for any game, and changes the state only to step back. The zero value is ready, and off.
//
// Call Update once a frame, Tick in place of the engine's own, and Draw last. With a [Pointer], call Claim too:
// the legend's keys can then be clicked, and become buttons for fingers.
//
//	D        on or off
//	1 to 9   the view: distance, occupancy, danger, clearance, flow, regions, forecast, portals, sight
//	Tab      watch the next navigator or follower
//	K        pause
//	.        pause, and run one tick
//	,        pause, and step back, through the last ten seconds that it was on
//
// Every view shows the cells that solid navigators claim, and a yellow arrow from a unit that is making way to the unit
// that asked. A thin wall is a thick red line, a fence a thin one and a curtain a white one. An opaque cell has a ring,
// and a transparent one a slash. A door is an orange square, filled while it is shut, and each zone has an outline.
//
// The portals view draws the hierarchy's chunks, and in blue the steps by which long routes cross them, for all classes and
// sizes. Only chunks that a search has built have portals. The sight view shows the fog of the watched agent's team.
//
// Stepping back needs a game whose state is all registered: see [systems.Engine.Register]. A game too large for 600
// snapshots in 256 MiB steps back several ticks at a time.
type Overlay struct {
	// On is whether it shows. While it is off it costs nothing, and pauses nothing.
	On bool
	// Area is where the panels go, in HUD pixels: one in its top left corner, and one along its bottom.
	// The zero Area is the one given to Reserve, or else the camera's viewport.
	Area Rect

	paused  bool
	allowed int // ticks to run although paused
	undo    int // steps to go back
	history history
	lens    lens

	engine *systems.Engine
	tick   int // the engine's, when last seen
	survey survey
	routes routes
	times  times
	layer  Layer
	drawn  int             // the tick that the layer shows
	seen   image.Rectangle // and the cells
	keys   []ebiten.Key

	reserved Rect
	pointer  *Pointer
	targets  []target // as last drawn, the topmost first
	tabled   bool     // the figures show although there is little room
}

// The overlay's colours. Red, green and yellow are kept for obstacles, routes and targets.
var (
	wallRed, obstacleRed = rgb(0x540b16), rgb(0xff2438)
	routeGreen           = rgb(0x3dff5a)
	targetYellow         = rgb(0xffe53d)
	linkViolet           = rgb(0xd98cff)
	flashOrange          = rgb(0xffa033)
	accent               = rgb(0x22e4ff)
	black                = rgb(0x000000)
	plate, rule          = rgb(0x070b1a), rgb(0x25325f)
	loudInk, quietInk    = rgb(0xe6edff), rgb(0x8595c7)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Update reads the overlay's keys. Call it from ebiten.Game's Update.
func (o *Overlay) Update() {
	o.keys = appendPressedKeys(o.keys[:0])
	for _, key := range o.keys {
		o.Press(key)
	}
}

// Press does what one of the overlay's keys does, as for a button of your own.
func (o *Overlay) Press(key ebiten.Key) {
	switch {
	case key == ebiten.KeyD:
		o.On, o.paused, o.allowed = !o.On, false, 0
		o.undo, o.history = 0, history{}
	case !o.On:
	case key == ebiten.KeyK:
		o.paused, o.allowed = !o.paused, 0
	case key == ebiten.KeyPeriod:
		o.paused = true
		o.allowed++
	case key == ebiten.KeyComma:
		o.paused, o.allowed = true, 0
		o.undo++
	case key == figuresKey:
		o.tabled = !o.tabled
	case key == ebiten.KeyTab:
		o.survey.watchNext()
	case key >= ebiten.KeyDigit1 && key < ebiten.KeyDigit1+ebiten.Key(lenses):
		o.lens = lens(key - ebiten.KeyDigit1)
		o.survey.forget()
	}
}

// Paused reports whether the overlay is holding the game still. Draw such frames with a fraction of 1.
func (o *Overlay) Paused() bool { return o.On && o.paused }

// SetPaused freezes the game or lets it go on, as K does.
func (o *Overlay) SetPaused(paused bool) {
	if paused != o.paused {
		o.paused, o.allowed = paused, 0
	}
}

// Tick ticks the engine unless the overlay is paused, and reports whether it did. Any step back happens here too.
func (o *Overlay) Tick(e *systems.Engine) bool {
	if !o.On {
		e.Tick()
		return true
	}
	if o.undo > 0 {
		o.follow(e)
		for ; o.undo > 0 && o.history.stepBack(e); o.undo-- {
			o.restart(e)
		}
		o.undo = 0
		return false
	}
	if o.paused {
		if o.allowed == 0 {
			return false
		}
		o.allowed--
	}
	o.follow(e)
	o.history.record(e)
	e.Tick()
	o.tick = e.Ticks()
	o.times.record(e)
	o.routes.record(e, o.survey.agent.entity)
	return true
}

// follow drops what was recorded if this is another engine, or one that was reset or ticked elsewhere.
func (o *Overlay) follow(e *systems.Engine) {
	if e == o.engine && e.Ticks() == o.tick {
		return
	}
	if e != o.engine || e.Ticks() < o.tick {
		o.survey.agent = agent{}
	}
	o.history = history{}
	o.restart(e)
}

// restart forgets the figures of the ticks before the one that the engine is on.
func (o *Overlay) restart(e *systems.Engine) {
	o.engine, o.tick = e, e.Ticks()
	o.survey.forget()
	o.times, o.routes = times{}, routes{}
	o.routes.record(e, o.survey.agent.entity)
}

// Draw is the overlay's [Renderer]. On a HUD canvas it does nothing.
func (o *Overlay) Draw(c *Canvas, e *systems.Engine) {
	if !o.On || c.camera == nil {
		return
	}
	o.follow(e)
	s := &o.survey
	s.findAgent(e)
	if s.refresh(e, o.lens, o.paused) || o.drawn != o.tick || o.seen != c.camera.Visible() {
		o.drawn, o.seen = o.tick, c.camera.Visible()
		s.fitScale(e, o.lens, o.seen)
		o.layer.Invalidate()
	}
	o.layer.Still = true

	shade := s.shader(e, o.lens)
	c.Cells(&o.layer, func(x, y int) color.NRGBA {
		switch contents := e.At(x, y); {
		case contents.Obstacles != 0 && e.Map().Blocked(x, y):
			return wallRed
		case contents.Obstacles != 0:
			return Fade(obstacleRed, 0.85)
		case contents.Targets != 0:
			return Fade(targetYellow, 0.85)
		}
		return shade(x, y)
	})
	c.GridLines(Fade(loudInk, 0.13))
	c.Outline(e.Grid(0).Blocked, Stroke{Color: Mix(obstacleRed, loudInk, 0.25)})
	s.annotate(c, e, o.lens)
	drawZones(c, e.Map())
	drawDoors(c, e.Map())
	drawBorders(c, e.Map())
	drawLinks(c, e.Map())
	o.routes.draw(c, e, s)
	drawTraffic(c, e)

	hud, area := c.HUD(), cmp.Or(o.Area, o.reserved, c.camera.viewport)
	o.targets = o.targets[:0]
	o.drawLegend(hud, o.cutLegend(&area))
	if o.tabled || !o.usesButtons(area) {
		o.drawFigures(hud, e, area)
	}
}
