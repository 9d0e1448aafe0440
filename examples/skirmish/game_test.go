package main

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/app"
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

func TestIdlingAndRushingLose(t *testing.T) {
	for name, p := range map[string]player{"idle": idle, "infantry": rusher(infantry), "tanks": rusher(tank), "fliers": rusher(flier)} {
		e := begin(t, 1)
		if winner := p.play(t, e); winner != red || e.Ticks() < 100*second {
			t.Errorf("%s: side %d won after %d s", name, winner, e.Ticks()/second)
		}
	}
}

// The general is fair but not fine, and loses about one match in three.
func TestGoodPlayWins(t *testing.T) {
	for seed := range uint64(8) {
		if e := begin(t, seed); general().play(t, e) == blue {
			t.Logf("seed %d: won after %d s", seed, e.Ticks()/second)
			return
		}
	}
	t.Error("the general won no match of eight")
}

// drill is the level with only its flags and bases, and no enemy command.
type drill struct{ *systems.Engine }

func newDrill(t *testing.T) drill {
	t.Helper()
	e := begin(t, 1)
	must(t, e.Enable("enemy", false))
	for entity, u := range systems.All(e, unit) {
		if u.kind != base {
			e.Remove(entity)
		}
	}
	return drill{e}
}

func (d drill) add(of int, side uint8, x, y int) []donburi.Entity {
	at := components.Center(search.Cell{X: x, Y: y})
	if of == tank {
		at = at.Add(components.Vec{X: one / 2, Y: one / 2})
	}
	return []donburi.Entity{d.Create(parts(d.Engine, of, side, at)...)}
}

func (d drill) run(seconds int) {
	for range seconds * second {
		d.Tick()
	}
}

func (d drill) lost(entity donburi.Entity) int {
	return kinds[systems.Get(d.Engine, unit, entity).kind].health - *systems.Get(d.Engine, components.Health, entity)
}

func TestEachKindTakesItsOwnWay(t *testing.T) {
	island := search.Cell{X: 24, Y: 20}
	for _, c := range []struct {
		of                  int
		from, to            search.Cell
		arrives, teleports  bool
		crosses, keepsOutOf uint8
	}{
		{infantry, search.Cell{X: 13, Y: 15}, island, true, true, forest, water},
		{tank, search.Cell{X: 9, Y: 11}, search.Cell{X: 30, Y: 3}, true, false, bridge, forest},
		{tank, search.Cell{X: 6, Y: 15}, island, false, false, road, water},
		{boat, search.Cell{X: 16, Y: 20}, search.Cell{X: 24, Y: 0}, true, false, bridge, grass},
		{flier, search.Cell{X: 2, Y: 22}, island, true, false, water, bridge},
	} {
		d := newDrill(t)
		group, teleported, crossed := d.add(c.of, blue, c.from.X, c.from.Y), false, map[uint8]bool{}
		move(d.Engine, group, c.to, obeying)
		for range 20 * second {
			d.Tick()
			at := placeOf(d.Engine, group[0]).Cell()
			crossed[d.Map().Terrain(at.X, at.Y)], teleported = true, teleported || len(systems.Events[systems.Crossing](d.Engine)) > 0
		}
		if at, _, _ := d.Standing(group[0]); (at == c.to) != c.arrives || teleported != c.teleports || !crossed[c.crosses] || crossed[c.keepsOutOf] {
			t.Errorf("%s from %v ends at %v, over %v; teleported: %v", kinds[c.of].name, c.from, at, crossed, teleported)
		}
	}
}

func TestABoatShellsFromRangeAndAHolderStaysPut(t *testing.T) {
	d := newDrill(t)
	ship, victim := d.add(boat, blue, 24, 16), d.add(tank, red, 29, 11)
	hold(d.Engine, victim, true)
	post := placeOf(d.Engine, victim[0])
	attack(d.Engine, ship, victim[0])
	if d.run(6); d.lost(ship[0]) != 0 || d.lost(victim[0]) == 0 || placeOf(d.Engine, victim[0]) != post {
		t.Fatalf("the boat lost %d and the tank %d", d.lost(ship[0]), d.lost(victim[0]))
	}
	if d.run(12); d.Alive(victim[0]) || systems.Get(d.Engine, unit, ship[0]).stance != guarding {
		t.Error("the tank should be gone, and the boat on guard")
	}
}

func TestAGuardGoesForAnIntruderAndReturns(t *testing.T) {
	d := newDrill(t)
	guard, intruder := d.add(flier, blue, 12, 11), d.add(tank, red, 18, 11)
	post := placeOf(d.Engine, guard[0])
	if d.run(2); placeOf(d.Engine, guard[0]) == post {
		t.Error("the guard did not stir")
	}
	if d.run(10); d.Alive(intruder[0]) || d.lost(guard[0]) != 0 || placeOf(d.Engine, guard[0]) != post {
		t.Errorf("the guard is at %v, and lost %d", placeOf(d.Engine, guard[0]).Cell(), d.lost(guard[0]))
	}
}

func TestForestHalvesDamageAndRockStopsShots(t *testing.T) {
	for _, c := range []struct{ gunX, gunY, x, y, want int }{{13, 11, 15, 11, 14}, {13, 11, 13, 14, 7}, {16, 9, 16, 5, 0}} {
		d := newDrill(t)
		d.add(tower, red, c.gunX, c.gunY)
		victim := d.add(infantry, blue, c.x, c.y)
		hold(d.Engine, victim, true)
		for d.Ticks() < 40 {
			d.Tick()
		}
		if got := d.lost(victim[0]); got != c.want {
			t.Errorf("%+v: it lost %d", c, got)
		}
	}
}

func TestOnlyUnopposedInfantryTakesAFlag(t *testing.T) {
	d := newDrill(t)
	must(t, d.Enable("fight", false))
	expect := func(what string, want int) {
		t.Helper()
		if d.run(4); income(d.Engine, blue) != want {
			t.Errorf("%s: the income is %d", what, income(d.Engine, blue))
		}
	}
	d.add(flier, blue, 17, 14)
	expect("a flier", 3)
	d.add(infantry, blue, 17, 15)
	rival := d.add(infantry, red, 17, 13)
	expect("both sides", 3)
	d.Remove(rival[0])
	expect("alone", 5)
}

func TestWhatIsBoughtIsPaidForAndComesOutOnItsGround(t *testing.T) {
	d := newDrill(t)
	matchOf(d.Engine).armies[blue].gold = 230
	for _, of := range []int{tank, tank, boat, infantry} {
		must(t, buy(d.Engine, blue, of))
	}
	if buy(d.Engine, blue, infantry) == nil {
		t.Error("infantry was bought on credit")
	}
	d.run(3)
	var wet []bool
	for _, entity := range troops(d.Engine, blue) {
		at := placeOf(d.Engine, entity).Cell()
		wet = append(wet, d.Map().Terrain(at.X, at.Y) == water)
	}
	if !slices.Equal(wet, []bool{false, false, true, false}) {
		t.Errorf("on water: %v", wet)
	}
}

func TestASavedBattleGoesOnAsItWould(t *testing.T) {
	e, later := begin(t, 1), begin(t, 2)
	for p := general(); e.Ticks() < 45*second || len(systems.Events[systems.Detonation](e)) == 0; {
		p.tick(e)
	}
	var snapshot systems.Snapshot
	var file bytes.Buffer
	must(t, e.Snapshot(&snapshot))
	_, err := snapshot.WriteTo(&file)
	must(t, err)
	read, err := systems.ReadSnapshot(&file)
	must(t, err)
	must(t, later.Restore(read))
	drill{e}.run(40)
	if (drill{later}).run(40); later.Hash() != e.Hash() {
		t.Error("the two have parted")
	}
}

func TestItRunsFromTheCommandLineAndNamesWhatALevelLacks(t *testing.T) {
	for args, want := range map[string]string{
		"sim --ticks 60 --json":                   `"name":"fight"`,
		"sim --size 9x9":                          "needs a Tiled or LDtk level",
		"sim --map ../../level/testdata/ford.tmx": `an object of class "base" for each side`,
	} {
		var out strings.Builder
		if app.Run(t.Context(), strings.Fields(args), &out, &out, options); !strings.Contains(out.String(), want) {
			t.Errorf("%s: %s", args, &out)
		}
	}
}
