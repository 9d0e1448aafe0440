package contact

import (
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// broadPhase finds the bodies that may lie in a shape's way.
//
// Occupancy has each body at one moment of the tick. A slow one is never far from there, and
// is found by looking a margin further. A fast one leaves a trail in the tiles that it crosses.
type broadPhase struct {
	occ      *occupancy.Map
	margin   fixed
	trails   store.Multimap // from a tile to slots
	trailing []int32        // the slots in trails

	tiles []int
	slots []int32
	found []int32
	seen  []uint64 // a bit for each slot in found
}

const (
	// slowTravel is the most that a body can move in a tick and leave no trail.
	slowTravel = one
	tileSide   = 4
)

func newBroadPhase(occ *occupancy.Map, bodies int) broadPhase {
	return broadPhase{
		occ: occ, trails: store.NewMultimap(4 * bodies), trailing: make([]int32, 0, bodies),
		tiles: make([]int, 0, 256), slots: make([]int32, 0, 8*bodies+128),
		found: make([]int32, 0, bodies), seen: make([]uint64, 0, bodies/64+1),
	}
}

// track allows for this tick's motion of the bodies on some layers, until rest.
func (p *broadPhase) track(wanted layers) {
	bodies := p.occ.Bodies()
	for i := range bodies {
		b := &bodies[i]
		if b.Layer&wanted == 0 || !b.Moved() || p.allowFor(b, p.occ.Travel(b)) {
			continue
		}
		for time := fixed(0); time < one; {
			l := p.occ.LegAt(b, time)
			p.layTrail(b, l)
			time = l.End
		}
	}
}

// allowFor widens the margin for a body that travels so far, or reports that it needs a trail.
func (p *broadPhase) allowFor(b *body, travel fixed) bool {
	if travel > slowTravel || !b.OnMap() {
		return false
	}
	p.margin = max(p.margin, travel)
	return true
}

func (p *broadPhase) layTrail(b *body, l leg) {
	before := p.trails.Len()
	p.occ.Along(b.Shape, l.From, l.Velocity, l.End-l.Start, func(area geom.Area, _ fixed) bool {
		for _, tile := range p.tilesOf(area) {
			p.trails.Add(tile, b.Slot)
		}
		return true
	})
	if p.trails.Len() > before {
		p.trailing = append(p.trailing, b.Slot)
	}
}

// rest goes back to taking every body as where occupancy has it.
func (p *broadPhase) rest() {
	p.margin, p.trailing = 0, p.trailing[:0]
	p.trails.Clear()
}

// tilesOf returns the tiles of an area, until the next call.
func (p *broadPhase) tilesOf(area geom.Area) []int {
	p.tiles = p.occ.AppendTiles(p.tiles[:0], area, tileSide)
	return p.tiles
}

// near returns the slots of the bodies on some layers that a shape may touch on a leg, each
// once. They are good until the next call.
func (p *broadPhase) near(s shape, l leg, wanted layers) []int32 {
	bodies := p.occ.Bodies()
	for _, slot := range p.found {
		p.seen[slot/64] = 0
	}
	p.found, p.seen = p.found[:0], store.Extend(p.seen, len(bodies)/64+1)
	if wanted&p.occ.BodyLayers() == 0 {
		return nil
	}
	// Past this many steps it is quicker to take every body, as for a huge shape or a deep pile.
	budget := 4*len(bodies) + 64
	s.Radius += p.margin
	p.occ.Along(s, l.From, l.Velocity, l.End-l.Start, func(area geom.Area, _ fixed) bool {
		budget = p.gather(area, wanted, budget)
		return budget >= 0
	})
	for i := 0; budget < 0 && i < len(bodies); i++ {
		if b := &bodies[i]; b.OnMap() {
			p.take(b, wanted)
		}
	}
	for i := 0; budget < 0 && i < len(p.trailing); i++ {
		p.take(&bodies[p.trailing[i]], wanted)
	}
	return p.found
}

// gather takes the bodies of an area, and returns what is left of a budget of steps.
func (p *broadPhase) gather(area geom.Area, wanted layers, budget int) int {
	area = p.occ.Clip(area, 0)
	budget -= max(area.Right-area.Left+1, 0) * max(area.Bottom-area.Top+1, 0)
	if budget < 0 {
		return budget
	}
	var whole bool
	if p.slots, whole = p.occ.SlotsIn(p.slots, area, budget); !whole {
		return -1
	}
	for _, slot := range p.slots {
		p.take(p.occ.Body(slot), wanted)
	}
	if budget -= len(p.slots); len(p.trailing) == 0 {
		return budget
	}
	for _, tile := range p.tilesOf(area) {
		for slot := range p.trails.Values(tile) {
			p.take(p.occ.Body(slot), wanted)
			budget--
		}
	}
	return budget
}

func (p *broadPhase) take(b *body, wanted layers) {
	if word, bit := &p.seen[b.Slot>>6], uint64(1)<<(b.Slot&63); b.Layer&wanted != 0 && *word&bit == 0 {
		*word |= bit
		p.found = append(p.found, b.Slot)
	}
}
