package systems_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/yohamta/donburi"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems"
)

// reloaded saves a resource, and loads it into a variable of what may be another type.
func reloaded[New, Old any](t *testing.T, old Old, cosmetic bool) (now New, err error) {
	before, after := field(t, 2, 2), field(t, 2, 2)
	was, is := systems.Resource("it", &old), systems.Resource("it", &now)
	if cosmetic {
		was, is = was.Cosmetic(), is.Cosmetic()
	}
	must(t, before.Register(was))
	must(t, after.Register(is))
	err = after.load(before.file())
	return now, err
}

func kept[Old, New any](t *testing.T, old Old, want New, cosmetic bool) {
	t.Helper()
	if got, err := reloaded[New](t, old, cosmetic); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v came back as %+v, want %+v: %v", old, got, want, err)
	}
}

func refused[New, Old any](t *testing.T, old Old, words ...string) {
	t.Helper()
	for _, cosmetic := range []bool{false, true} {
		got, err := reloaded[New](t, old, cosmetic)
		contains(t, fmt.Sprint(err), append(words, `resource "it"`)...)
		equal(t, "the variable is untouched", reflect.ValueOf(got).IsZero(), true)
	}
}

type oldStats struct {
	hp, Rank int
}

type newStats struct {
	_      struct{} `was:"Rank"`
	Hp     int      `was:"health, hp"`
	Armour int
}

func TestAChangedTypeKeepsEveryValueThatItHasAPlaceFor(t *testing.T) {
	old, now := oldStats{7, 3}, newStats{Hp: 7}
	kept(t, old, now, false)
	kept(t, now, now, false)
	kept(t, []oldStats{old, {}}, [3]newStats{now}, false)
	kept(t, map[oldStats][]oldStats{old: {old}}, map[newStats][]newStats{now: {now}}, false)
	kept(t, [2]int8{1, -2}, []int64{1, -2}, false)
	kept(t, [2]byte{1, 2}, [3]byte{1, 2}, false)
	kept(t, uint8(200), 200, false)
	kept(t, [2]byte{1, 255}, [3]int16{1, 255}, false)
	kept(t, oldStats{}, struct{ Other string }{}, false)
	kept(t, map[string]int{"hp": 7}, now, false)
}

func TestAValueWithNoPlaceIsRefusedByName(t *testing.T) {
	t.Parallel()
	type holder[T any] struct{ Inner struct{ Values T } }
	var six holder[[6]int]
	six.Inner.Values[5] = 1
	refused[holder[[4]int]](t, six, "Inner.Values", "6 saved values", "[4]int")
	refused[[4]byte](t, [6]byte{1}, "6 saved values")
	refused[[4]int](t, [6]byte{1}, "6 saved values")
	refused[[]int8](t, []byte{200}, "int8")
	refused[[]bool](t, []byte{1}, "bool")
	refused[[1]oldStats](t, []oldStats{{}, {}}, "2 saved values")
	refused[oldStats](t, map[string]int{"gold": 1}, "gold")
	refused[oldStats](t, map[int]int{1: 1}, "oldStats")
	refused[struct{ Hp, Rank int }](t, oldStats{7, 3}, "the field hp", "`was:\"hp\"`")
	refused[map[int][]struct{ hp int }](t, map[int][]oldStats{1: {{}, {7, 3}}}, "Rank")
	refused[newStats](t, struct{ hp, health int }{1, 2}, "hp")
	refused[struct{ hp int8 }](t, oldStats{hp: 300}, "the field hp", "int8")
	refused[struct{ hp uint }](t, oldStats{hp: -1}, "the field hp")
	refused[struct{ hp bool }](t, oldStats{hp: 1}, "the field hp")
	refused[struct{ hp []int }](t, oldStats{hp: 1}, "the field hp")

	_, err := reloaded[map[newStats]int](t, map[oldStats]int{{7, 1}: 1, {7, 2}: 2}, false)
	contains(t, fmt.Sprint(err), "two saved keys")
	_, err = reloaded[struct{ hp *int }](t, oldStats{hp: 1}, true)
	contains(t, fmt.Sprint(err), "the field hp")
	_, err = reloaded[[]*int](t, []int{1}, true)
	contains(t, fmt.Sprint(err), "does not fit")
	contains(t, fmt.Sprint(field(t, 2, 2).Register(systems.Resource("it", new(struct {
		A int `was:"B"`
		B int
	})))), `have or had the name "B"`)
}

func TestAMapThatWouldTakeTooMuchMemoryIsRefused(t *testing.T) {
	small := map[int]struct{}{}
	for i := range 300 {
		small[i] = struct{}{}
	}
	_, err := reloaded[map[int]struct{ Cells [1 << 20]byte }](t, small, false)
	contains(t, fmt.Sprint(err), "too much memory")
}

func TestASnapshotsSizeCountsItsMaps(t *testing.T) {
	s, trails := field(t, 2, 2), map[int64][]byte{}
	must(t, s.Register(systems.Resource("trails", &trails)))
	empty := s.snapshot().Size()
	for i := range int64(1000) {
		trails[i] = make([]byte, 100)
	}
	if added := s.snapshot().Size() - empty; added < 1000*(8+100) || added > 1000*300 {
		t.Errorf("1,000 entries of 100 bytes added %d bytes", added)
	}
}

func TestWhatIsCosmeticKeepsAllButItsPointers(t *testing.T) {
	type sprite struct {
		name  string
		image *int
	}
	a, b := new(int), new(int)
	kept(t, map[string]*int{"ship": a, "rock": nil}, map[string]*int{"ship": nil, "rock": nil}, true)
	kept(t, []*int{a, b}, []*int{nil, nil}, true)
	kept(t, struct{ Frames map[int][]func() }{map[int][]func(){2: {t.Fail}}}, struct{ Frames map[int][]func() }{map[int][]func(){2: {nil}}}, true)
	kept(t, map[sprite]int{{"ship", a}: 1, {"ship", b}: 1}, map[sprite]int{{name: "ship"}: 1}, true)
	kept(t, map[[1]sprite]int{{{image: a}}: 1, {}: 1}, map[[1]sprite]int{{}: 1}, true)
	kept(t, map[*int]int{a: 1, b: 2}, map[*int]int(nil), true)
	kept(t, a, (*int)(nil), true)
}

func TestADroppedNameLeavesTheRestOfAFileWhole(t *testing.T) {
	old, e := field(t, 4, 4), field(t, 4, 4)
	rank, gold := donburi.NewComponentType[int](), 5
	must(t, old.Register(systems.Component("rank", rank), systems.Resource("gold", &gold), systems.Event[shout]("shout")))
	ranked := systems.With(old.Engine, rank, 1)
	health := func(n int) systems.Part { return systems.With(old.Engine, Health, n) }
	only := old.Create(ranked)
	lonely := old.file()
	entities := []donburi.Entity{
		old.Create(health(0)), old.Create(health(1), systems.With(old.Engine, Fragment, 9)), old.Create(health(2), ranked), old.Create(health(3)),
	}
	systems.Emit(old.Engine, shout{})
	contains(t, fmt.Sprint(e.load(old.file())), `"rank"`, "Dropped")

	must(t, e.Register(systems.Dropped("rank"), systems.Dropped("gold"), systems.Dropped("shout")))
	must(t, e.load(old.file()))
	for i, entity := range entities {
		equal(t, "health", *systems.Get(e.Engine, Health, entity), i)
	}
	equal(t, "entities", fmt.Sprint(e.World().Len(), e.Alive(only)), "4 false")
	must(t, e.load(e.file()))
	must(t, e.load(lonely))
	equal(t, "the removed handle comes back", e.Create(systems.With(e.Engine, Health, 1)) == only, false)
	contains(t, fmt.Sprint(e.Register(systems.Resource("gold", &gold))), "both in use and dropped")
	contains(t, fmt.Sprint(old.Register(systems.Dropped("gold"))), "both in use and dropped")
}
