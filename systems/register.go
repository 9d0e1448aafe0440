package systems

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/state"
)

// Registration names a piece of a game's state for [Engine.Register]. Make one with
// [Component], [Resource], [Event] or [Dropped].
type Registration struct {
	name     string
	kind     string
	typ      reflect.Type
	cosmetic bool

	component donburi.IComponentType
	resource  unsafe.Pointer
	queue     func(*events) eventBuffer
}

// The kinds of Registration, as files name them.
const (
	componentKind = "component"
	resourceKind  = "resource"
	eventKind     = "event"
)

const droppedKind = "dropped name"

// Component names a component type.
func Component(name string, c donburi.IComponentType) Registration {
	if c == nil {
		return Registration{name: name, kind: componentKind}
	}
	return Registration{name: name, kind: componentKind, typ: c.Typ(), component: c}
}

// Resource names a variable that lives outside the world, such as a score. A restore writes to it.
func Resource[T any](name string, variable *T) Registration {
	if variable == nil {
		return Registration{name: name, kind: resourceKind}
	}
	return Registration{name: name, kind: resourceKind, typ: reflect.TypeFor[T](), resource: unsafe.Pointer(variable)}
}

// Event names a type of event, so that those not yet read are kept.
func Event[T any](name string) Registration {
	return Registration{name: name, kind: eventKind, typ: reflect.TypeFor[T](), queue: func(v *events) eventBuffer { return queueOf[T](v) }}
}

// Dropped names a component, a resource or an event that the game no longer has, so that a file
// that holds it loads without it. An entity that had only dropped components is removed.
func Dropped(name string) Registration { return Registration{name: name, kind: droppedKind} }

// Cosmetic returns the registration of something that the simulation never reads. It is in
// snapshots but not in the hash, and may hold anything. Pointers, functions and interfaces
// are copied as they are in memory, and come back from a file as nil. So does a map that is keyed by
// them, and of keys that differ only in them a file keeps one.
func (r Registration) Cosmetic() Registration {
	r.cosmetic = true
	return r
}

// registered is a Registration that an engine has accepted.
type registered struct {
	Registration
	list   *state.Plan // of a slice of its values
	buffer eventBuffer
}

// registry is in order of name, so that the order of registering does not matter.
type registry []*registered

func (rs registry) search(name string) (int, bool) {
	return slices.BinarySearchFunc(rs, name, func(r *registered, name string) int { return cmp.Compare(r.name, name) })
}

func (rs registry) named(name string) *registered {
	if i, ok := rs.search(name); ok {
		return rs[i]
	}
	return nil
}

// component returns the place of a component type, or -1.
func (rs registry) component(c donburi.IComponentType) int {
	return slices.IndexFunc(rs, func(r *registered) bool { return r.component == c })
}

const stockPrefix = "engine."

func stockState() []Registration {
	return []Registration{
		Component("Position", components.Position), Component("Velocity", components.Velocity), Component("Body", components.Body),
		Component("Navigator", components.Navigator), Component("Follower", components.Follower), Component("Health", components.Health),
		Component("Explosive", components.Explosive), Component("Fragment", components.Fragment), Component("Vision", components.Vision),
		Component("Cosmetic", components.Cosmetic).Cosmetic(),
		// Registering an event makes its buffer, so that the first does not allocate in a warm tick.
		Event[Arrival]("Arrival"), Event[PartialArrival]("PartialArrival"), Event[Stall]("Stall"),
		Event[Crossing]("Crossing"), Event[Collision]("Collision"), Event[Separation]("Separation"),
		Event[Detonation]("Detonation"), Event[BlastHit]("BlastHit"), Event[Debris]("Debris"),
		Event[DoorSwing]("DoorSwing"), Event[RoomChange]("RoomChange"),
	}
}

func (e *Engine) registerStock() (err error) {
	for _, r := range stockState() {
		r.name = stockPrefix + r.name
		err = errors.Join(err, e.register(r))
	}
	return err
}

// Register makes a game's own components, resources and events part of [Engine.Hash] and of
// snapshots. Files hold them by these names, and their fields by theirs. A file with a value that
// has no place is refused, so say what became of a field with a tag:
//
//	Hp int      `was:"hp,health"` // renamed
//	_  struct{} `was:"Rank"`      // dropped
//
// They may hold integers, booleans, strings and entities, in structs, arrays, slices and maps,
// exported or not. Anything else is an error unless it is [Registration.Cosmetic], as it could
// differ between two runs that agree. Register stops at the first error.
func (e *Engine) Register(registrations ...Registration) error {
	for _, r := range registrations {
		if r.name == "" || strings.HasPrefix(r.name, stockPrefix) {
			return fmt.Errorf("systems: cannot register %q: give it a name that does not begin with %q", r.name, stockPrefix)
		}
		if err := e.register(r); err != nil {
			return fmt.Errorf("systems: cannot register the %s %q: %w", r.kind, r.name, err)
		}
	}
	return nil
}

func (e *Engine) register(r Registration) error {
	if r.kind == droppedKind && e.registry.named(r.name) == nil {
		e.dropped = append(e.dropped, r.name)
		return nil
	}
	if r.kind == droppedKind || slices.Contains(e.dropped, r.name) {
		return errors.New("a name cannot be both in use and dropped")
	}
	if r.typ == nil {
		return errors.New("it is nil, or of an interface type")
	}
	rules := state.Exact
	if r.cosmetic {
		rules = state.Loose
	}
	if _, err := state.For(r.typ, rules); errors.Is(err, state.ErrNotData) {
		return fmt.Errorf("%w; use integers, or mark it Cosmetic", err)
	} else if err != nil {
		return err
	}
	list, _ := state.For(reflect.SliceOf(r.typ), rules) // as its elements have a plan
	for _, old := range e.registry {
		same := old.kind == r.kind && old.typ == r.typ && old.component == r.component && old.resource == r.resource
		switch {
		case same && old.name == r.name && old.cosmetic == r.cosmetic:
			return nil
		case old.name == r.name:
			return fmt.Errorf("another %s has that name", old.kind)
		case same:
			return fmt.Errorf("it is already registered as %q", old.name)
		}
	}
	added := &registered{Registration: r, list: list}
	if r.queue != nil {
		added.buffer = r.queue(&e.events)
	}
	at, _ := e.registry.search(r.name)
	e.registry = slices.Insert(e.registry, at, added)
	return nil
}

// checkRegistered names every component and event that a snapshot would lose.
func (e *Engine) checkRegistered() error {
	var lost []string
	for _, archetype := range e.world.Archetypes() {
		for _, c := range archetype.ComponentTypes() {
			if e.registry.component(c) < 0 {
				lost = append(lost, "the component "+cmp.Or(c.Name(), c.Typ().String()))
			}
		}
	}
	for _, buffer := range e.events.buffers {
		if !slices.ContainsFunc(e.registry, func(r *registered) bool { return r.buffer == buffer }) {
			lost = append(lost, "the event "+buffer.eventType().String())
		}
	}
	if lost == nil {
		return nil
	}
	slices.Sort(lost)
	return fmt.Errorf("systems: a snapshot would lose %s: name each to Engine.Register", strings.Join(slices.Compact(lost), ", "))
}
