package crowd

import (
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// force is a push or a course, in 256ths of a follower's speed.
type force struct{ x, y int16 }

const (
	fullSpeed     = 256
	diagonalSpeed = 181 // fullSpeed / √2
	maxPush       = 256
	maxFlowSpeed  = one / 2
	// Up to thinkersATick followers all think on every tick. Any more cruise: they think on
	// entering a cell, or after a tick for each thinkersATick of them, up to longestCoast.
	thinkersATick, longestCoast = 2048, 8
	// easing is the distance over which a follower eases into a new course. One slower than
	// slowestEasing takes no longer over it.
	easing, slowestEasing = 3 * one / 4, one / 32
	// wallGap is how far a follower keeps from a wall beside its cell.
	wallGap = one / 4
)

var drives = func() (table [16]force) {
	for way, step := range headings {
		speed := int16(fullSpeed)
		if step.X != 0 && step.Y != 0 {
			speed = diagonalSpeed
		}
		table[way] = force{int16(step.X) * speed, int16(step.Y) * speed}
	}
	return table
}()

func clamp[T ~int32](n, limit T) T { return min(max(n, -limit), limit) }

// think turns a follower toward its way, and away from the crowd.
func (a *agent) think(slot int32, crowd *surroundings, speed fixed) {
	driveX, driveY := int32(drives[a.way&15].x), int32(drives[a.way&15].y)
	x, y := crowd.push(slot, a.place)
	x, y = clamp(x, maxPush), clamp(y, maxPush)
	// Separation is soft: it slows a follower but never stops it. Half of a push backward
	// becomes one to the right, so that two who meet head-on choose opposite sides.
	ahead := max(0, -(driveX*x+driveY*y)>>8)
	x += driveX + (driveX-driveY)*ahead/(2*fullSpeed)
	y += driveY + (driveY+driveX)*ahead/(2*fullSpeed)
	// long + (√2−1) × short is never less than the true length, and exact on a diagonal.
	absX, absY := max(x, -x), max(y, -y)
	scale := int32(fullSpeed << 16 / uint32(max(max(absX, absY)+min(absX, absY)*106>>8, fullSpeed)))
	x, y = x*scale/(1<<16), y*scale/(1<<16)

	// It keeps much of its old course, unless it is setting out or turning a corner.
	oldX, oldY := int32(a.course.x), int32(a.course.y)
	kept := max(128, 256-int32(max(speed, slowestEasing))*int32(a.age)/int32(easing/256))
	if crowd.isLonePair() && ahead > 0 {
		kept = 64 // two who meet in the open have little time to step aside
	}
	if oldX*driveX+oldY*driveY <= fullSpeed*fullSpeed/8 && a.way != noHeading {
		kept = 0
	}
	x, y = x+(oldX-x)*kept/256, y+(oldY-y)*kept/256
	a.course.x, a.course.y, a.age = int16(x), int16(y), 0
	a.face(x, y)
}

// face turns a follower's facing to a course, if that is brisk and over 14° from it.
func (a *agent) face(x, y int32) {
	oldX, oldY := int32(a.facing.x), int32(a.facing.y)
	along, across := oldX*x+oldY*y, oldX*y-oldY*x
	turned, brisk := 4*max(across, -across) >= along, x*x+y*y >= fullSpeed*fullSpeed/4
	turns := int32(store.Bit(turned) & store.Bit(brisk)) // a branch would be mispredicted
	a.facing.x, a.facing.y = int8(oldX+turns*(x/4-oldX)), int8(oldY+turns*(y/4-oldY))
}

// gaps is how near each end of its cell a follower may come along one axis, by the walls at those ends.
var gaps = [4]struct{ low, high fixed }{{-one, 2 * one}, {wallGap, 2 * one}, {-one, one - wallGap}, {wallGap, one - wallGap}}

// stride returns a tick's step along one axis of a course. It ends, or heads, wallGap from the walls.
func stride(at fixed, course int16, speed fixed, walls sides) fixed {
	gap, within := &gaps[walls&3], at&(one-1)
	return min(max(fixed(course)*speed>>8, min(gap.low-within, speed)), max(gap.high-within, -speed))
}

// recount notes where a follower has got to, and lists the change to the tallies.
func (cr *Followers) recount(p *piece, a *agent, at vec) {
	cell, place := cellOf(at), placeOf(at)
	p.recounts = p.recounts[:len(p.recounts)+1]
	r := &p.recounts[len(p.recounts)-1]
	r.from, r.to, r.was, r.is = cr.tallies.index(a.cell), cr.tallies.index(cell), a.place, place
	a.cell, a.place = cell, place
}
