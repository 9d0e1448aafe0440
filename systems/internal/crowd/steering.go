package crowd

import (
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// The steering forces are in 256ths of a follower's speed.
const (
	fullSpeed     = 256
	diagonalSpeed = 181 // fullSpeed / √2
	maxPush       = 256
	// crowdPush is the push of one follower in a neighbouring cell, up to crowdFelt of them.
	crowdPush, crowdFelt = 32, 16
	// closePush is the push of one in the same cell, for each 16th of a cell between them.
	closePush, maxClosePush = 64, 112
	// wallGap is how far a follower keeps from a wall beside its cell.
	wallGap = one / 4
)

type force struct{ x, y int32 }

var drives = func() (table [16]force) {
	for way, step := range headings {
		speed := int32(fullSpeed)
		if step.X != 0 && step.Y != 0 {
			speed = diagonalSpeed
		}
		table[way] = force{int32(step.X) * speed, int32(step.Y) * speed}
	}
	return table
}()

// Do steps one piece of the crowd.
func (cr *Followers) Do(_ *parallel.Worker, piece int) {
	flows := cr.flows.all
	for _, id := range cr.moving[piece*crowdPiece : min((piece+1)*crowdPiece, len(cr.moving))] {
		a := &cr.agents[id]
		at := *a.position
		if a.mode == parking {
			each := a.speed * diagonalSpeed / fullSpeed
			a.motion = vec{X: clamp(one/2-at.X&(one-1), each), Y: clamp(one/2-at.Y&(one-1), each)}
			*a.position = at.Add(a.motion)
			continue
		}
		a.motion = a.steer(at, cr.separation(a, at.Cell()))
		*a.position = at.Add(a.motion)
		if from, to := at.Cell(), a.position.Cell(); from != to {
			ground := cr.occ.View(flows[a.flow].view).Grid()
			if a.mode == escaping {
				ground = cr.occ.View(flows[a.flow].view).Walls()
			}
			a.motion = stopShort(ground, from, to, a.motion)
			*a.position = cr.occ.Wrap(at.Add(a.motion))
		}
	}
}

func clamp[T ~int32](n, limit T) T { return min(max(n, -limit), limit) }

// steer returns the step that a follower would like to take.
func (a *agent) steer(at vec, push force) vec {
	drive := drives[a.way&15]
	push = force{clamp(push.x, maxPush), clamp(push.y, maxPush)}
	// Separation is soft: it slows a follower but never stops it. Half of a push backward
	// becomes one to the right, so that two who meet head-on choose opposite sides.
	ahead := max(0, -(drive.x*push.x+drive.y*push.y)/fullSpeed)
	x := drive.x + push.x + (drive.x-drive.y)*ahead/(2*fullSpeed)
	y := drive.y + push.y + (drive.y+drive.x)*ahead/(2*fullSpeed)
	// long + (√2−1) × short is never less than the true length, and exact on a diagonal.
	long, short := max(x, -x, y, -y), min(max(x, -x), max(y, -y))
	scale := int32(a.speed) * 16 / max(long+short*106/256, fullSpeed)
	step := vec{X: fixed(x * scale / 16), Y: fixed(y * scale / 16)}
	if a.hint.byWall() {
		step.X = keepOff(at.X, step.X, a.speed, a.hint.wallAt(2), a.hint.wallAt(0))
		step.Y = keepOff(at.Y, step.Y, a.speed, a.hint.wallAt(3), a.hint.wallAt(1))
	}
	return step
}

func (t tally) felt() int32 { return min(t.count(), crowdFelt) * crowdPush }

// separation pushes a follower toward emptier cells, and away from the others in its own.
func (cr *Followers) separation(a *agent, c search.Cell) force {
	tallies, cell, width := cr.tallies, int(a.cell), cr.occ.Width
	var push force
	if c.X > 0 && c.X < width-1 && c.Y > 0 && c.Y < cr.occ.Height-1 {
		push = force{tallies[cell-1].felt() - tallies[cell+1].felt(), tallies[cell-width].felt() - tallies[cell+width].felt()}
	} else {
		push = cr.pushAtEdge(c)
	}
	// n × place − sum points away from the middle of the others, and is zero when alone.
	// The jitter parts followers that are at one place.
	here, jitter := tallies[cell], int32(store.Scramble(uint32(a.entity.Id())))
	n := here.count()
	awayX := closePush*(n*a.share.x()-here.x()) + (n-1)*(jitter&63-32)
	awayY := closePush*(n*a.share.y()-here.y()) + (n-1)*(jitter>>6&63-32)
	return force{push.x + clamp(awayX, maxClosePush), push.y + clamp(awayY, maxClosePush)}
}

func (cr *Followers) pushAtEdge(c search.Cell) (push force) {
	for side, next := range geom.Around(c) {
		if next, ok := cr.occ.Cell(next.X, next.Y); ok {
			toward, felt := headings[2*side], cr.tallies[cr.occ.Index(next)].felt()
			push = force{push.x - int32(toward.X)*felt, push.y - int32(toward.Y)*felt}
		}
	}
	return push
}

// keepOff limits a step along one axis so that it ends, or heads, wallGap from the walls.
func keepOff(at, step, speed fixed, wallBefore, wallAfter bool) fixed {
	place := at & (one - 1)
	if wallBefore {
		step = max(step, min(wallGap-place, speed))
	}
	if wallAfter {
		step = min(step, max(one-wallGap-place, -speed))
	}
	return step
}

// stopShort drops the part of a step that would enter a blocked cell, an axis at a time.
func stopShort(ground *search.Grid, from, to search.Cell, step vec) vec {
	if ground.Blocked(to.X, from.Y) {
		step.X, to.X = 0, from.X
	}
	if ground.Blocked(to.X, to.Y) {
		step.Y = 0
	}
	return step
}
