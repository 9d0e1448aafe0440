package step

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// Crossing is a mover's time on a link. It stands on From until that is up. The zero value is no crossing.
type Crossing struct {
	From, To geom.Packed
	EndsAt   int
}

// UnderWay reports whether the mover is on a link.
func (c *Crossing) UnderWay() bool { return c.EndsAt != 0 }

// Crossings begins and ends crossings, and lists an event for each.
type Crossings struct {
	Events []components.Crossing
}

// Begin sets a mover out over a link.
func (cs *Crossings) Begin(c *Crossing, entity donburi.Entity, link search.Link, now int) {
	ticks := max(link.Ticks, 1)
	*c = Crossing{geom.Pack(link.From), geom.Pack(link.To), now + ticks}
	cs.Events = append(cs.Events, components.Crossing{Entity: entity, From: link.From, To: link.To, Ticks: ticks})
}

// Review calls a crossing off unless the mover still wants just that link, and reports whether its time is up.
func (cs *Crossings) Review(c *Crossing, entity donburi.Entity, link search.Link, wanted bool, now int) (due bool) {
	if !wanted || link.From != c.From.Cell() || link.To != c.To.Cell() {
		cs.CallOff(c, entity)
	}
	return c.UnderWay() && now >= c.EndsAt
}

// CallOff ends any crossing on the near end.
func (cs *Crossings) CallOff(c *Crossing, entity donburi.Entity) {
	c.To = c.From
	cs.Land(c, entity)
}

// Land ends any crossing on the far end, which it returns. The caller puts the mover there.
func (cs *Crossings) Land(c *Crossing, entity donburi.Entity) search.Cell {
	to := c.To.Cell()
	if c.UnderWay() {
		cs.Events = append(cs.Events, components.Crossing{Entity: entity, From: c.From.Cell(), To: to, Done: true})
	}
	*c = Crossing{}
	return to
}
