package level_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/level"
	"github.com/hud-asteroids/engine/search"
)

const ground = `<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16">
	<tile id="1" type="water"/><tile id="2" class="Bridge"/><tile id="3" type="StoneWall"/>
	<tile id="4"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
	<tile id="5"><properties><property name="walkable" value="false"/></properties></tile>
	<tile id="6"><properties><property name="cost" type="int" value="7"/><property name="kind" value="mud"/></properties></tile>
	<tile id="7"><properties><property name="cost" type="int" value="900"/><property name="solid" value="false"/></properties></tile>
	<tile id="8"><objectgroup><object x="0" y="0" width="17" height="1"/></objectgroup></tile>
	<wangsets><wangset><wangcolor name="grass"/><wangcolor name="sand"/><wangtile tileid="9" wangid="0,1,0,2,0,2,0,2"/></wangset></wangsets>
	</tileset>`

func TestTheDefaultRule(t *testing.T) {
	wantGrid(t, read(t, "a.tmx", tmx(8, 1, "", ground+csvLayer("", "1,2,3,4,5,6,7,8"))), nil, "...###7+")
	for attributes, want := range map[string]string{
		`name="Walls"`: "#+#", `name="my_collision 2" visible="0"`: "#+#", `name="HUDObstacles"`: "#+#", `class="solid"`: "#+#",
		`name="Wall shadows"`: ".+#", `name="Wallpaper"`: ".+#", `name="NoCollision"`: ".+#", `name="Walls" offsetx="12"`: ".##",
	} {
		wantGrid(t, read(t, "a.tmx", tmx(3, 1, "", ground+csvLayer(attributes, "1,8,4")+csvLayer("", "0,0,4"))), nil, want)
	}
	wantGrid(t, read(t, "a.tmx", tmx(4, 2, "", `<group name="Collision"><objectgroup><object x="15" y="0" width="34" height="17"/></objectgroup></group>`)),
		nil, ".##.", "....")
}

func TestNoWallsListsTheLayers(t *testing.T) {
	content := tmx(1, 1, "", csvLayer(`name="Ground"`, "0")+`<objectgroup name="Things"/>`)
	const want = `a.tmx: no walls found, so every cell is open: the layers are "Ground", "Things"`
	g, err := read(t, "a.tmx", content).Grid()
	if wantError(t, err, want); !errors.Is(err, level.ErrNoWalls) || g.OpenCells() != 1 {
		t.Errorf("got %v, %v", g, err)
	}
	m, err := level.ReadMap(files("a.tmx", content), "a.tmx", level.MapOptions{})
	if err != nil || m.Warning != want {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestTheLastRuleStands(t *testing.T) {
	l := read(t, "a.tmx", tmx(5, 1, "", ground+csvLayer(`name="Ground"`, "2,2,7,10,8")+csvLayer(`name="Over"`, "0,3,0,0,0")))
	wantGrid(t, l, []level.Rule{level.Match{Class: "water"}.Wall(), level.Match{Class: "bridge"}.Terrain(2)}, "#2...")
	wantGrid(t, l, []level.Rule{level.Match{Class: "bridge"}.Terrain(2), level.Match{Layer: "ground"}.Wall()}, "#####")
	wantGrid(t, l, []level.Rule{level.Match{Property: "kind=MUD"}.TerrainFrom("cost"), level.Match{Class: "grass"}.Wall(), level.Match{Name: "sand"}.Terrain(0)}, "..70.")
	_, err := l.Grid(level.Match{Layer: "Wals"}.Wall())
	wantError(t, err, `a.tmx: there is no layer "Wals": the layers are "Ground", "Over"`)
	_, err = l.Grid(level.Match{}.TerrainFrom("cost"))
	wantError(t, err, `a.tmx: layer "Ground": tile 7 of "ground": the property "cost" is "900", but must be a whole number from 0 to 255`)
	_, err = l.Grid(level.Rule{})
	wantError(t, err, "a rule is empty")
}

func TestCollisionShapesFollowTheirTile(t *testing.T) {
	const tree = `<tileset firstgid="1" tilewidth="32" tileheight="32"><tile id="0"><objectgroup><object x="16" y="0" width="16" height="16"/></objectgroup></tile></tileset>`
	for gid, rows := range map[uint32][]string{
		1: {".#", ".."}, 0x80000001: {"#.", ".."}, 0x40000001: {"..", ".#"}, 0x20000001: {"..", "#."}, 0xa0000001: {"..", ".#"},
	} {
		wantGrid(t, read(t, "a.tmx", tmx(2, 2, "", tree+csvLayer("", fmt.Sprint("0,0,", gid, ",0")))), nil, rows...)
		wantGrid(t, read(t, "a.tmx", tmx(2, 2, "", fmt.Sprintf(`%s<objectgroup><object gid="%d" y="32"/></objectgroup>`, tree, gid))), nil, rows...)
	}
}

func TestThinShapesLeaveNoGap(t *testing.T) {
	for object, rows := range map[string][]string{
		`x="0" y="15" width="48" height="1">`:              {"###.", "...."},
		`x="8" y="20"><polyline points="0,0 32,0"/>`:       {"....", "###."},
		`x="8" y="8"><polyline points="0,0 0,16 48,16"/>`:  {"#...", "####"},
		`x="16" y="16"><point/>`:                           {"....", ".#.."},
		`x="-999" y="-999" width="1015" height="2000">`:    {"#...", "#..."},
		`x="16" y="-32" width="32" height="48"><ellipse/>`: {".##.", "...."},
	} {
		wantGrid(t, read(t, "a.tmx", tmx(4, 2, "", `<objectgroup name="walls"><object `+object+`</object></objectgroup>`)), nil, rows...)
	}
}

// The oracle samples each cell. A cell must be a wall if a point of its core is in the polygon, and open if the polygon is nowhere near.
func TestPolygonsAgainstSampling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var points []string
		for range 3 + random.IntN(4) {
			points = append(points, fmt.Sprintf("%d,%d", random.IntN(160)-80, random.IntN(160)-80))
		}
		l := read(t, "a.tmx", tmx(8, 8, "", fmt.Sprintf(`<objectgroup><object x="64" y="64" rotation="%d"><polygon points="%s"/></object></objectgroup>`,
			random.IntN(360), strings.Join(points, " "))))
		g, _ := l.Grid(level.Match{}.Wall())
		outline := l.Objects()[0].Outline
		for i := range 64 {
			x, y, inCore, nearest := i%8, i/8, false, math.Inf(1)
			for s := range 36 {
				inCore = inCore || inside(outline, float64(x)+0.15+0.14*float64(s%6), float64(y)+0.15+0.14*float64(s/6))
			}
			for e, a := range outline {
				b := outline[(e+1)%len(outline)]
				for s := 0.0; s <= 1; s += 1.0 / 128 {
					nearest = min(nearest, max(math.Abs(a.X+(b.X-a.X)*s-float64(x)-0.5), math.Abs(a.Y+(b.Y-a.Y)*s-float64(y)-0.5)))
				}
			}
			if wall := g.Blocked(x, y); inCore && !wall || !inCore && nearest > 0.56 && wall {
				t.Fatalf("cell %d,%d of %v:\n%v", x, y, outline, g)
			}
		}
	}
}

func inside(outline []level.Point, x, y float64) (in bool) {
	for i, a := range outline {
		if b := outline[(i+1)%len(outline)]; (a.Y > y) != (b.Y > y) && x < a.X+(b.X-a.X)*(y-a.Y)/(b.Y-a.Y) {
			in = !in
		}
	}
	return in
}

func TestReadMapTakesAnyFileOrAFolder(t *testing.T) {
	fsys := files("notes.txt", "hello", "plain/a.txt", ".#\n", "game/config.json", `{"width":"wide"}`,
		"game/maps/b.json", tmx(3, 1, "", `<tileset firstgid="1" source="../t.tsx"/>`+csvLayer("", "4,0,0")), "game/t.tsx", ground, "empty/x.doc", "")
	for name, want := range map[string]string{".": "#..", "game/maps/b.json": "#..", "plain": ".#", "plain/a.txt": ".#"} {
		if m, err := level.ReadMap(fsys, name, level.MapOptions{}); err != nil || m.Grid.String() != want {
			t.Errorf("%s: %v, %v", name, m.Grid, err)
		}
	}
	for name, want := range map[string]string{"empty": "holds no map", "empty/x.doc": "unknown map format", "game/t.tsx": "but a Tiled tileset", "none.txt": "none.txt: "} {
		_, err := level.ReadMap(fsys, name, level.MapOptions{})
		wantError(t, err, want)
	}
}

func TestLinks(t *testing.T) {
	links := func(l *level.Level, m level.Match, property string) ([]search.Link, error) {
		g, err := l.Grid(m.Link(property, search.Link{Cost: 3, Only: 2}))
		if err != nil {
			return nil, err
		}
		return slices.Collect(g.Links()), nil
	}
	pads := func(value string) *level.Level {
		return read(t, "a.tmx", tmx(4, 1, "", objects(`<object id="1" name="pad"><properties><property name="To" `+value+`</property></properties></object>
			<object id="2" x="16"/><object id="3" x="48"/><object id="4" x="64"/>`)))
	}
	to := func(x int) search.Link { return search.Link{To: search.Cell{X: x}, Cost: 3, Only: 2} }
	for value, want := range map[string][]search.Link{
		`type="object" value="3">`: {to(3)}, `type="object" value="0">`: nil,
		`type="list"><item type="object" value="2"/><item type="object" value="3"/>`: {to(1), to(3)},
	} {
		got, err := links(pads(value), level.Match{}, "to")
		equal(t, fmt.Sprint(value, err), got, want)
	}
	for value, want := range map[string]string{
		`type="object" value="9">`: `object "pad" at 0,0: its property "to" is "9", which refers to no object`,
		`value="exit">`:            "refers to no object", `type="object" value="4">`: `object "pad" at 0,0: `,
	} {
		_, err := links(pads(value), level.Match{}, "to")
		wantError(t, err, want)
	}
	doors := read(t, "w.ldtk", project, "w/two.ldtkl", external)
	for property, want := range map[string][]search.Link{"to": nil, "patrol": {{From: search.Cell{X: 1, Y: 1}, Cost: 3, Only: 2}}} {
		got, err := links(doors, level.Match{Class: "Door"}, property)
		if equal(t, property, got, want); err != nil {
			t.Error(err)
		}
	}
}
