package systems_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// A scene is a game as plain data, so that it can be printed, shrunk and played again.
type scene struct {
	rows            []string // as for search.ParseGrid
	topology        search.Topology
	budget, workers int
	rooms           bool
	pieces          []piece
	events          []event // in the order of their ticks
	ticks           int
}

// The terrains of a scene, beside plain ground.
const (
	lake  = 2
	marsh = 3
)

// The numbers of sceneClasses that tests name.
const (
	onFoot = 1
	afloat = 2
)

// sceneClasses are what a class can be set to. Classes 1 to 3 start as the entry of that number.
var sceneClasses = []systems.Class{
	{},
	onFoot: {Class: search.Class{Costs: map[uint8]int{lake: search.Forbidden}, Tags: 1}, Speeds: map[uint8]Fixed{marsh: One / 2}},
	afloat: {Class: search.Class{Costs: map[uint8]int{lake: 1, marsh: search.Forbidden}, Others: 2, Tags: 2}, Speeds: map[uint8]Fixed{lake: 3 * One / 2}},
	{Class: search.Class{Others: 1, IgnoreWalls: true, IgnoreExits: true}},
	{Class: search.Class{Costs: map[uint8]int{lake: search.Forbidden}, IgnoreWalls: true}},
	{Class: search.Class{Costs: map[uint8]int{lake: search.Forbidden, marsh: search.Forbidden}, IgnoreExits: true, Tags: 3}},
	keptHome:     {Class: search.Class{Costs: map[uint8]int{lake: search.Forbidden}, Tags: 1, Within: home, Avoids: hazard}},
	shunsHazards: {Class: search.Class{Avoids: hazard}},
}

type pieceKind string

const (
	aNavigator pieceKind = "navigator"
	aFollower  pieceKind = "follower"
	aBuilding  pieceKind = "building"
	aTarget    pieceKind = "target"
)

// A piece is an entity of a scene.
type piece struct {
	name                                     byte
	kind                                     pieceKind
	born                                     int
	at                                       search.Cell
	size, horizon                            int
	speed                                    Fixed
	goal                                     aim
	class, team                              uint8
	ignores                                  Layers
	preyOn                                   Layers // the layer on which a mover that is not solid is a target, if any
	solid, diagonal, anyAngle, partial, hold bool
}

func (p piece) walks() bool { return p.kind == aNavigator || p.kind == aFollower }

// An aim is a Goal that belongs to no engine.
type aim struct {
	kind    GoalKind
	at, or  search.Cell
	whom    byte
	within  int
	inSight bool
	prey    Layers // what it seeks beside food
}

type eventKind string

const (
	setWall    eventKind = "wall"        // at, unless value is 0
	setTerrain eventKind = "terrain"     // at, value
	setExits   eventKind = "exits"       // at, value
	setBorder  eventKind = "border"      // at, sides, value
	setOpacity eventKind = "opacity"     // at, value
	setLink    eventKind = "link"        // at, to, and the rest in link
	removeLink eventKind = "remove link" // at, to
	setClass   eventKind = "set class"   // class becomes sceneClasses[value]
	joinClass  eventKind = "join class"  // who, class
	setGoal    eventKind = "goal"        // who, goal
	sendGroup  eventKind = "send group"  // who, to; the bits of value are March, Queue and Patrol
	handRoute  eventKind = "hand route"  // who, by way of at
	handLine   eventKind = "hand line"   // who, straight to its goal through anything, which may be refused
	teleport   eventKind = "teleport"    // who, to
	removal    eventKind = "remove"      // who
	restore    eventKind = "restore"     // into a twin, through a file unless value is 0
)

// The ways to make an edit, beside the engine's own calls.
const (
	viaMap  = "Map"
	viaView = "View"
)

// An event happens before its tick. Pieces that are not there are left out of it.
type event struct {
	tick   int
	kind   eventKind
	who    string
	at, to search.Cell
	value  int
	class  uint8
	sides  search.Sides
	link   search.Link
	door   search.Door
	goal   aim
	via    string
}

func (sc scene) clone() scene {
	sc.rows, sc.pieces, sc.events = slices.Clone(sc.rows), slices.Clone(sc.pieces), slices.Clone(sc.events)
	return sc
}

// String draws the map, and beside it the map with the pieces, and then lists everything.
func (sc scene) String() string {
	lines := []string{fmt.Sprint("last tick ", sc.ticks) + noted("torus", sc.topology == search.Torus) + noted("budget", sc.budget) + noted("workers", sc.workers)}
	for y, row := range sc.rows {
		marked := bytes.Clone([]byte(row))
		for _, p := range sc.pieces {
			if p.at.Y == y {
				marked[p.at.X] = p.name
			}
		}
		lines = append(lines, fmt.Sprintf("  %s   %s", row, marked))
	}
	for _, p := range sc.pieces {
		lines = append(lines, p.String())
	}
	for _, e := range sc.events {
		lines = append(lines, e.String())
	}
	return strings.Join(lines, "\n")
}

// noted describes a value, unless it is zero.
func noted[T comparable](name string, value T) string {
	var zero T
	switch any(value) {
	case any(zero):
		return ""
	case true:
		return ", " + name
	}
	return fmt.Sprintf(", %s %v", name, value)
}

func (p piece) String() string {
	return fmt.Sprintf("%c: %s on %v", p.name, p.kind, p.at) + noted("born", p.born) + noted("size", p.size) +
		noted("speed", p.speed.Float64()) + noted("goal", p.goal) + noted("class", p.class) + noted("solid", p.solid) +
		noted("team", p.team) + noted("horizon", p.horizon) + noted("Diagonal", p.diagonal) + noted("AnyAngle", p.anyAngle) +
		noted("Partial", p.partial) + noted("Hold", p.hold) + noted("a target on layer", p.preyOn) +
		noted("ignores buildings", p.ignores&rocks != 0) + noted("ignores movers", p.ignores&walkers != 0)
}

func (a aim) String() string {
	switch a.kind {
	case CellGoal:
		return fmt.Sprint(a.at)
	case BesideGoal:
		return fmt.Sprint("beside ", a.at)
	case SetGoal:
		return fmt.Sprint(a.at, " or ", a.or)
	case TargetGoal:
		return "the nearest target" + noted("or prey on layer", a.prey)
	case EntityGoal:
		return fmt.Sprintf("%c within %d", a.whom, a.within) + noted("InSight", a.inSight)
	}
	return "none"
}

func (e event) String() string {
	var detail string
	switch e.kind {
	case setWall:
		detail = fmt.Sprint(e.at, e.value != 0)
	case setDoor, removeDoor:
		detail = fmt.Sprintf("%v %+v", e.at, e.door)
	case setTerrain, setZones:
		detail = fmt.Sprint(e.at, e.value)
	case setExits:
		detail = fmt.Sprint(e.at, search.Sides(e.value))
	case setBorder:
		detail = fmt.Sprint(e.at, e.sides, search.Border(e.value))
	case setOpacity:
		detail = fmt.Sprint(e.at, search.Opacity(e.value))
	case setLink, removeLink:
		detail = fmt.Sprint(e.at, " to ", e.to) + noted("cost", e.link.Cost) + noted("ticks", e.link.Ticks) + noted("only", e.link.Only) + noted("shut", e.link.Shut)
	case setClass:
		detail = fmt.Sprintf("%d to %+v", e.class, sceneClasses[e.value])
	case joinClass:
		detail = fmt.Sprint(e.class)
	case setGoal:
		detail = e.goal.String()
	case sendGroup, teleport:
		detail = fmt.Sprint("to ", e.to) + noted("marching", e.value&1 != 0) + noted("queued", e.value&2 != 0) + noted("patrolling", e.value&4 != 0)
	case handRoute:
		detail = fmt.Sprint("by ", e.at)
	case restore:
		detail = []string{"from a Snapshot", "from a file"}[e.value]
	}
	return strings.Join(strings.Fields(fmt.Sprintf("tick %d: %s %s %s", e.tick, e.kind, e.who, detail)), " ") + noted("through", e.via)
}
