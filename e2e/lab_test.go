//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

type labState struct {
	Map, Busy        string
	Width, Height    int
	OpenCells        int
	Wraps            bool
	Layout           search.Layout
	Markers          []search.Cell
	Links            []search.Link
	OneWayCells      []search.Cell
	HighestCost      uint8
	Rules            labRules
	Stored           bool
	Playing          bool
	Position, Length int
	Panes            []labPane
}

type labRules struct {
	Moves       search.Moves
	Size, Range int
	Partial     bool
}

type labPane struct {
	Method, Status string
	Path           []search.Cell
	Cost           float64
	Visited        int
	Origin         view.Point
	Zoom           float64
}

// pixel returns the middle of a cell.
func (p labPane) pixel(c search.Cell) view.Point { return p.Origin.Add(view.Center(c).Mul(p.Zoom)) }

func waitForLab(g *game, what string, holds func(labState) bool) labState {
	g.t.Helper()
	return waitForState(g, "lab", what, func(s labState) bool { return s.Busy == "" && holds(s) })
}

// corridorLab opens an empty 21×9 map with a straight path of 14 steps, from (3, 4) to (17, 4).
func corridorLab(t *testing.T) (*game, labPane) {
	t.Helper()
	d := newDesktop(t)
	d.write("open.txt", strings.Repeat(strings.Repeat(".", 21)+"\n", 9))
	g := d.launch(append(inLab, "--map", "open.txt", "--mute")...)
	s := waitForLab(g, "the map", func(s labState) bool { return s.Width == 21 })
	pane := s.Panes[0]
	g.drag(leftButton, pane.pixel(s.Markers[0]), pane.pixel(search.Cell{X: 3, Y: 4}))
	g.drag(leftButton, pane.pixel(s.Markers[1]), pane.pixel(search.Cell{X: 17, Y: 4}))
	return g, waitForLab(g, "a straight path", func(s labState) bool { return s.Panes[0].Cost == 14 }).Panes[0]
}

func TestAWallPaintedInTheLabChangesThePath(t *testing.T) {
	g, pane := corridorLab(t)
	middle, gap := search.Cell{X: 10, Y: 4}, search.Cell{X: 10, Y: 8}
	before := g.screenshot()
	if !isGreen(before.at(pane.pixel(middle))) || isGreen(before.at(pane.pixel(gap))) {
		t.Fatal("the path is not drawn straight through the middle")
	}

	g.drag(leftButton, pane.pixel(search.Cell{X: 10, Y: 0}), pane.pixel(search.Cell{X: 10, Y: 7}))
	s := waitForLab(g, "a wall of 8 cells", func(s labState) bool { return s.OpenCells == 21*9-8 })
	if got := s.Panes[0]; got.Status != "found" || got.Cost <= 14 || !slices.Contains(got.Path, gap) {
		t.Errorf("the path does not go round by the gap: %+v", got)
	}
	g.point(view.Point{})
	after := g.screenshot()
	if isGreen(after.at(pane.pixel(middle))) || !isGreen(after.at(pane.pixel(gap))) {
		t.Error("the path is not drawn through the gap")
	}

	g.click(leftButton, pane.pixel(gap))
	waitForLab(g, "a sealed goal", func(s labState) bool { return s.Panes[0].Status == "unreachable" })
	g.press("z", "z")
	waitForLab(g, "both walls to be undone", func(s labState) bool { return s.Panes[0].Cost == 14 })
}

func TestAWrappedPathIsDrawnOnBothSides(t *testing.T) {
	g, pane := corridorLab(t)
	g.press("w")
	waitForLab(g, "the short way round", func(s labState) bool { return s.Wraps && s.Panes[0].Cost == 7 })
	shot := g.screenshot()
	for x, want := range map[int]bool{0: true, 10: false, 20: true} {
		if got := isGreen(shot.at(pane.pixel(search.Cell{X: x, Y: 4}))); got != want {
			t.Errorf("path drawn in column %d: %v, want %v", x, got, want)
		}
	}
}

func TestTheLabSavesWithoutOverwriting(t *testing.T) {
	g, pane := corridorLab(t)
	g.write("lab-1.txt", "mine")
	g.click(leftButton, pane.pixel(search.Cell{X: 1, Y: 0}))
	g.press("2")
	g.click(leftButton, pane.pixel(search.Cell{X: 2, Y: 0}))
	g.choose("Save")
	g.waitFor("the toast", func(r report) bool { return strings.HasSuffix(r.Message, "lab-2.txt") })
	if old, saved := g.read("lab-1.txt"), g.read("lab-2.txt"); old != "mine" || !strings.HasPrefix(saved, ".#5...") {
		t.Errorf("lab-1.txt holds %q and lab-2.txt %q", old, saved)
	}
}

func TestTheLabOpensADroppedFileAndKeepsItsEdits(t *testing.T) {
	g := launch(t, append(inLab, "--mute")...)
	g.write("my room.txt", ".....\n.###.\n.....\n")
	g.drop(g.path("my room.txt"))
	pane := waitForLab(g, "the dropped map", func(s labState) bool { return s.Map == "my room.txt" && s.OpenCells == 12 }).Panes[0]
	g.click(leftButton, pane.pixel(search.Cell{X: 2}))
	g.press("ctrl+c", "ctrl+z", "Escape")
	g.choose("SEARCH LAB")
	g.choose("Save")
	g.waitFor("the toast", func(r report) bool { return strings.HasSuffix(r.Message, "lab-1.txt") })
	if saved := g.read("lab-1.txt"); saved != "..#..\n.###.\n.....\n\nstart 0,2\ngoal 4,0\nmoves 8\n" {
		t.Errorf("saved %q", saved)
	}
}

// A Tiled level of 3×2 cells with two walls, and its tileset, which belongs in the folder above it.
const (
	tiledLevel = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../stone.tsx"/>
<layer name="Walls" width="3" height="2"><data encoding="csv">0,1,1,0,0,0</data></layer></map>`
	tiledTileset = `<tileset name="stone" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>`
)

func TestADroppedLevelFindsItsTilesetOnTheDisk(t *testing.T) {
	g := launch(t, append(inLab, "--mute")...)
	g.write("maps/hall.tmx", tiledLevel)
	g.write("stone.tsx", tiledTileset)
	g.drop(g.path("maps/hall.tmx"))
	waitForLab(g, "the level", func(s labState) bool { return s.Map == "hall" && s.OpenCells == 4 })
}

func TestAReleaseOutsideTheWindowEndsAStroke(t *testing.T) {
	g, pane := corridorLab(t)
	g.drag(leftButton, pane.pixel(search.Cell{X: 19}), view.Pt(1500, pane.pixel(search.Cell{}).Y))
	g.point(pane.pixel(search.Cell{X: 10, Y: 8}))
	if s := stateOf[labState](t, g.report()); s.OpenCells != 21*9-2 {
		t.Errorf("%d cells were painted, want 2", 21*9-s.OpenCells)
	}
}

func TestTheLabPlaysStepsAndScrubsTwoSearches(t *testing.T) {
	g := launch(t, append(inLab, "--mute")...)
	waitForLab(g, "a search spreading by itself", func(s labState) bool { return s.Playing && s.Position > 0 })
	g.press("v", "Home", "Right", "Right", "Right", "Left")
	s := waitForLab(g, "two visits", func(s labState) bool { return s.Position == 2 && !s.Playing && len(s.Panes) == 2 })
	if dijkstra, aStar := s.Panes[0], s.Panes[1]; dijkstra.Cost != aStar.Cost || dijkstra.Visited < aStar.Visited {
		t.Errorf("want one cost, and no more visits from A*: %+v", s.Panes)
	}
	release := g.hold("Right")
	waitForLab(g, "a held key to keep stepping", func(s labState) bool { return s.Position > 5 })
	release()
	early := g.screenshot()
	g.choose("Scrub")
	waitForLab(g, "the middle", func(s labState) bool { return s.Position > s.Length*2/5 && s.Position < s.Length*3/5 })
	late := g.screenshot()
	for _, pane := range s.Panes {
		area := view.Rect{X: pane.Origin.X, Y: pane.Origin.Y, W: float64(s.Width) * pane.Zoom, H: float64(s.Height) * pane.Zoom}
		if share := early.changed(late, area); share < 0.03 {
			t.Errorf("scrubbing changed %.1f%% of %s", 100*share, pane.Method)
		}
	}
}

func TestALargeMapCanBeZoomedPannedAndPainted(t *testing.T) {
	g := launch(t, append(inLab, "--size", "1024x1024", "--mute")...)
	g.press("n")
	fitted := waitForLab(g, "an empty map", func(s labState) bool { return s.OpenCells == 1024*1024 }).Panes[0]
	g.press("End")
	cursor := fitted.pixel(search.Cell{X: 700, Y: 700})
	for range 14 {
		g.click(wheelUp, cursor)
	}
	near := waitForLab(g, "a close view", func(s labState) bool { return s.Panes[0].Zoom > 8 }).Panes[0]
	g.drag(rightButton, cursor, cursor.Sub(view.Pt(100, 50)))
	waitForLab(g, "the pan", func(s labState) bool { return near.Origin.Sub(s.Panes[0].Origin).Sub(view.Pt(100, 50)).Len() < 2 })
	g.click(leftButton, cursor)
	waitForLab(g, "one wall", func(s labState) bool { return s.OpenCells == 1024*1024-1 })
}
