package mapfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/hud-asteroids/engine/search"
)

var textCells = newAlphabet(".#0123456789", ". (open), # (wall) and the digits (costs)")

func readText(l *lines) (Terrain, error) {
	rows, err := readTextRows(l)
	if err != nil {
		return Terrain{}, err
	}
	g, err := search.NewGrid(len(rows[0]), len(rows), search.Bounded)
	if err != nil {
		return Terrain{}, l.errorf("%w", err)
	}
	for y, row := range rows {
		for x, c := range row {
			switch c {
			case '.':
			case '#':
				g.SetBlocked(x, y, true)
			default:
				g.SetCost(x, y, c-'0')
			}
		}
	}
	if slices.ContainsFunc(rows, func(row []byte) bool { return len(bytes.Trim(row, "01")) > 0 }) {
		return Terrain{Land: g}, nil
	}
	return Terrain{Land: g, Warning: "it holds only 0s and 1s, which are costs, so it has no walls: write # for a wall and . for open ground"}, nil
}

// readTextRows returns at least one row, all checked and of one width.
func readTextRows(l *lines) ([][]byte, error) {
	if !l.nextFilled() {
		return nil, l.endedEarly("it has no rows")
	}
	first, width := l.number, len(l.text)
	var rows [][]byte
	for more := true; more; more = l.nextFilled() {
		if err := l.checkRow(textCells, width); err != nil {
			return nil, err
		}
		if width > search.MaxSide || len(rows) == search.MaxSide {
			return nil, l.errorf("the map is too large: the limit is %d cells a side", search.MaxSide)
		}
		// With no height to go by, a gap may be a lost row or a second map.
		if gap := first + len(rows); l.number != gap {
			return nil, l.errorf("line %d, inside the map, is blank: remove it or fill it in", gap)
		}
		rows = append(rows, bytes.Clone(l.text))
	}
	return rows, l.err
}

func writeText(w io.Writer, g *search.Grid) error {
	if err := checkCosts(g, 0, 9); err != nil {
		return fmt.Errorf("%w, but a .txt file holds costs from 0 to 9", err)
	}
	return writeRows(w, g, '#')
}

// checkCosts reports the first open cell whose cost is outside a range.
func checkCosts(g *search.Grid, lowest, highest uint8) error {
	for y := range g.Height() {
		for x := range g.Width() {
			if cost := g.Cost(x, y); (cost < lowest || cost > highest) && !g.Blocked(x, y) {
				return fmt.Errorf("cell %d,%d costs %d", x, y, cost)
			}
		}
	}
	return nil
}

func writeRows(w io.Writer, g *search.Grid, wall byte) error {
	out := bufio.NewWriter(w)
	row := append(make([]byte, g.Width(), g.Width()+1), '\n')
	for y := range g.Height() {
		for x := range g.Width() {
			switch cost := g.Cost(x, y); {
			case g.Blocked(x, y):
				row[x] = wall
			case cost == 1:
				row[x] = '.'
			default:
				row[x] = '0' + cost
			}
		}
		if _, err := out.Write(row); err != nil {
			return err
		}
	}
	return out.Flush()
}
