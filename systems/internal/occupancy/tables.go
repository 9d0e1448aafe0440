package occupancy

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

const (
	// startAfter is the search work, for each cell of the map, that must have gone unaided
	// before tables are begun. So a game that seldom searches far never pays for them.
	startAfter = 8
	// leastCells is the smallest map on which they are worth their memory.
	leastCells = 128 * 128
	// sliceWork is the work spent on building in one tick.
	sliceWork = 1 << 15
	// maxUndo is how many edited cells tables outlast.
	maxUndo = 4096
)

// ground is what the views that can share tables have in common: all but the bodies.
type ground struct {
	class        uint8
	ignoresWalls bool
}

// preparation is the landmark tables of one ground. Bodies only close cells, so they never spoil them.
type preparation struct {
	ground
	unaided  int64 // work since the tables were last begun
	diagonal bool  // some of that was in eight directions
	backoff  int   // how often in a row they were spoiled before they had paid
	stage    stage
	slices   int // of building, so far
	aided    int64
	recipe   recipe
	// undo takes the map back to what it was when they were begun, so that a snapshot need not hold them.
	undo []undoEntry

	built *built `state:"derived"`
}

type stage uint8

const (
	unprepared stage = iota
	building
	prepared
)

// recipe tells tables that are bit for bit the same.
type recipe struct {
	mapSum       uint64
	moves        search.Moves
	bytesPerCell int
}

type undoEntry struct {
	at      geom.Packed
	terrain uint8
	wall    bool
}

// built is tables as far as they have got. After a rollback that may be further than the game has.
type built struct {
	tables search.Tables
	recipe recipe
	slices int
	done   bool
}

func (v *View) ground() ground { return ground{v.Class, v.solid&components.Walls == 0} }

// LimitTables sets the most bytes that all tables may take.
func (m *Map) LimitTables(bytes int) { m.tableBytes = bytes }

// NoteSearch tells of a long search on a view, from which the map judges whether tables would pay.
func (m *Map) NoteSearch(id ViewID, moves search.Moves, work int) {
	v := m.View(id)
	if lowest, highest := v.grid.CostRange(); m.Size() < leastCells || lowest == highest && moves == search.Four && !v.grid.Directed() {
		return // in four directions on even ground, searches do as well without
	}
	i := slices.IndexFunc(m.preparations, func(p preparation) bool { return p.ground == v.ground() })
	if i < 0 {
		i, m.preparations = len(m.preparations), append(m.preparations, preparation{ground: v.ground()})
	}
	if p := &m.preparations[i]; v.grid.Prepared() && (moves == search.Four || p.stage != prepared || p.recipe.moves == moves) {
		p.aided += int64(work)
	} else if p.stage != building {
		p.unaided, p.diagonal = p.unaided+int64(work), p.diagonal || moves != search.Four
	}
}

// Prepare does one tick's share of building tables.
func (m *Map) Prepare() {
	for i := range m.preparations {
		if p := &m.preparations[i]; p.stage == building {
			p.slices++
			m.catchUp(p)
			return
		}
	}
	for i := range m.preparations {
		if p := &m.preparations[i]; p.unaided > int64(m.Size())*startAfter<<p.backoff {
			m.begin(p)
			return
		}
	}
}

func (m *Map) begin(p *preparation) {
	room := m.tableBytes / m.Size()
	for i := range m.preparations {
		if other := &m.preparations[i]; other != p {
			room -= other.recipe.bytesPerCell
		}
	}
	if p.recipe.bytesPerCell > 0 && p.aided < int64(m.Size()) {
		p.backoff = min(p.backoff+1, 8)
	} else {
		p.backoff = 0
	}
	m.dropTables(p)
	p.unaided, p.aided, p.slices = 0, 0, 0
	const least, most = 16, 64
	if room < least {
		return
	}
	p.recipe = recipe{m.sum(p.ground), search.Four, min(room, most)}
	if p.diagonal {
		p.recipe.moves = search.Eight
	}
	p.stage, p.undo = building, slices.Grow(p.undo, maxUndo)
	m.catchUp(p)
}

// PrepareLike builds tables for class 0 at once, if the game has prepared a grid. The map never
// uses that grid's own, as a snapshot could not say how to build them again.
func (m *Map) PrepareLike(g *search.Grid) {
	if options, ok := g.PreparedFor(); ok {
		p := preparation{stage: building, slices: math.MaxInt32, undo: make([]undoEntry, 0, maxUndo), diagonal: options.Moves != search.Four}
		p.recipe = recipe{m.sum(p.ground), min(options.Moves, search.Eight), options.BytesPerCell}
		m.catchUp(&p)
		m.preparations = append(m.preparations, p)
	}
}

// sum digests all that tables are built from.
func (m *Map) sum(g ground) uint64 {
	var data []byte
	add := func(n int) { data = binary.AppendVarint(data, int64(n)) }
	for y := range m.Height {
		for x := range m.Width {
			add(int(m.level.Terrain(x, y))<<1 | int(store.Bit(m.level.Blocked(x, y))))
		}
	}
	class := m.Class(g.class)
	for _, cost := range class.costs {
		add(int(cost))
	}
	add(int(class.tags)<<2 | int(store.Bit(class.ignoresExits))<<1 | int(store.Bit(g.ignoresWalls)))
	for c, exits := range m.level.OneWayCells() {
		add(m.Index(c)<<4 | int(exits))
	}
	for link := range m.level.Links() {
		add(m.Index(link.From))
		add(m.Index(link.To))
		add(int(link.Only))
		add(link.Cost<<1 | int(store.Bit(link.Shut)))
	}
	return xxhash.Sum64(data)
}

// catchUp builds a preparation's tables as far as the game has got, and puts them to use once that is all the way.
func (m *Map) catchUp(p *preparation) {
	if p.built == nil {
		p.built = new(built)
	}
	b := p.built
	if b.recipe != p.recipe {
		b.recipe, b.slices, b.done = p.recipe, 0, false
		b.tables.Start(m.baseOf(p), search.PrepareOptions{Moves: p.recipe.moves, BytesPerCell: p.recipe.bytesPerCell})
	}
	for ; !b.done && b.slices < p.slices; b.slices++ {
		_, b.done = b.tables.Build(sliceWork)
	}
	if b.done && b.slices <= p.slices {
		p.stage = prepared
		m.shareTables(p, &b.tables)
	}
}

// baseOf returns the ground as it was when its tables were begun, until the next call.
func (m *Map) baseOf(p *preparation) *search.Grid {
	if m.base == nil {
		m.base = new(search.Grid)
	}
	m.base.CopyFrom(m.level)
	for _, e := range slices.Backward(p.undo) {
		c := e.at.Cell()
		m.base.SetCost(c.X, c.Y, e.terrain)
		m.base.SetBlocked(c.X, c.Y, e.wall)
	}
	rules := m.Class(p.class).Rules()
	rules.IgnoreWalls = p.ignoresWalls
	_ = m.base.SetClass(rules) // the rules were checked when the class was set
	return m.base
}

func (m *Map) shareTables(p *preparation, tables *search.Tables) {
	for i := range m.views {
		if v := &m.views[i]; v.ground() == p.ground {
			v.grid.SetTables(tables)
		}
	}
}

// useTables gives a view that has just been drawn the tables of its ground.
func (m *Map) useTables(v *View) {
	for i := range m.preparations {
		if p := &m.preparations[i]; p.stage == prepared && p.ground == v.ground() && p.built != nil && p.built.recipe == p.recipe {
			v.grid.SetTables(&p.built.tables)
		}
	}
}

func (m *Map) dropTables(p *preparation) {
	if p.stage == prepared {
		m.shareTables(p, nil)
	}
	p.stage, p.undo = unprepared, p.undo[:0]
}

// dropAllTables follows an edit that undo cannot take back.
func (m *Map) dropAllTables() {
	for i := range m.preparations {
		m.dropTables(&m.preparations[i])
	}
}

// noteUndo must come before every edit of a cell's wall or terrain.
func (m *Map) noteUndo(c search.Cell) {
	for i := range m.preparations {
		p, at := &m.preparations[i], geom.Pack(c)
		switch {
		case p.stage == unprepared || slices.ContainsFunc(p.undo[max(len(p.undo)-64, 0):], func(e undoEntry) bool { return e.at == at }):
		case len(p.undo) == maxUndo:
			m.dropTables(p)
		default:
			p.undo = append(p.undo, undoEntry{at, m.level.Terrain(c.X, c.Y), m.level.Blocked(c.X, c.Y)})
		}
	}
}

// restoreTables makes the tables those of a state that has been restored.
func (m *Map) restoreTables() {
	for i := range m.preparations {
		if p := &m.preparations[i]; p.stage == prepared && (p.built == nil || p.built.recipe != p.recipe || !p.built.done) {
			m.catchUp(p)
		}
	}
}
