package systems

import (
	"bytes"
	"errors"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"unsafe"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/blast"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
)

// A file's cache may hold anything, and there are two guards against it. On loading, every struct
// with a Sound method is asked, which rules out whatever could make a loop endless. A wrong index
// that gets past those makes a part panic on some later tick. Either way the cache is dropped.

// adoptCache restores the parts from a file, if it can. If not, they are fit only to be made afresh.
func (e *Engine) adoptCache(file *savefile.Document, level *search.Grid, classes []occupancy.Class, allowance *int64) (adopted bool) {
	defer func() { _ = recover() }() // the checks leave an index that is out of range to the runtime
	parts := new(Engine)
	if file.CacheVersion != cacheVersion(e.config.settings()) || partsPlan().Unmarshal(file.Cache, unsafe.Pointer(parts), allowance) != nil {
		return false
	}
	e.copyParts(parts, level)
	if e.Ticks() != file.Tick || !slices.Equal(e.occupancy.Classes(), classes) ||
		!partsPlan().Structs(unsafe.Pointer(e), e.sound) || !reflect.DeepEqual(e.blasts.Save(), file.Blasts) {
		return false
	}
	e.rebuildDerived()
	e.readEverything()
	e.fromFile, e.cacheDropped = true, false
	return true
}

func (e *Engine) sound(pointer reflect.Value) bool {
	switch v := pointer.Interface().(type) {
	case *geom.Space:
		return *v == geom.Space{} || *v == geom.SpaceOf(e.Map())
	case *search.Field, *search.Regions:
		shape := pointer.Elem().FieldByName("shape")
		return shape.IsZero() || shape.Equal(reflect.ValueOf(e.Map()).Elem().FieldByName("shape"))
	case interface{ Sound() bool }:
		return v.Sound()
	}
	return true
}

// readEverything makes the calls that a game makes between ticks, where a panic would reach it.
func (e *Engine) readEverything() {
	var cells []search.Cell
	for table := range e.world.Tables() {
		for _, entity := range table.Entities {
			e.Route(entity)
			e.Facing(entity)
			e.MotionAfter(entity, 0)
			cells = e.AppendRoute(cells[:0], entity)
		}
	}
	for claim := range e.Claims() {
		cells = append(cells[:0], claim.Min)
	}
	e.Hash()
}

// blamesCache reports whether a panic under way is one that a file's cache could have caused.
func (e *Engine) blamesCache(cause error) bool {
	_, isFault := errors.AsType[runtime.Error](cause)
	return e.fromFile && isFault && bytes.Contains(debug.Stack(), []byte("/systems/internal/"))
}

// startParts does without a cache: the parts start afresh on the world as it is.
func (e *Engine) startParts(level *search.Grid, classes []occupancy.Class, blasts blast.Saved) {
	e.spawns, e.fromFile = 0, false
	e.makeParts(level, classes)
	e.cacheDropped = true
	e.blasts.Load(&blasts)
	if e.schedule.occupancy.runsStock() {
		e.occupancy.Sync()
	}
}
