package systems_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
)

// The file was written on tick 3, when a unit had a Name, Gold, a rival and a Rank. It must never be written again.
func TestAVersion1FileOpensWhole(t *testing.T) {
	type unitData struct {
		Armour, Gold int
		rival        donburi.Entity
		Name         string
		_            struct{} `was:"Rank"`
	}
	type paid struct{ Amount int }
	unit, purse := donburi.NewComponentType[unitData](), map[string]int{}
	saved, err := systems.ReadSnapshotFile("testdata/version1.snapshot")
	must(t, err)
	s := field(t, 2, 2)
	must(t, s.Register(systems.Component("unit", unit), systems.Resource("purse", &purse), systems.Event[paid]("paid")))
	must(t, s.Restore(saved))
	e := s.Engine

	link, _ := e.Map().Link(cell(0, 0), cell(7, 5))
	walker, data := systems.First(e, unit)
	nav, rock := *systems.Get(e, Navigator, walker), data.rival
	follower, _ := systems.First(e, Follower)
	waves := slices.Collect(e.Waves())
	equal(t, "the game", fmt.Sprintln(saved.Label, e.Ticks(), e.Stats().CacheDropped, e.World().Len(), e.Rand().Uint64(), purse, systems.Events[paid](e)),
		"ford 3 true 3 2167919520625792183 map[red:5] [{12}]\n")
	equal(t, "the map", fmt.Sprintln(e.Map().Width(), e.Map().Height(), e.Map().Topology() == search.Torus, e.Map().Blocked(3, 1), e.Map().Cost(4, 1),
		e.Map().Exits(5, 1), link, e.ClassGrid(2, 0).Blocked(4, 1), e.ClassGrid(2, 0).Cost(0, 0), e.ClassGrid(2, 0).CanTake(link)),
		fmt.Sprintln(8, 6, true, true, 9, search.East, search.Link{To: cell(7, 5), Cost: 2, Only: 4}, true, 3, true))
	equal(t, "the unit", *data, unitData{Gold: 40, rival: rock, Name: "Ada"})
	equal(t, "its navigator", nav, NavigatorData{
		Goal: Goal{Kind: SetGoal, Set: nav.Goal.Set, Pace: One / 8}, Speed: One / 4, Ignores: food, Size: 1, Diagonal: true, Partial: true, Team: 1, Hold: true, Class: 2,
	})
	equal(t, "the follower", *systems.Get(e, Follower, follower), FollowerData{Goal: To(cell(6, 0)), Speed: One / 8, Ignores: rocks, Within: 1})
	equal(t, "the rock's body", *systems.Get(e, Body, rock),
		BodyData{Shape: Shape{Half: Vec{X: 1, Y: 2}, Radius: One / 4}, Role: Passive, Bounces: true, Layer: rocks, Collides: food, StoppedBy: Walls})
	equal(t, "its blast", *systems.Get(e, Explosive, rock), ExplosiveData{Radius: 1, Damage: 2, TicksPerRing: 3, Spares: food, Ignores: walkers, Debris: 4, Kind: 5})
	equal(t, "the rest of it", fmt.Sprintln(*s.at(rock), *systems.Get(e, Velocity, rock), *systems.Get(e, Health, rock), *systems.Get(e, Fragment, rock)),
		fmt.Sprintln(mid(6, 4).Add(Vec{X: 3}), Vec{X: 1}, 50, BlastID(77)))
	equal(t, "the wave", fmt.Sprintln(len(waves), waves[0].Kind, waves[0].Ring, waves[0].Rings, len(waves[0].AppendRing(nil, 1))), "1 8 1 3 4\n")

	// The wave has yet to reach the rock, and another blast has yet to begin.
	blasts := collect[systems.Detonation](s, "blasts")
	s.run(200)
	equal(t, "what came of it", fmt.Sprintln(*systems.Get(e, Health, rock) < 50, len(*blasts), (*blasts)[0].Blast, s.at(walker).Cell()), fmt.Sprintln(true, 1, 2, cell(2, 4)))
}

// The checks set SNAPSHOT_DIR, so that the files come from another kind of CPU.
func TestSnapshotsPassBetweenCPUs(t *testing.T) {
	t.Parallel()
	dir := os.Getenv("SNAPSHOT_DIR")
	if dir == "" {
		dir = t.TempDir()
	}
	for seed := range 4 {
		path, unbroken := filepath.Join(dir, fmt.Sprint(seed)), newBrawl(t, brawlConfig(t, seed))
		unbroken.run(150)
		mine := unbroken.file()
		unbroken.run(150)
		mine = binary.LittleEndian.AppendUint64(mine, unbroken.Hash())
		if _, absent := os.Stat(path); absent != nil {
			must(t, os.WriteFile(path, mine, 0o600))
		} else {
			t.Log("going on from a file that was there")
		}
		theirs, err := os.ReadFile(path)
		must(t, err)
		restored := newBrawl(t, brawlConfig(t, seed))
		must(t, restored.load(theirs))
		restored.run(150)
		equal(t, "the later hash", restored.Hash(), binary.LittleEndian.Uint64(theirs[len(theirs)-8:]))
		equal(t, "the files are the same", bytes.Equal(mine, theirs), true)
	}
}

func TestSavingToAPathLeavesTheOldFileOrTheNew(t *testing.T) {
	type tree struct{ Branches []tree }
	dir, s := t.TempDir(), field(t, 4, 4)
	path := filepath.Join(dir, "game")
	must(t, s.snapshot().WriteFile(path))
	s.Tick()
	must(t, s.Register(systems.Resource("tree", new(tree))))
	contains(t, fmt.Sprint(s.snapshot().WriteFile(path)), `"tree"`, "contains itself")
	contains(t, fmt.Sprint(field(t, 4, 4).snapshot().WriteFile(filepath.Join(dir, "none", "game"))), "none")
	saved, err := systems.ReadSnapshotFile(path)
	must(t, err)
	files, _ := os.ReadDir(dir)
	equal(t, "ticks and files", [2]int{saved.Ticks(), len(files)}, [2]int{0, 1})
}

func TestAGamesOwnCheckUndoesALoad(t *testing.T) {
	b, untouched := newBrawl(t, brawlConfig(t, 2)), newBrawl(t, brawlConfig(t, 2))
	file := b.file()
	b.OnRestore(func(e *systems.Engine) error {
		if e.Ticks() == 0 {
			return os.ErrInvalid
		}
		return nil
	})
	b.run(80)
	contains(t, fmt.Sprint(b.load(file)), os.ErrInvalid.Error())
	b.run(40)
	untouched.run(120)
	agree(t, "after the refusal", b.stage, untouched.stage)
}

func TestAWriteThatCouldNotBeReadFailsAndLeavesTheOldFile(t *testing.T) {
	t.Parallel()
	var sparse []struct{ Cells [1 << 20]byte } // each takes a byte of a file
	s, path := field(t, 4, 4), filepath.Join(t.TempDir(), "game")
	must(t, s.Register(systems.Resource("sparse", &sparse)))
	must(t, s.snapshot().WriteFile(path))
	s.Tick()
	sparse = slices.Grow(sparse, 513)[:513]
	contains(t, fmt.Sprint(s.snapshot().WriteFile(path)), `resource "sparse"`, "too much memory")
	saved, err := systems.ReadSnapshotFile(path)
	must(t, err)
	equal(t, "the tick in the file", saved.Ticks(), 0)
}

func TestACacheWithNoRoomIsLeftOut(t *testing.T) {
	t.Parallel()
	s := field(t, 4, 4)
	document, err := savefile.Read(bytes.NewReader(s.file()))
	must(t, err)
	document.Cache = make([]byte, savefile.MaxSize)
	file, err := document.Encode()
	must(t, err)
	must(t, s.load(file))
	equal(t, "the cache was dropped", s.Stats().CacheDropped, true)
}

func TestRegionLabelsAreNotInASnapshot(t *testing.T) {
	const side, kinds = 256, 12
	level := blank(t, side, side, search.Bounded)
	for y := range side {
		level.SetBlocked(side-3, y, true)
	}
	s, loaded := newStage(t, systems.Config{Map: level}), field(t, 1, 1)
	for i := range kinds {
		s.unit(mid(9, 9+9*i), NavigatorData{Goal: To(cell(side-1, 9)), Team: uint8(1 + i/3), Size: 1 + i%3, Speed: One / 4})
	}
	s.run(3)
	if size, body := s.snapshot().Size(), len(bodyOf(t, s.file())); max(size, body) > kinds*side*side {
		t.Errorf("%d bytes in memory and %d in a file: over one a cell for each kind of unit", size, body)
	}
	must(t, loaded.load(s.file()))
	for _, twin := range []stage{s, loaded} {
		twin.SetWall(side-3, 9, false)
		twin.run(3)
	}
	agree(t, "after a way has opened", s, loaded)
	equal(t, "searches", loaded.Stats().Searches, s.Stats().Searches)
}

func TestAGameOnAPreparedOrClassedMapNeedsOnlyItsFile(t *testing.T) {
	for seed := range seeds(4) {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 1)), blank(t, 48, 48, search.Bounded)}
		for range 900 {
			c := d.cell()
			d.level.SetCost(c.X, c.Y, uint8(2+d.IntN(4)))
			d.level.SetBlocked(c.X, c.Y, d.IntN(6) == 0)
		}
		if seed%2 == 1 {
			must(t, d.level.SetClass(search.Class{Costs: map[uint8]int{2: 9, 3: search.Forbidden}}))
		}
		d.level.Prepare(search.PrepareOptions{Moves: search.Moves(seed / 2 % 2)})
		s := newStage(t, systems.Config{Map: d.level})
		saved, err := systems.ReadSnapshot(bytes.NewReader(s.file()))
		must(t, err)
		loaded := newStage(t, systems.Config{Map: saved.Map()})
		must(t, loaded.Restore(saved))
		for range 20 {
			from, nav := Center(d.cell()), NavigatorData{Goal: To(d.cell()), Speed: One / 4, Diagonal: seed/2%2 == 1}
			s.unit(from, nav)
			loaded.unit(from, nav)
		}
		s.run(60)
		loaded.run(60)
		agree(t, fmt.Sprint("seed ", seed), s, loaded)
		equal(t, "counters", loaded.Stats(), s.Stats())
	}
}

func TestACacheThatDisagreesWithTheRestIsDropped(t *testing.T) {
	s := field(t, 9, 1)
	unit := s.unit(mid(0, 0), NavigatorData{Goal: To(cell(8, 0)), Speed: One / 4})
	s.run(5)
	document, err := savefile.Read(bytes.NewReader(s.file()))
	must(t, err)
	document.Progress.Routes.Navigators[0].Facing = Vec{Y: One}
	file, err := document.Encode()
	must(t, err)
	must(t, s.load(file))
	equal(t, "facing, and whether the cache was dropped", fmt.Sprint(s.Facing(unit), s.Stats().CacheDropped), fmt.Sprint(Vec{Y: One}.Angle(), true))
}

func TestTheBlastsAndClassesOfAFileOverruleItsCache(t *testing.T) {
	s := field(t, 4, 4)
	must(t, s.SetClass(1, systems.Class{Speeds: map[uint8]Fixed{1: One / 2}}))
	s.Explode(mid(1, 1), ExplosiveData{Radius: 1})
	file := s.file()
	for name, change := range map[string]func(*savefile.Document){
		"blasts":  func(d *savefile.Document) { d.Blasts.Waiting[0].At = mid(2, 2) },
		"classes": func(d *savefile.Document) { d.Classes[0].Number = 2 },
	} {
		document, err := savefile.Read(bytes.NewReader(file))
		must(t, err)
		change(document)
		changed, err := document.Encode()
		must(t, err)
		must(t, s.load(changed))
		equal(t, name+": the cache was dropped", s.Stats().CacheDropped, true)
	}
}

func TestALoadWithoutTheCacheHasDangerAtOnce(t *testing.T) {
	config := systems.Config{Map: blank(t, 48, 48, search.Bounded), DangerLayers: rocks}
	s, loaded := newStage(t, config), newStage(t, config)
	s.rock(mid(5, 5), Vec{}, One/3)
	s.Tick()
	must(t, loaded.load(withoutCache(t, s.file())))
	equal(t, "steps from the rock", loaded.Danger().Distance(8, 5), 3)
}

func TestADocumentThatCouldNotBeReadIsNotWritten(t *testing.T) {
	document, err := savefile.Read(bytes.NewReader(field(t, 4, 4).file()))
	must(t, err)
	document.Map.Links = make([]search.Link, 1<<16+1)
	_, err = document.Encode()
	contains(t, fmt.Sprint(err), "could not be read again", "65537 links")
}

func TestAFileWithNoClassIgnoresThatOfTheEnginesMap(t *testing.T) {
	plain, classed := field(t, 4, 4), blank(t, 4, 4, search.Bounded)
	plain.SetCost(1, 1, 2)
	must(t, classed.SetClass(search.Class{Costs: map[uint8]int{2: search.Forbidden}}))
	loaded := newStage(t, systems.Config{Map: classed})
	must(t, loaded.load(plain.file()))
	equal(t, "terrain 2 is blocked", loaded.Map().Blocked(1, 1), false)
	agree(t, "after the load", plain, loaded)
}

// The first release wrote this file on the map below, with a wall added on (0, 0).
func TestForbiddenTerrainInVersion1StaysOpenToOtherClasses(t *testing.T) {
	level := blank(t, 4, 1, search.Bounded)
	level.SetCost(2, 0, 2)
	level.SetCost(3, 0, 2)
	level.SetBlocked(3, 0, true)
	must(t, level.SetClass(search.Class{Costs: map[uint8]int{2: search.Forbidden}}))
	saved, err := systems.ReadSnapshotFile("testdata/version1/classed.snapshot")
	must(t, err)
	var again bytes.Buffer
	_, err = saved.WriteTo(&again)
	must(t, err)
	walls := func(g *search.Grid) string {
		return fmt.Sprint(g.Blocked(0, 0), g.Blocked(1, 0), g.Blocked(2, 0), g.Blocked(3, 0))
	}
	first, second := newStage(t, systems.Config{Map: level}), newStage(t, systems.Config{Map: level})
	must(t, first.Restore(saved))
	must(t, second.load(again.Bytes()))
	for _, s := range []stage{first, second} {
		boats := s.Map().Clone()
		must(t, boats.SetClass(search.Class{}))
		equal(t, "walls for the map's class", walls(s.Map()), "true false true true")
		equal(t, "walls for another", walls(boats), "true false false true")
	}
}
