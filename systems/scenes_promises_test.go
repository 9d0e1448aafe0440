package systems_test

import (
	"fmt"
	"slices"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// A promise is something that holds in every scene.
type promise struct {
	name  string
	check func(*trial) error
}

// tickPromises are checked after every tick.
var tickPromises = []promise{
	{"links are crossed as announced", eachMover(crossesAsAnnounced)},
	{"nobody outruns its speed", eachMover(keepsToItsSpeed)},
	{"each change of cell is legal", eachMover(stepsLegally)},
	{"a navigator's square keeps off bad ground", eachMover(keepsClear)},
	{"a shut door is waited for", eachMover(waitsForDoors)},
	{"CanReach knows whether there is a way", eachMover(reachAgrees)},
	{"the rooms are those of the map", roomsAgree},
	{"units stay apart", eachMover(staysApart)},
	{"a stall is told once", eachMover(stallsOnce)},
	{"a legal route is accepted", func(tr *trial) error { return tr.refusal }},
	{"teams know what they have seen", knowsWhatItHasSeen},
	{"a restored twin agrees", twinAgrees},
}

// finalPromises are checked once the events are over, and the trial is no longer unfinished.
var finalPromises = []promise{
	{"everything comes to rest", isAtRest},
	{"a lone navigator arrives", lonerArrives},
	{"each ends at its goal, or says why not", eachMover(hasArrivedOrSaidWhyNot)},
	{"none stalls beside a free way", eachMover(hasNoFreeWay)},
}

func eachMover(check func(*trial, *player) error) func(*trial) error {
	return func(tr *trial) error {
		for _, p := range tr.players {
			if !p.walks() {
				continue
			}
			if err := check(tr, p); err != nil {
				return fmt.Errorf("%c, going from %s to %s, %w", p.name, inCells(p.was), inCells(p.now), err)
			}
		}
		return nil
	}
}

func inCells(v Vec) string { return fmt.Sprintf("(%.3f, %.3f)", v.X.Float64(), v.Y.Float64()) }

func crossesAsAnnounced(tr *trial, p *player) error {
	for _, c := range systems.Events[systems.Crossing](tr.Engine) {
		if c.Entity != p.entity {
			continue
		}
		begun, r := p.crossing, tr.rulesOf(p)
		i := slices.IndexFunc(r.links, func(l search.Link) bool { return l.From == c.From && l.To == c.To })
		now, _ := tr.cellOf(p)
		switch p.crossing = nil; {
		case c.Done && c.To == c.From: // called off, perhaps between ticks, by SetRoute
		case i < 0:
			return fmt.Errorf("uses no link that is open to it: %+v", c)
		case !c.Done:
			p.crossing, p.crossesAt = &c, tr.Ticks()+max(r.links[i].Ticks, 1)
		case begun == nil || begun.From != c.From || begun.To != c.To:
			return fmt.Errorf("ends a crossing that it did not begin: %+v", c)
		case tr.Ticks() < p.crossesAt:
			return fmt.Errorf("ends a crossing before tick %d", p.crossesAt)
		case p.cell != c.From && !keepsToMiddles(r, p, c.From) || now != c.To:
			return fmt.Errorf("is not on the ends of %+v", c)
		case !r.walls.Fits(c.To) || r.ground.Fits(c.From) && !p.covered && !r.ground.Fits(c.To):
			return fmt.Errorf("lands on bad ground: %+v", c)
		}
	}
	return nil
}

// keepsToMiddles reports whether a piece of even size has no room on a cell. It then walks half a cell off its waypoints, and is plainly in no cell.
func keepsToMiddles(r *stepRules, p *player, c search.Cell) bool {
	return p.size%2 == 0 && !r.walls.Fits(c)
}

// jumped reports whether a mover came off a link in the latest tick, or was a follower in a wall.
func (tr *trial) jumped(p *player) bool {
	return p.kind == aFollower && !tr.rulesOf(p).walls.Fits(p.cell) ||
		slices.ContainsFunc(systems.Events[systems.Crossing](tr.Engine), func(c systems.Crossing) bool {
			return c.Entity == p.entity && c.Done && c.To != c.From
		})
}

// topSpeed is a mover's speed on its class's quickest terrain.
func (tr *trial) topSpeed(p *player) Fixed {
	factor := One
	for _, f := range tr.classes[p.class].Speeds {
		factor = max(factor, f)
	}
	return p.speed.Mul(factor)
}

func keepsToItsSpeed(tr *trial, p *player) error {
	d := tr.Delta(p.was, p.now)
	gone := d.Length()
	if p.kind == aFollower { // as it rounds a corner, only each axis is held to its speed
		gone = max(d.X.Abs(), d.Y.Abs())
	}
	if gone > tr.topSpeed(p)+hair && !tr.jumped(p) {
		return fmt.Errorf("covers %.3f cells", gone.Float64())
	}
	return nil
}

func stepsLegally(tr *trial, p *player) error {
	to, plainly := tr.cellOf(p)
	if !plainly || to == p.cell || tr.jumped(p) {
		return nil
	}
	d := tr.Delta(Center(p.cell), Center(to))
	steps := (d.X.Abs() + d.Y.Abs()).Floor() // a line or a follower may pass through a cell's corner between two looks
	if top := tr.topSpeed(p); (top >= One/2 || top*Fixed(tr.Ticks()-p.seenAt) > One) && p.kind == aNavigator {
		steps = max(steps, (top*Fixed(tr.Ticks()-p.seenAt)).Floor()+1) // and one that is quick, or long on a border, may go round a bend
	}
	if keepsToMiddles(tr.rulesOf(p), p, p.cell) {
		steps++
	}
	if !slices.ContainsFunc(p.since, func(r *stepRules) bool { return r.walksWithin(p.cell, to, steps, p.covered) }) {
		return fmt.Errorf("has no step from %v to %v", p.cell, to)
	}
	return nil
}

// keepsClear sees what cells do not show: a cut corner, or a straight line that outlives an edit.
func keepsClear(tr *trial, p *player) error {
	if r := tr.rulesOf(p); p.kind == aNavigator && p.now != p.was && r.walls.Fits(p.cell) && !p.covered && r.clears(p.was, p.size) && !r.clears(p.now, p.size) {
		return fmt.Errorf("leans into a cell that is closed to it, at size %d", p.size)
	}
	return nil
}

// staysApart leaves out those that the scene put together.
func staysApart(tr *trial, p *player) error {
	isUnit := func(p *player) bool { return p.kind == aNavigator && p.solid && p.ignores&walkers == 0 }
	for _, other := range tr.players {
		if other == p || !isUnit(p) || !isUnit(other) {
			continue
		}
		touching := p.radius() + other.radius() - hair
		if tr.Delta(p.now, other.now).Length() < touching && tr.Delta(p.was, other.was).Length() >= touching && !p.stacked[other] {
			return fmt.Errorf("overlaps %c at %s", other.name, inCells(other.now))
		}
	}
	return nil
}

const sightRadius = 3

type teamCell struct {
	team uint8
	search.Cell
}

// knowsWhatItHasSeen looks afresh from every mover.
func knowsWhatItHasSeen(tr *trial) error {
	if tr.explored == nil {
		tr.explored = map[teamCell]bool{}
	} else if tr.Ticks() > max(tr.busyAt, tr.editedAt)+2 {
		return nil // nothing has changed, and most ticks of a scene are such
	}
	visible := map[teamCell]bool{}
	for _, p := range tr.players {
		if !p.walks() {
			continue
		}
		for _, c := range tr.Workspace().FieldOfView(nil, tr.level, p.now.Cell(), sightRadius) {
			visible[teamCell{p.team, c}], tr.explored[teamCell{p.team, c}] = true, true
		}
	}
	for i := range 3 * tr.level.Width() * tr.level.Height() {
		at, want := teamCell{uint8(i % 3), cell(i/3%tr.level.Width(), i/3/tr.level.Width())}, search.Unexplored
		if visible[at] {
			want = search.Visible
		} else if tr.explored[at] {
			want = search.Explored
		}
		if got := tr.Visibility(at.team, at.Cell); got != want {
			return fmt.Errorf("to team %d, %v is %v and not %v", at.team, at.Cell, got, want)
		}
	}
	return nil
}

func twinAgrees(tr *trial) error {
	if tr.twin == nil || tr.Ticks()%4 != 0 || tr.Hash() == tr.twin.Hash() { // hashing costs more than a tick
		return nil
	}
	difference, _ := tr.Diff(tr.twin.Engine)
	return fmt.Errorf("%v", difference)
}

// loner returns the only mover, if that is a navigator.
func (tr *trial) loner() *player {
	movers := slices.DeleteFunc(slices.Clone(tr.players), func(p *player) bool { return !p.walks() })
	if len(movers) != 1 || movers[0].kind != aNavigator {
		return nil
	}
	return movers[0]
}

func lonerArrives(tr *trial) error {
	p := tr.loner()
	if p == nil {
		return nil
	}
	route, _ := tr.Route(p.entity)
	here, _ := tr.cellOf(p)
	if way := tr.rulesOf(p).way(here, func(c search.Cell) bool { return tr.surelyAtGoal(p, c) }); way != nil && !route.Arrived {
		return fmt.Errorf("%c is at %s with %+v, and could go by %v", p.name, inCells(p.now), route, way)
	}
	return nil
}

// surelyAtGoal reports whether standing in a cell is arriving. It leaves out those merely in range of an entity.
func (tr *trial) surelyAtGoal(p *player, c search.Cell) bool {
	switch p.goal.kind {
	case CellGoal:
		return c == p.goal.at
	case BesideGoal:
		return tr.isBeside(tr.rulesOf(p).walls.Grid, c, p.size, p.goal.at)
	case SetGoal:
		return c == p.goal.at || c == p.goal.or
	}
	return slices.ContainsFunc(tr.players, func(other *player) bool {
		sought := p.goal.kind == TargetGoal || p.goal.kind == EntityGoal && p.quarry == other.entity && !p.goal.inSight
		d := tr.Delta(standOn(c, p.size), other.now)
		if p.kind == aNavigator && p.goal.kind == TargetGoal && c != other.cell && tr.rulesOf(p).ground.Fits(other.cell) {
			return false // where there is room, a wide seeker must stand on its target
		}
		return sought && other.kind == aTarget && 2*max(d.X.Abs(), d.Y.Abs()) < Fixed(p.size)*One
	})
}
