// Package vision owns what each team sees and has seen.
//
// It reads Position and Vision from the world, and keeps a search.Fog for each team that has had a viewer.
package vision

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/internal/ecs"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/store"
)

// Teams is the fog of every team.
type Teams struct {
	world     *ecs.World        `state:"given"`
	occ       *occupancy.Map    `state:"given"`
	workspace *search.Workspace `state:"given"`

	// known is by team: the very memory of its Fog.State, or empty if it has had no viewer.
	known [][]uint64
	// The fogs and viewers outlast a restore, so that the next Run looks again only from where they differ.
	fogs    []*search.Fog       `state:"derived"`
	viewers store.Table[viewer] `state:"derived"`

	positions *ecs.Column[components.Vec]        `state:"scratch"`
	visions   *ecs.Column[components.VisionData] `state:"scratch"`
}

// viewer is an entity as its fog last heard of it. Its slot is the id of its eye.
type viewer struct {
	components.VisionData
	cell   search.Cell
	listed bool
}

// New returns teams that have seen nothing.
func New(world *ecs.World, occ *occupancy.Map, w *search.Workspace, capacity int) *Teams {
	return &Teams{
		world: world, occ: occ, workspace: w, viewers: store.NewTable[viewer](capacity),
		positions: ecs.NewColumn(components.Position, capacity), visions: ecs.NewColumn(components.Vision, capacity),
	}
}

// Run brings each team's fog up to date.
func (t *Teams) Run() {
	for table := range t.world.Tables(components.Position, components.Vision) {
		positions, visions := t.positions.Of(table), t.visions.Of(table)
		for row, entity := range table.Entities {
			now := viewer{*visions[row], t.occ.Confine(*positions[row]).Cell(), true}
			if slot := t.viewers.Mark(entity); *t.viewers.At(slot) != now || !t.knows(now.Team) {
				t.place(slot, now)
			}
		}
	}
	t.viewers.Sweep(t.remove)
	for _, fog := range t.fogs {
		if fog != nil {
			fog.Update(t.workspace)
		}
	}
}

func (t *Teams) place(slot int32, v viewer) {
	if t.viewers.At(slot).Team != v.Team {
		t.remove(slot)
	}
	*t.viewers.At(slot) = v
	eye := search.Eye{Cell: v.cell, Radius: v.Radius}
	if v.Degrees > 0 && v.Degrees < 360 { // so that one that sees all round may turn for nothing
		ahead := v.Facing.Vec(search.MaxSide)
		eye.Facing, eye.Degrees = search.Cell{X: int(ahead.X), Y: int(ahead.Y)}, v.Degrees
	}
	t.fogOf(v.Team).SetEye(int(slot), eye)
	t.known[v.Team] = t.fogs[v.Team].State()
}

func (t *Teams) remove(slot int32) {
	if v := t.viewers.At(slot); v.listed {
		t.fogs[v.Team].RemoveEye(int(slot))
	}
}

func (t *Teams) knows(team uint8) bool { return int(team) < len(t.known) && len(t.known[team]) > 0 }

func (t *Teams) fogOf(team uint8) *search.Fog {
	t.fogs, t.known = store.Extend(t.fogs, int(team)+1), store.Extend(t.known, int(team)+1)
	if t.fogs[team] == nil {
		t.fogs[team] = search.NewFog(t.occ.Level())
	}
	return t.fogs[team]
}

// At returns what a team knew of a cell after the last Run.
func (t *Teams) At(team uint8, c search.Cell) search.Visibility {
	if !t.knows(team) {
		return search.Unexplored
	}
	return t.fogs[team].At(c.X, c.Y)
}

// Restored hands each fog what its team knows.
func (t *Teams) Restored() {
	for team := range max(len(t.known), len(t.fogs)) {
		if t.knows(uint8(team)) {
			_ = t.fogOf(uint8(team)).SetState(t.known[team]) // its size has been checked
			t.known[team] = t.fogs[team].State()
		} else if team < len(t.fogs) && t.fogs[team] != nil {
			_ = t.fogs[team].SetState(nil) // which always serves
		}
	}
}

// Valid reports whether state from a file is safe to use.
func (t *Teams) Valid() bool { return len(t.known) <= math.MaxUint8+1 && Valid(t.Save(), t.occ.Space) }

// Saved is what a snapshot file holds of a team for good. The names of the fields are its keys.
type Saved struct {
	Team uint8
	// Cells has two words for each 64 cells, row by row and lowest first: the explored, and the visible.
	Cells []uint64
}

// Save describes the teams that have had a viewer.
func (t *Teams) Save() (saved []Saved) {
	for team, cells := range t.known {
		if len(cells) > 0 {
			saved = append(saved, Saved{uint8(team), cells})
		}
	}
	return saved
}

// Valid reports whether saved teams can be loaded on a map.
func Valid(saved []Saved, space geom.Space) bool {
	return !slices.ContainsFunc(saved, func(s Saved) bool { return len(s.Cells) != (space.Size()+63)/64*2 })
}

// Load takes up valid teams.
func (t *Teams) Load(saved []Saved) {
	for _, s := range saved {
		t.known = store.Extend(t.known, int(s.Team)+1)
		t.known[s.Team] = s.Cells
	}
	t.Restored()
}
