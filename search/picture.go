package search

import (
	"fmt"
	"strings"
)

// ParseGrid builds a grid from a picture, one string a row: '#' is a wall,
// a digit is the cost of entering, and '.' or an ASCII letter is open at cost 1.
func ParseGrid(topology Topology, rows ...string) (*Grid, error) {
	width := 0
	if len(rows) > 0 {
		width = len(rows[0])
	}
	g, err := NewGrid(width, len(rows), topology)
	if err != nil {
		return nil, err
	}
	for y, row := range rows {
		for x, r := range row {
			switch {
			case r == '#':
				g.SetBlocked(x, y, true)
			case '0' <= r && r <= '9':
				g.SetCost(x, y, uint8(r-'0'))
			case r == '.', 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z':
			default:
				return nil, fmt.Errorf("cell (%d, %d) is %q: want '#', '.', a digit or a letter", x, y, r)
			}
		}
		if len(row) != width {
			return nil, fmt.Errorf("row %d has %d cells but row 0 has %d", y, len(row), width)
		}
	}
	return g, nil
}

// String draws the grid, a row to a line, in the cells of [ParseGrid]. A cost above 9
// shows as '+', which ParseGrid refuses.
func (g *Grid) String() string {
	var b strings.Builder
	for y := range g.m.Height {
		if y > 0 {
			b.WriteByte('\n')
		}
		for x := range g.m.Width {
			if g.Blocked(x, y) {
				b.WriteByte('#')
			} else {
				b.WriteByte("0.23456789+"[min(g.Cost(x, y), 10)])
			}
		}
	}
	return b.String()
}
