package mapfile

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/hud-asteroids/engine/search"
)

var movingAICells = newAlphabet(".GS@OTWgsotw", ". G S (ground), @ O T (blocked) and W (water)")

func readMovingAI(l *lines) (Terrain, error) {
	width, height, err := readHeader(l)
	if err != nil {
		return Terrain{}, err
	}
	// The grid comes last, so a header that lies about the size allocates nothing.
	var rows [][]byte
	for l.nextFilled() {
		if len(rows) == height {
			return Terrain{}, l.errorf("there are more rows than the height of %d", height)
		}
		if err := l.checkRow(movingAICells, width); err != nil {
			return Terrain{}, err
		}
		rows = append(rows, bytes.Clone(l.text))
	}
	if l.err != nil || len(rows) < height {
		return Terrain{}, l.endedEarly(fmt.Sprintf("it has %d of %d rows", len(rows), height))
	}
	land, err := search.NewGrid(width, height, search.Bounded)
	if err != nil {
		return Terrain{}, l.errorf("%w", err)
	}
	t := Terrain{Land: land}
	for y, row := range rows {
		t.setRow(y, row)
	}
	return t, nil
}

// readHeader reads up to the line "map". Keys may come in any case and order.
func readHeader(l *lines) (width, height int, err error) {
	seen := map[string]bool{}
	for l.nextFilled() {
		words := strings.Fields(string(l.text))
		if len(words) == 1 && strings.EqualFold(words[0], "map") {
			if width == 0 || height == 0 {
				return 0, 0, l.errorf(`the header needs both "width" and "height" before "map"`)
			}
			return width, height, nil
		}
		var key, value string
		if len(words) == 2 {
			key, value = strings.ToLower(words[0]), words[1]
		}
		switch {
		case seen[key]:
			err = l.errorf("the header gives the %s twice", key)
		case key == "width":
			width, err = l.side(key, value)
		case key == "height":
			height, err = l.side(key, value)
		case key != "type":
			err = l.errorf(`expected "type octile", "height H", "width W" or "map", but found %.40q`, l.text)
		case !strings.EqualFold(value, "octile"):
			err = l.errorf(`map type %.40q is not supported: only "octile" is`, value)
		}
		if err != nil {
			return 0, 0, err
		}
		seen[key] = true
	}
	return 0, 0, l.endedEarly(`the header has no "map" line`)
}

func (t *Terrain) setRow(y int, row []byte) {
	for x, c := range row {
		switch c {
		case 'W', 'w':
			if t.Water == nil {
				t.Water = solidCopy(t.Land)
			}
			t.Water.SetBlocked(x, y, false)
			fallthrough
		case '@', 'O', 'T', 'o', 't':
			t.Land.SetBlocked(x, y, true)
		}
	}
}

func solidCopy(g *search.Grid) *search.Grid {
	solid := g.Clone()
	for y := range solid.Height() {
		for x := range solid.Width() {
			solid.SetBlocked(x, y, true)
		}
	}
	return solid
}

func writeMovingAI(w io.Writer, g *search.Grid) error {
	if err := checkOnlyWalls(g); err != nil {
		return fmt.Errorf("%w: save it as .txt", err)
	}
	if _, err := fmt.Fprintf(w, "type octile\nheight %d\nwidth %d\nmap\n", g.Height(), g.Width()); err != nil {
		return err
	}
	return writeRows(w, g, '@')
}

// checkOnlyWalls reports the first thing on a grid that a .map file would lose.
func checkOnlyWalls(g *search.Grid) error {
	if g.Layout() != search.Square {
		return fmt.Errorf("the cells are %v hexes, but a .map file holds only squares", g.Layout())
	}
	for y := range g.Height() {
		for x := range g.Width() {
			if cost := g.Cost(x, y); cost != 1 && !g.Blocked(x, y) {
				return fmt.Errorf("cell %d,%d costs %d, but a .map file holds no costs", x, y, cost)
			}
		}
	}
	for link := range g.Links() {
		return fmt.Errorf("a link starts on %d,%d, but a .map file holds no links", link.From.X, link.From.Y)
	}
	for c := range g.OneWayCells() {
		return fmt.Errorf("cell %d,%d is one-way, but a .map file holds no one-way cells", c.X, c.Y)
	}
	for c := range g.Doors() {
		return fmt.Errorf("cell %d,%d is a door, but a .map file holds no doors", c.X, c.Y)
	}
	for c := range g.ZonedCells() {
		return fmt.Errorf("cell %d,%d is in a zone, but a .map file holds no zones", c.X, c.Y)
	}
	for at := range g.Borders() {
		return fmt.Errorf("cell %d,%d has a border on its %v side, but a .map file holds no thin walls", at.Cell.X, at.Cell.Y, at.Side)
	}
	for c, opacity := range g.Opacities() {
		return fmt.Errorf("cell %d,%d is %v, but a .map file holds no opacity", c.X, c.Y, opacity)
	}
	return nil
}
