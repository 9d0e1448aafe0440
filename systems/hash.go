package systems

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/cespare/xxhash/v2"
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
	"github.com/hud-asteroids/engine/systems/internal/state"
)

// Hash returns a digest of what a [Snapshot] holds, but for what is cosmetic or not registered.
// Equal seeds and inputs give equal hashes on every platform, whatever handles the entities have.
// It reads the whole state, so it is not for every tick of a large game.
func (e *Engine) Hash() uint64 {
	d, sum := e.newDigest(), xxhash.New()
	flush := func() {
		_, _ = sum.Write(d.Bytes) // it never fails
		d.Bytes = d.Bytes[:0]
	}
	for p := range e.pieces {
		d.AddString(p.name)
		if d.Add(p.plan, p.at); len(d.Bytes) > 1<<12 {
			flush()
		}
	}
	flush()
	return sum.Sum64()
}

// Difference is the first place where two engines' states differ.
type Difference struct {
	// Part is "tick", "map", "entities", "resources", "events", "random", "systems", or one of
	// the engine's own, such as "routes" or "traffic".
	Part string
	// Entity is the one concerned, as the first engine knows it, or donburi.Null.
	Entity donburi.Entity
	// Name is that of the component, the resource or the event, and Field leads to the value within it or the part.
	Name, Field string
	// A and B are what each engine has there.
	A, B string
}

// String says it in one line.
func (d Difference) String() string {
	where := d.Part
	if d.Entity != donburi.Null {
		where += fmt.Sprintf(", entity %d", d.Entity.Id())
	}
	if value := strings.TrimSpace(d.Name + " " + d.Field); value != "" {
		where += ", " + value
	}
	return fmt.Sprintf("%s: %s against %s", where, d.A, d.B)
}

// Diff returns the first reason why two engines' hashes differ, and false if there is none. To
// compare with a run elsewhere, restore its snapshot into an engine here.
func (e *Engine) Diff(other *Engine) (Difference, bool) {
	mine, theirs := e.newDigest(), other.newDigest()
	next, stop := iter.Pull(other.pieces)
	defer stop()
	for a := range e.pieces {
		b, _ := next() // both end with their parts, so any other difference comes first
		d := Difference{Part: a.part, Entity: a.entity, Name: a.name}
		if a.part != b.part || a.name != b.name || a.plan != b.plan {
			d.A, d.B = a.String(), b.String()
			return d, true
		}
		found, differ := state.Compare(a.plan, a.at, b.at, mine, theirs)
		if !differ {
			continue
		}
		d.Field, d.A, d.B = strings.TrimPrefix(found.Path, "."), found.A, found.B
		if a.plan == partsPlan() {
			d.Part, d.Field, _ = strings.Cut(d.Field, ".")
			d.Entity = found.Entity
		}
		return d, true
	}
	return Difference{}, false
}

// piece is one value of the hashed state.
type piece struct {
	part, name string
	entity     donburi.Entity
	plan       *state.Plan
	at         unsafe.Pointer
}

func (p piece) String() string { return strings.TrimSpace(p.part + " " + p.name) }

func pieceOf[T any](part string, value T) piece {
	plan, _ := state.For(reflect.TypeFor[T](), state.Exact) // each is plain data
	return piece{part: part, plan: plan, at: unsafe.Pointer(&value)}
}

// pieces yields the hashed state, causes before their effects as far as that can be.
func (e *Engine) pieces(yield func(piece) bool) {
	e.occupancy.NoteRooms()
	var off []string
	for _, system := range e.schedule.systems {
		if system.off && system.stock != nil {
			off = append(off, system.Name)
		}
	}
	_ = yield(pieceOf("tick", e.Ticks())) && yield(pieceOf("systems", struct{ Off []string }{off})) &&
		yield(pieceOf("map", savefile.MapOf(e.Map()))) && e.entityPieces(yield) && e.valuePieces(yield) &&
		yield(pieceOf("random", e.source)) && yield(piece{part: "parts", plan: partsPlan(), at: unsafe.Pointer(e)})
}

// hashedTables yields the entities that count, with those of their components that do.
func (e *Engine) hashedTables(yield func([]donburi.Entity, registry) bool) {
	var hashed registry
	for _, archetype := range e.world.Archetypes() {
		hashed = hashed[:0]
		for _, r := range e.registry {
			if r.kind == componentKind && !r.cosmetic && archetype.Layout().HasComponent(r.component) {
				hashed = append(hashed, r)
			}
		}
		if len(hashed) > 0 && !archetype.Layout().HasComponent(components.Cosmetic) && !yield(archetype.Entities(), hashed) {
			return
		}
	}
}

func (e *Engine) entityPieces(yield func(piece) bool) bool {
	var layouts []string // an empty table's place decides the order of entities to come
	for entities, hashed := range e.hashedTables {
		var names []string
		for _, r := range hashed {
			names = append(names, r.name)
		}
		if layout := strings.Join(names, " "); !slices.Contains(layouts, layout) {
			layouts = append(layouts, layout)
		}
		for _, entity := range entities {
			entry := e.world.Entry(entity)
			for _, r := range hashed {
				if !yield(piece{"entities", r.name, entity, r.list.Elem(), entry.Component(r.component)}) {
					return false
				}
			}
		}
	}
	return yield(pieceOf("entities", struct{ Tables []string }{layouts}))
}

func (e *Engine) valuePieces(yield func(piece) bool) bool {
	for _, r := range e.registry {
		p, more := piece{name: r.name, plan: r.list.Elem()}, true
		switch {
		case r.cosmetic:
		case r.kind == resourceKind:
			p.part, p.at = "resources", r.resource
			more = yield(p)
		case r.kind == eventKind:
			for left := len(r.buffer.since(e.schedule.firstTurnOfTick)); more && left > 0; left-- {
				p.part, p.at = "events", r.buffer.fromEnd(left)
				more = yield(p)
			}
		}
		if !more {
			return false
		}
	}
	return true
}

// newDigest returns a digest that numbers entities from 1 in the world's order. All that are
// gone or do not count are -1.
func (e *Engine) newDigest() *state.Digest {
	var numbers []int32 // by id
	count := int32(0)
	for entities := range e.hashedTables {
		for _, entity := range entities {
			count++
			numbers = resized(numbers, max(len(numbers), int(entity.Id())+1))
			numbers[entity.Id()] = count
		}
	}
	return &state.Digest{Number: func(entity donburi.Entity) int {
		switch id := int64(entity.Id()); {
		case entity == donburi.Null:
			return 0
		case id >= int64(len(numbers)) || numbers[id] == 0 || !e.world.Valid(entity):
			return -1
		default:
			return int(numbers[id])
		}
	}}
}
