package ecs

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"
)

var (
	number = donburi.NewComponentType[int]()
	word   = donburi.NewComponentType[string]()
)

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}

func TestFindRefusesStaleAndForeignHandles(t *testing.T) {
	inner := donburi.NewWorld()
	made := inner.CreateMany(3, number)
	inner.Remove(made[0])
	w := NewWorld(inner)
	heir := w.Entry(w.Create(number))
	equal(t, "stale", w.Find(made[0]), nil)
	equal(t, "the heir's entry is valid", heir.Valid(), true)
	equal(t, "null", w.Find(donburi.Null), nil)
	equal(t, "from a larger world", w.Find(donburi.NewWorld().CreateMany(4, number)[3]), nil)
	equal(t, "made before adoption", w.Find(made[2]), w.Entry(made[2]))
	equal(t, "a component that it lacks", Get(w, word, made[2]), nil)
}

func TestTablesAndColumns(t *testing.T) {
	w := NewWorld(nil)
	w.Remove(w.Create(word))
	plain := w.Create(number)
	both := w.CreateMany(3, word, number)
	number.Set(w.Entry(both[1]), new(7))
	for _, c := range []struct {
		with []donburi.IComponentType
		want []int
	}{{nil, []int{1, 3}}, {[]donburi.IComponentType{word}, []int{3}}, {[]donburi.IComponentType{number, word}, []int{3}}} {
		var lengths []int
		for table := range w.Tables(c.with...) {
			lengths = append(lengths, len(table.Entities))
		}
		if !slices.Equal(lengths, c.want) {
			t.Errorf("tables with %v: got lengths %v, want %v", c.with, lengths, c.want)
		}
	}
	numbers, words := NewColumn(number, 0), NewColumn(word, 0)
	for table := range w.Tables(number) {
		column := numbers.Of(table)
		equal(t, "rows", len(column), len(table.Entities))
		for row, entity := range table.Entities {
			equal(t, "cell", column[row], Get(w, number, entity))
		}
		equal(t, "no words", words.Of(table) == nil, table.Entities[0] == plain)
	}
}

func TestRepairLetsCreateFollowAnyMoves(t *testing.T) {
	for moves := range 4 {
		w := NewWorld(nil)
		w.CreateMany(0, word)
		for _, entity := range w.CreateMany(moves, number) {
			w.Entry(entity).AddComponent(word)
		}
		w.Repair()
		w.Repair()
		for _, layout := range [][]donburi.IComponentType{{word}, {number}, {number, word}} {
			equal(t, "valid", w.Valid(w.Create(layout...)), true)
		}
		equal(t, "entities", w.Len(), moves+3)
	}
}

type wrapper struct{ donburi.World }

func TestCallbacksRunOnceEachInOrder(t *testing.T) {
	for name, adopt := range map[string]func(donburi.World){
		"adopted":       func(w donburi.World) { NewWorld(w) },
		"adopted twice": func(w donburi.World) { NewWorld(w); NewWorld(w) },
		"wrapped":       func(w donburi.World) { NewWorld(wrapper{w}) },
	} {
		w, calls := donburi.NewWorld(), ""
		listen := func(created, removed string) {
			w.OnCreate(func(donburi.World, donburi.Entity) { calls += created })
			w.OnRemove(func(donburi.World, donburi.Entity) { calls += removed })
		}
		listen("a", "A")
		adopt(w)
		listen("b", "B")
		w.Remove(w.Create(number))
		listen("c", "C")
		w.Remove(w.Create(number))
		equal(t, name, calls, "abAB"+"abcABC")
	}
}
