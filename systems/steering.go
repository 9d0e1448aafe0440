package systems

import "github.com/hud-asteroids/engine/search"

// The steering forces are in 256ths of a follower's speed.
const (
	fullSpeed     = 256
	diagonalSpeed = 181 // fullSpeed / √2
	// maxPush keeps separation soft: it can bend a follower's course but never stop it.
	maxPush = 112
	// crowdPush is the push of one follower in a neighbouring cell, up to crowdFelt of them.
	crowdPush, crowdFelt = 24, 4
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

func (cr *crowds) do(_ *worker, piece int) {
	flows := cr.engine.flows.all
	movers := cr.moving[piece*crowdPiece : min((piece+1)*crowdPiece, len(cr.moving))]
	for i := range movers {
		m := &movers[i]
		a, at := &cr.agents[m.id], *m.position
		var step vec
		if m.manner == parking {
			step = vec{X: clamp(one/2-at.X&(one-1), m.speed), Y: clamp(one/2-at.Y&(one-1), m.speed)}
		} else {
			v := flows[a.flow].view
			ground := v.grid
			if m.manner == escaping {
				ground = v.walls
			}
			step = stopShort(ground, at, cr.steer(m, at))
		}
		a.motion, *m.position = step, cr.occ.wrap(at.Add(step))
	}
}

func clamp[T ~int32](n, limit T) T { return min(max(n, -limit), limit) }

// steer returns the step that a follower would like to take.
func (cr *crowds) steer(m *mover, at vec) vec {
	drive, push := drives[m.hint.heading()&15], cr.separation(m, at)
	// Someone ahead is passed on the right, so that two meeting head-on choose opposite sides.
	ahead := max(0, -(drive.x*push.x+drive.y*push.y)/fullSpeed)
	push = force{push.x - drive.y*ahead/fullSpeed, push.y + drive.x*ahead/fullSpeed}
	step := vec{
		X: fixed(drive.x+clamp(push.x, maxPush)) * m.speed / fullSpeed,
		Y: fixed(drive.y+clamp(push.y, maxPush)) * m.speed / fullSpeed,
	}
	if m.hint&0xf0 != 0 {
		step.X = keepOff(at.X, step.X, m.speed, m.hint.wallAt(2), m.hint.wallAt(0))
		step.Y = keepOff(at.Y, step.Y, m.speed, m.hint.wallAt(3), m.hint.wallAt(1))
	}
	return step
}

// separation pushes a follower toward emptier cells, and away from the others in its own.
func (cr *crowds) separation(m *mover, at vec) force {
	s, c, cell := &cr.occ.space, at.Cell(), int(m.cell)
	felt := func(i int) int32 { return int32(min(cr.counts[i], crowdFelt)) * crowdPush }
	var push force
	if uint(c.X-1) < uint(max(s.width-2, 0)) && uint(c.Y-1) < uint(max(s.height-2, 0)) {
		push = force{felt(cell-1) - felt(cell+1), felt(cell-s.width) - felt(cell+s.width)}
	} else {
		for side, next := range around(c) {
			if next, ok := s.cell(next.X, next.Y); ok {
				toward := headings[2*side]
				push = force{push.x - int32(toward.X)*felt(s.index(next)), push.y - int32(toward.Y)*felt(s.index(next))}
			}
		}
	}
	// n × place − sum points away from the middle of the others, and is zero when alone.
	// The jitter parts followers that are at exactly one place.
	n, sum, jitter := int32(cr.counts[cell]), cr.sums[cell], scramble(m.id)
	awayX := n*int32(uint16(at.X)>>8) - int32(sum.x) + (n-1)*(int32(jitter&7)*2-7)
	awayY := n*int32(uint16(at.Y)>>8) - int32(sum.y) + (n-1)*(int32(jitter>>3&7)*2-7)
	return force{push.x + clamp(awayX*4, maxPush), push.y + clamp(awayY*4, maxPush)}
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
func stopShort(ground *search.Grid, at, step vec) vec {
	from, to := at.Cell(), at.Add(step).Cell()
	if from == to {
		return step
	}
	if ground.Blocked(to.X, from.Y) {
		step.X, to.X = 0, from.X
	}
	if ground.Blocked(to.X, to.Y) {
		step.Y = 0
	}
	return step
}
