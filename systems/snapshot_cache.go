package systems

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
	"github.com/hud-asteroids/engine/systems/internal/state"
)

// A file holds the parts twice. Its progress is what a player could notice, in terms that last.
// Its cache is their very state, with which a game goes on bit for bit, but only in this release.

// cacheMeaning must go up when a part's state comes to mean something else but keeps its shape.
const cacheMeaning = 1

// cacheVersion changes with the shape of the parts' state, and with the settings that made it.
func cacheVersion(s settings) uint64 {
	return xxhash.Sum64String(fmt.Sprint(cacheMeaning, s, partsPlan().Shape()))
}

// progress reads only state, so it works on a snapshot's copy of the parts.
func (e *Engine) progress() savefile.Progress {
	return savefile.Progress{
		Occupancy: e.occupancy.Save(e.routes.Bookmark()), Routes: e.routes.Save(e.occupancy), Orders: e.orders.Save(), Traffic: e.traffic.Save(e.routes),
		Survey: e.traffic.Survey, Crowds: e.followers.Save(e.flows), Touches: e.contacts.Save(), Fog: e.vision.Save(),
	}
}

// loadProgress makes the parts afresh on the world as it is, and has them take up what was under way.
func (e *Engine) loadProgress(file *savefile.Document, level *search.Grid, classes []occupancy.Class) {
	e.clock.Set(file.Tick)
	e.blasts, e.spawns, e.cacheDropped = nil, 0, true
	e.makeParts(level, classes)
	e.occupancy.Load(&file.Progress.Occupancy)
	e.routes.Load(&file.Progress.Routes)
	e.orders.Load(file.Progress.Orders)
	e.traffic.Load(file.Progress.Traffic, file.Progress.Survey)
	e.contacts.Load(file.Progress.Touches)
	e.vision.Load(file.Progress.Fog)
	e.blasts.Load(&file.Blasts)
	if e.schedule.occupancy.runsStock() {
		e.occupancy.Sync()
	}
	e.followers.Load(&file.Progress.Crowds)
	e.danger.Measure()
}

// adoptCache restores the parts from a file's cache, which may hold anything. It reports whether
// that is safe to use and agrees with the rest of the file. If not, the parts must be made afresh.
func (e *Engine) adoptCache(file *savefile.Document, level *search.Grid, classes []occupancy.Class, decoder *state.Decoder) bool {
	parts := new(Engine)
	if file.CacheVersion != cacheVersion(e.config.settings()) || decoder.Unmarshal(partsPlan(), file.Cache, unsafe.Pointer(parts)) != nil ||
		parts.occupancy == nil || parts.danger == nil || parts.routes == nil || parts.orders == nil || parts.traffic == nil ||
		parts.flows == nil || parts.followers == nil || parts.contacts == nil || parts.blasts == nil || parts.vision == nil {
		return false
	}
	e.copyParts(parts, level)
	// Each check relies on those before it.
	if !e.occupancy.Valid() || !e.danger.Valid() || !e.routes.Valid() || !e.orders.Valid() || !e.traffic.Valid() || !e.flows.Valid() || !e.followers.Valid() || !e.blasts.Valid() || !e.vision.Valid() {
		return false
	}
	space := e.occupancy.Space
	if e.Ticks() != file.Tick || !e.occupancy.HasClasses(classes) || !reflect.DeepEqual(e.blasts.Save(), file.Blasts) ||
		!reflect.DeepEqual(e.progress(), file.Progress) || !file.Progress.Occupancy.Valid(space) || !file.Progress.Routes.Valid(space) {
		return false
	}
	e.rebuildDerived()
	e.cacheDropped = false
	return true
}
