package systems_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/savefile"
)

// survive loads a body with a true checksum. It must be refused, leaving the engine as it was, or else play.
func (b *brawl) survive(body []byte) (loaded bool) {
	file, err := savefile.Seal(body)
	must(b.t, err)
	before := b.Hash()
	if b.load(file) != nil {
		equal(b.t, "the hash after a refusal", b.Hash(), before)
		return false
	}
	b.readEverything()
	start := b.Ticks()
	b.run(25)
	b.snapshot()
	equal(b.t, "ticks", b.Ticks(), start+25)
	return true
}

// readEverything makes the calls that a game makes between ticks.
func (b *brawl) readEverything() {
	for entity, at := range systems.All(b.Engine, Position) {
		b.Route(entity)
		b.Facing(entity)
		b.MotionAfter(entity, One/2)
		b.AppendRoute(nil, entity)
		b.Danger().Path(nil, b.Map(), at.Cell())
		for _, flow := range b.Flows() {
			flow.Path(nil, b.Map(), at.Cell())
		}
	}
	b.RoomFor(NavigatorData{}, Circle(One/3), mid(0, 0))
	b.Hash()
}

func bodyOf(t testing.TB, file []byte) []byte {
	body, _, err := savefile.Open(bytes.NewReader(file))
	must(t, err)
	return body
}

// place is somewhere in decoded CBOR.
type place struct {
	value any
	set   func(any)
}

// listPlaces groups the places in a value by their keys, so that a rare field is chosen as often as a common one.
func listPlaces(into map[string][]place, path string, p place) {
	into[path] = append(into[path], p)
	switch v := p.value.(type) {
	case map[any]any:
		for _, key := range slices.SortedFunc(maps.Keys(v), func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }) {
			listPlaces(into, fmt.Sprint(path, ".", key), place{v[key], func(to any) { v[key] = to }})
		}
	case []any:
		for i, value := range v {
			listPlaces(into, path+"[]", place{value, func(to any) { v[i] = to }})
		}
	}
}

func nonsense(random *rand.Rand, like []place) any {
	switch v := like[random.IntN(len(like))].value.(type) {
	case uint64, int64:
		return []any{v, 0, 1, 2, -1, random.IntN(60), 255, 1 << 15, 1<<31 - 1, -1 << 31, 1 << 62}[random.IntN(11)]
	case []any:
		return append(slices.Clone(v[:random.IntN(len(v)+1)]), v[:random.IntN(min(len(v), 2)+1)]...)
	case []byte:
		return v[:len(v)/2]
	case map[any]any:
		return []any{v, nil, map[any]any{}}[random.IntN(3)]
	}
	return nil
}

// nested is CBOR within a byte string of a file's body, decoded so that it can be changed.
type nested struct {
	value any
	owner map[any]any
	key   string
}

var inOrder, _ = cbor.CanonicalEncOptions().EncMode() // so that a failure can be repeated

// garble changes one value of a body at a time, and passes each result to use.
func garble(t testing.TB, body []byte, random *rand.Rand, times int, use func(what string, body []byte)) {
	var document map[any]any
	must(t, cbor.Unmarshal(body, &document))
	places := map[string][]place{}
	listPlaces(places, "file", place{document, func(any) {}})
	var inner []*nested
	open := func(path string, owner map[any]any, key string) {
		if data, ok := owner[key].([]byte); ok {
			n := &nested{owner: owner, key: key}
			must(t, cbor.Unmarshal(data, &n.value))
			listPlaces(places, path, place{n.value, func(to any) { n.value = to }})
			inner = append(inner, n)
		}
	}
	open("cache", document, "Cache")
	for _, values := range document["Values"].([]any) {
		if name := values.(map[any]any)["Name"].(string); strings.HasPrefix(name, "engine.") { // a game checks its own
			open(name, values.(map[any]any), "List")
		}
	}
	paths := slices.Sorted(maps.Keys(places))
	for range times {
		path := paths[random.IntN(len(paths))]
		p, to := places[path][random.IntN(len(places[path]))], nonsense(random, places[path])
		p.set(to)
		for _, n := range inner {
			n.owner[n.key], _ = inOrder.Marshal(n.value)
		}
		garbled, _ := inOrder.Marshal(document)
		p.set(p.value)
		use(fmt.Sprintf("%s = %.60s", path, fmt.Sprint(to)), garbled)
	}
}

func TestNonsenseWithATrueChecksumIsRefusedOrHarmless(t *testing.T) {
	t.Parallel()
	var refused, withCache, without int
	for seed := range seeds(4) {
		config := brawlConfig(t, seed+1)
		config.Workers = 1 + seed%2
		b := newBrawl(t, config)
		b.run(200)
		file := b.file()
		if seed%4 == 3 {
			file = withoutCache(t, file)
		}
		garble(t, bodyOf(t, file), rand.New(rand.NewPCG(uint64(seed), 3)), 60, func(what string, body []byte) {
			if message := panicOf(func() {
				if !b.survive(body) {
					refused++
				} else if b.Stats().CacheDropped {
					without++
				} else {
					withCache++
				}
			}); message != "" {
				t.Errorf("seed %d, with %s: %.300s", seed, what, message)
				b = newBrawl(t, config)
			}
		})
	}
	if min(refused, withCache, without) == 0 {
		t.Errorf("%d files were refused, %d loaded with their caches and %d without", refused, withCache, without)
	}
}

func TestANavigatorWhoseProgressMakesNoSenseStartsAgain(t *testing.T) {
	for name, spoil := range map[string]func(*nav.SavedNavigator){
		"an end off the map":    func(n *nav.SavedNavigator) { n.Route.End.Y = -1 },
		"a target off the map":  func(n *nav.SavedNavigator) { n.Route.Wanted.X = 1 << 15 },
		"a far target off it":   func(n *nav.SavedNavigator) { n.Route.Status, n.Route.Toward.X = search.Partial, 1<<15 },
		"a step beyond the end": func(n *nav.SavedNavigator) { n.Route.Next = int32(len(n.Route.Cells)) },
		"a place beyond it":     func(n *nav.SavedNavigator) { n.Route.At = int32(len(n.Route.Cells)) },
	} {
		s := field(t, 6, 1)
		s.snack(5, 0)
		unit := s.unit(mid(0, 0), NavigatorData{Goal: ToNearest(food), Speed: One / 4})
		s.run(2)
		document, err := savefile.Read(bytes.NewReader(s.file()))
		must(t, err)
		spoil(&document.Progress.Routes.Navigators[0])
		file, err := document.Encode()
		must(t, err)
		must(t, s.load(file))
		equal(t, name+": cells in its route", len(s.AppendRoute(nil, unit)), 0)
		s.run(40)
		equal(t, name+": its place", *s.at(unit), mid(5, 0))
	}
}

func TestAPanicAfterALoadIsPassedOn(t *testing.T) {
	s := field(t, 4, 4)
	rock := s.rock(mid(1, 1), Vec{}, One/3)
	must(t, s.load(s.file()))
	var none []int
	s.system("faulty", systems.Decide, func(e *systems.Engine) {
		e.GridWithout(rock, 0, func(g *search.Grid) { none[g.Width()]++ })
	})
	contains(t, panicOf(s.Tick), `system "faulty" panicked`, "index out of range")
}

// FuzzSnapshot changes a real file where its input says. Whole files as inputs are so long that the
// fuzzer would spend its time shortening them.
func FuzzSnapshot(f *testing.F) {
	var bodies [][]byte
	for seed := range 3 {
		b := newBrawl(f, brawlConfig(f, seed+1))
		b.run(120)
		bodies = append(bodies, bodyOf(f, b.file()), bodyOf(f, withoutCache(f, b.file())))
	}
	for i := range uint8(len(bodies)) {
		f.Add(i, uint64(i), uint32(0), uint8(0))
	}
	f.Fuzz(func(t *testing.T, file uint8, seed uint64, at uint32, flip uint8) {
		i := int(file) % len(bodies)
		garble(t, bodies[i], rand.New(rand.NewPCG(seed, 3)), 1, func(what string, body []byte) {
			t.Log(what)
			body[at%uint32(len(body))] ^= flip
			newBrawl(t, brawlConfig(t, i/2+1)).survive(body)
		})
	})
}
