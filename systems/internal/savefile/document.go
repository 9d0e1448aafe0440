package savefile

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/systems/internal/blast"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/state"
	"github.com/hud-asteroids/engine/systems/internal/store"
	"github.com/hud-asteroids/engine/systems/internal/vision"
)

// Limits on what costs the world more than it costs the file.
const (
	maxEntities = store.MaxEntities
	maxTables   = 1 << 12
)

// Document is all that a file holds.
type Document struct {
	Label    string
	Tick     int
	Random   []byte
	Map      Map
	Classes  []occupancy.SavedClass
	GoalSets []occupancy.GoalSet
	Blasts   blast.Saved

	Tables []Table
	Free   []donburi.Entity
	Values []Values

	Schedule Schedule
	Progress Progress

	// Cache is the engine's parts, for a program whose CacheVersion is the same. A file may lack it.
	CacheVersion uint64
	Cache        []byte
}

// Table is the entities that have exactly the components named.
type Table struct {
	Components []string
	Entities   []donburi.Entity
}

// Values is all that is held under one registered name.
type Values struct {
	Name, Kind string
	// List is a CBOR array: a component's values in the order of the tables, a resource's one, or events.
	List []byte
	// Turns is when each event was emitted.
	Turns []uint64
}

// Schedule is what decides which systems run, and which events each has yet to read.
type Schedule struct {
	Turn, FirstTurnOfTick uint64
	Systems               []System
}

// System is the state of one system.
type System struct {
	Name      string
	Off, Held bool
	LastTurn  uint64
}

var documentPlan, _ = state.For(reflect.TypeFor[Document](), state.Exact) // it is plain data

// Encode returns the document as a file, without its cache if there is no room for that. It fails
// for one that Read would refuse.
func (d Document) Encode() ([]byte, error) {
	file, err := d.encode()
	if err != nil && d.Cache != nil {
		d.Cache, d.CacheVersion = nil, 0
		return d.encode()
	}
	return file, err
}

func (d *Document) encode() ([]byte, error) {
	body, err := documentPlan.Marshal(unsafe.Pointer(d))
	if err != nil {
		return nil, err
	}
	if len(body) > MaxSize {
		return nil, tooLarge(int64(len(body)))
	}
	if _, err := decode(body, Version); err != nil {
		return nil, fmt.Errorf("the snapshot could not be read again: %w", err)
	}
	return Seal(body)
}

// Read reads a file of any version, and checks all of it that needs no engine.
func Read(r io.Reader) (*Document, error) {
	body, version, err := Open(r)
	if err != nil {
		return nil, err
	}
	d, err := decode(body, version)
	if err != nil {
		return nil, fmt.Errorf("the snapshot is not valid: %w", err)
	}
	return d, nil
}

func decode(body []byte, version int64) (*Document, error) {
	d, decoder := new(Document), NewDecoder()
	if err := decoder.Unmarshal(documentPlan, body, unsafe.Pointer(d)); err != nil {
		return nil, err
	}
	if version == 1 {
		d.migrate1()
	}
	return d, d.check()
}

// NewDecoder returns a decoder that keeps to MaxMemory.
func NewDecoder() *state.Decoder { return &state.Decoder{Allowance: MaxMemory} }

func (d *Document) check() error {
	if d.Tick < 0 || int64(d.Tick) > 1<<48 || d.Schedule.Turn > math.MaxInt64 || d.Schedule.FirstTurnOfTick > d.Schedule.Turn {
		return errors.New("its tick is out of range")
	}
	if slices.ContainsFunc(d.Schedule.Systems, func(s System) bool { return s.LastTurn > d.Schedule.Turn }) {
		return errors.New("a system has run in the future")
	}
	if err := new(rand.PCG).UnmarshalBinary(d.Random); err != nil {
		return err
	}
	if err := d.Map.check(); err != nil {
		return err
	}
	if err := d.Blasts.Check(d.Map.Space()); err != nil {
		return err
	}
	if !vision.Valid(d.Progress.Fog, d.Map.Space()) {
		return errors.New("its fog of war has the wrong number of cells")
	}
	return d.checkEntities()
}

// checkEntities makes sure that the handles are ones that a world could have.
func (d *Document) checkEntities() error {
	ids := len(d.Free)
	for _, t := range d.Tables {
		ids += len(t.Entities)
	}
	if ids > maxEntities || len(d.Tables) > maxTables {
		return fmt.Errorf("it has %d entities in %d sets of components, where the limits are %d and %d", ids, len(d.Tables), maxEntities, maxTables)
	}
	taken := make([]bool, ids+1)
	take := func(entities []donburi.Entity, live bool) bool {
		for _, entity := range entities {
			id := int64(entity.Id())
			if id < 1 || id > int64(ids) || taken[id] || entity.IsReady() != live || len(d.Tables) == 0 {
				return false
			}
			taken[id] = true
		}
		return true
	}
	sound, layouts := take(d.Free, false), map[string]bool{}
	for _, t := range d.Tables {
		names := slices.Compact(slices.Sorted(slices.Values(t.Components)))
		layout := fmt.Sprintf("%q", names)
		sound = sound && len(names) > 0 && len(names) == len(t.Components) && !layouts[layout] && take(t.Entities, true)
		layouts[layout] = true
	}
	if !sound {
		return errors.New("its entities are not those of a world")
	}
	return nil
}
