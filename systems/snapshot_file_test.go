package systems_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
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
	}
	type paid struct{ Amount int }
	unit, purse := donburi.NewComponentType[unitData](), map[string]int{}
	saved, err := systems.ReadSnapshotFile("testdata/version1.snapshot")
	must(t, err)
	s := newStage(t, systems.Config{Map: blank(t, 2, 2, search.Bounded), ImproveEvery: 7}) // another setting, so that the cache is dropped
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

func TestAGameGoesOnWithoutItsCache(t *testing.T) {
	for seed := range seeds(6) {
		config := brawlConfig(t, seed)
		b := newBrawl(t, config)
		b.run(120)
		config.ImproveEvery++
		later := newBrawl(t, config)
		must(t, later.load(b.file()))
		d, _ := b.Diff(later.Engine)
		equal(t, "the first part to differ", d.Part, "occupancy") // so all that the game can see is there
		later.run(60)
	}
}

func TestADamagedFileIsRefused(t *testing.T) {
	file, err := os.ReadFile("testdata/version1.snapshot")
	must(t, err)
	read := func(file []byte) string {
		_, err := systems.ReadSnapshot(bytes.NewReader(file))
		return fmt.Sprint(err)
	}
	for i := range file {
		contains(t, read(file[:i]), "cut short")
		changed := slices.Clone(file)
		changed[i] ^= 1 << (i % 8)
		contains(t, read(changed), "snapshot")
	}
	with := func(offset int, n uint32) []byte {
		return append(binary.LittleEndian.AppendUint32(slices.Clone(file[:offset]), n), file[offset+4:]...)
	}
	// 16 million tables, each one byte long.
	bomb, err := savefile.Seal(append([]byte("\xa1\x66Tables\x9a\x01\x00\x00\x00"), bytes.Repeat([]byte{0xa0}, 1<<24)...))
	must(t, err)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	contains(t, read(with(8, 2)), "version 2", "newer")
	contains(t, read(with(12, 200<<20)), "cut short")
	contains(t, read(with(16, 1<<30)), "too large", "256 MiB")
	contains(t, read([]byte(`{"version": 1}`)), "not a snapshot")
	contains(t, read(bomb), "too much memory")
	runtime.ReadMemStats(&after)
	equal(t, "under 32 MiB was used", after.TotalAlloc-before.TotalAlloc < 32<<20, true)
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
