package systems_test

import (
	"math/rand/v2"
	"slices"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// author makes up a scene.
type author struct {
	*rand.Rand
	scene
}

func oneOf[T any](a *author, choices ...T) T { return choices[a.IntN(len(choices))] }
func (a *author) oneIn(n int) bool           { return a.IntN(n) == 0 }
func (a *author) cell() search.Cell          { return cell(a.IntN(len(a.rows[0])), a.IntN(len(a.rows))) }
func (a *author) anyone() byte               { return oneOf(a, a.pieces...).name }

func randomScene(seed int) scene {
	a := &author{Rand: rand.New(rand.NewPCG(uint64(seed), 20))}
	a.topology, a.ticks = oneOf(a, search.Bounded, search.Bounded, search.Torus), 60+a.IntN(140)
	a.budget, a.workers = oneOf(a, 0, 0, 0, 20), oneOf(a, 0, 0, 0, 2)
	a.drawMap()
	for range oneOf(a, 1, 1, 2, 4, 6, 9) {
		a.addPiece(oneOf(a, aNavigator, aNavigator, aNavigator, aFollower))
	}
	for range a.IntN(4) {
		a.addPiece(oneOf(a, aBuilding, aTarget))
	}
	for i, p := range a.pieces {
		if p.walks() {
			a.pieces[i].goal = a.aim()
		}
	}
	for range oneOf(a, 0, 2, 6) {
		a.addEvent(0, oneOf(a, setExits, setLink))
	}
	for range oneOf(a, 2, 8, 24) {
		a.addEvent(a.IntN(a.ticks*2/3), oneOf(a, setWall, setWall, setTerrain, setTerrain, setExits, setLink, removeLink,
			setClass, joinClass, setGoal, setGoal, setGoal, sendGroup, handRoute, handLine, teleport, removal, restore))
	}
	a.addBorders()
	if a.rooms = a.oneIn(3); a.rooms {
		a.addAccess()
	}
	a.addPrey()
	slices.SortStableFunc(a.events, func(x, y event) int { return x.tick - y.tick })
	return a.scene
}

// addPrey makes targets of some of the movers that are not solid.
func (a *author) addPrey() {
	for i, p := range a.pieces {
		if p.walks() && !p.solid && a.oneIn(4) {
			a.pieces[i].preyOn = food
		}
	}
}

// addBorders gives half of the scenes runs of fences, curtains and thin walls, and edits of those and of opacity.
func (a *author) addBorders() {
	for range oneOf(a, 0, 0, 0, 2, 5, 12) {
		e := event{kind: setBorder, at: a.cell(), sides: 1 << a.IntN(4), value: oneOf(a, 1, 1, 2, 3), via: oneOf(a, "", viaMap, viaView)}
		e.tick = oneOf(a, 0, 0, a.IntN(a.ticks*2/3))
		for range 1 + a.IntN(4) {
			if a.events = append(a.events, e); a.oneIn(4) {
				undo := e
				undo.tick, undo.value = e.tick+a.IntN(a.ticks/3), 0
				a.events = append(a.events, undo)
			}
			if e.sides&(search.East|search.West) != 0 {
				e.at.Y = (e.at.Y + 1) % len(a.rows)
			} else {
				e.at.X = (e.at.X + 1) % len(a.rows[0])
			}
		}
		a.events = append(a.events, event{tick: a.IntN(a.ticks * 2 / 3), kind: setOpacity, at: a.cell(), value: a.IntN(3), via: e.via})
	}
}

// drawMap lays ground in runs, so that there are walls to go round and lakes to be stranded in.
func (a *author) drawMap() {
	width, height := oneOf(a, 1, 2, 3, 5, 7, 9, 12, 17), oneOf(a, 4, 6, 8, 11)
	if a.oneIn(2) {
		width, height = height, width
	}
	cells := slices.Repeat([]byte{'.'}, width*height)
	for range len(cells) / oneOf(a, 6, 12, 40) {
		ground, stride := oneOf[byte](a, '#', '#', '0'+lake, '0'+lake, '0'+marsh), oneOf(a, 1, width)
		for i, left := a.IntN(len(cells)), 1+a.IntN(4); i < len(cells) && left > 0; i, left = i+stride, left-1 {
			cells[i] = ground
		}
	}
	for row := range slices.Chunk(cells, width) {
		a.rows = append(a.rows, string(row))
	}
}

func (a *author) addPiece(kind pieceKind) {
	p := piece{name: 'a' + byte(len(a.pieces)), kind: kind, at: a.cell(), size: 1}
	if a.oneIn(8) || kind == aBuilding && a.oneIn(2) {
		p.born = a.IntN(a.ticks / 2)
	}
	if kind == aNavigator || kind == aBuilding {
		p.size = min(oneOf(a, 1, 1, 1, 1, 2, 2, 3), len(a.rows), len(a.rows[0]))
	}
	if p.walks() {
		p.speed = oneOf(a, One/8, One/5, One/4, One/3, One/2)
		p.class, p.team = oneOf[uint8](a, 0, 1, 1, 2, 3), oneOf[uint8](a, 0, 1, 1, 1, 2)
		p.solid, p.ignores = !a.oneIn(3), oneOf(a, 0, 0, 0, 0, 0, 0, rocks, walkers)
	}
	if kind == aNavigator {
		p.speed = oneOf(a, p.speed, p.speed, p.speed, p.speed, 7*One/10, 3*One/2)
		p.diagonal, p.anyAngle, p.partial, p.hold = a.oneIn(2), a.oneIn(3), a.oneIn(3), a.oneIn(8)
		p.horizon = oneOf(a, 0, 0, 0, 0, 0, 6)
	}
	a.pieces = append(a.pieces, p)
}

func (a *author) aim() aim {
	return oneOf(a, aim{}, aim{kind: TargetGoal}, aim{kind: SetGoal, at: a.cell(), or: a.cell()},
		aim{kind: EntityGoal, whom: a.anyone(), within: oneOf(a, 0, 0, 1, 3), inSight: a.oneIn(3)},
		aim{kind: CellGoal, at: a.cell()}, aim{kind: CellGoal, at: a.cell()}, aim{kind: CellGoal, at: a.cell()})
}

func (a *author) addEvent(tick int, kind eventKind) {
	e := event{tick: tick, kind: kind, at: a.cell(), to: a.cell()}
	via := oneOf(a, "", "", viaMap, viaView)
	switch kind {
	case setWall:
		e.value, e.via = oneOf(a, 0, 1, 1), via
	case setTerrain:
		e.value, e.via = oneOf(a, 1, lake, lake, marsh), via
	case setExits:
		e.value, e.via = oneOf(a, a.IntN(16), a.IntN(16), int(search.AllSides)), via
	case setLink, removeLink:
		e.via = via
		// Ends that are used again shut, reprice or remove a link, and reversed they make stairs.
		if i := slices.IndexFunc(a.events, func(old event) bool { return old.kind == setLink && a.oneIn(2) }); i >= 0 {
			if e.at, e.to = a.events[i].at, a.events[i].to; kind == setLink && a.oneIn(2) {
				e.at, e.to = e.to, e.at
			}
		}
		if kind == setLink {
			e.link = search.Link{Cost: a.IntN(4), Ticks: oneOf(a, 0, 3, 20), Only: oneOf[uint32](a, 0, 0, 1, 2), Shut: a.oneIn(5)}
		}
	case setClass:
		e.class, e.value = uint8(1+a.IntN(3)), a.IntN(keptHome)
	case sendGroup:
		for range 6 {
			e.who += string(a.anyone())
		}
		e.value = a.IntN(2) | oneOf(a, 0, 0, 2, 2, 4, 6)
	case restore:
		e.value = a.IntN(2)
	default:
		e.who, e.class, e.goal = string(a.anyone()), uint8(a.IntN(4)), a.aim()
	}
	a.events = append(a.events, e)
}
