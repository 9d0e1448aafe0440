package mapfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/hud-asteroids/engine/search"
)

// dearCell stands in a row for a cost that no digit holds. A "cost" line gives it.
const dearCell = '+'

var textCells = newAlphabet(".#+0123456789", ". (open), # (wall), the digits (costs) and + (a higher cost)")

// wordy tells a statement, even a misspelt one, from a row with a wrong cell in it.
var wordy = regexp.MustCompile(`^[\s\pZ]*[A-Za-z-]{3,}([:\s\pZ]|$)`)

// textMap is a .txt file as it is read: rows of cells, and then statements for all that a row cannot show.
type textMap struct {
	Terrain
	rows      [][]byte // at least one, all checked and of one width
	firstLine int
}

func readText(l *lines) (Terrain, error) {
	var t textMap
	more, err := t.readRows(l)
	if err != nil {
		return Terrain{}, err
	}
	if t.Land, err = search.NewGrid(len(t.rows[0]), len(t.rows), search.Bounded); err != nil {
		return Terrain{}, l.errorf("%w", err)
	}
	for y, row := range t.rows {
		for x, c := range row {
			switch c {
			case '.', dearCell:
			case '#':
				t.Land.SetBlocked(x, y, true)
			default:
				t.Land.SetCost(x, y, c-'0')
			}
		}
	}
	if more {
		if err := t.readStatements(l); err != nil {
			return Terrain{}, err
		}
	} else if !slices.ContainsFunc(t.rows, func(row []byte) bool { return len(bytes.Trim(row, "01")) > 0 }) {
		t.Warning = "it holds only 0s and 1s, which are costs, so it has no walls: write # for a wall and . for open ground"
	}
	for y, row := range t.rows {
		if x := bytes.IndexByte(row, dearCell); x >= 0 {
			return Terrain{}, fmt.Errorf(`%s:%d: the + in column %d has no cost: add a line like "cost %d,%d 25" below the rows`, l.name, t.firstLine+y, x+1, x, y)
		}
	}
	return t.Terrain, nil
}

// readRows reports whether it has stopped on a statement.
func (t *textMap) readRows(l *lines) (more bool, err error) {
	if !l.nextFilled() {
		return false, l.endedEarly("it has no rows")
	}
	if k, _ := splitStatement(l.text); k != nil {
		return false, l.errorf("the file must start with the map's rows: move %q below them", k.word)
	}
	t.firstLine = l.number
	for width, more := len(l.text), true; more; more = l.nextFilled() {
		if len(t.rows) > 0 && wordy.Match(l.text) {
			return true, nil
		}
		if err := l.checkRow(textCells, width); err != nil {
			return false, err
		}
		if width > search.MaxSide || len(t.rows) == search.MaxSide {
			return false, l.errorf("the map is too large: the limit is %d cells a side", search.MaxSide)
		}
		// With no height to go by, a gap may be a lost row or a second map.
		if gap := t.firstLine + len(t.rows); l.number != gap {
			return false, l.errorf("line %d, inside the map, is blank: remove it or fill it in", gap)
		}
		t.rows = append(t.rows, bytes.Clone(l.text))
	}
	return false, l.err
}

func (t *textMap) readWrap(s *statement) { s.check(t.Land.SetTopology(search.Torus)) }

func (t *textMap) readLayout(s *statement) {
	var l search.Layout
	s.check(l.UnmarshalText([]byte(s.take())))
	s.check(t.Land.SetLayout(l))
}

// readCosts reads the cost of a cell, and of any number to its right.
func (t *textMap) readCosts(s *statement) {
	c := s.cell()
	row := t.rows[c.Y]
	for x, more := c.X, true; more; x, more = x+1, s.more() {
		switch cost := s.number("the cost", 0, math.MaxUint8); {
		case x == len(row):
			s.failf("the costs run past the right edge of the map")
		case row[x] == '#':
			s.failf("cell %d,%d is a wall, which has no cost", x, c.Y)
		case row[x] != dearCell && row[x] != '.':
			s.failf("the file gives the cost of %d,%d twice", x, c.Y)
		default:
			t.Land.SetCost(x, c.Y, uint8(cost))
			row[x] = '0' // any digit says that it has its cost
		}
	}
}

// WriteText writes a grid as a .txt file, with the markers and rules of a setup unless that is nil.
// If the file could not be read back, it writes nothing and returns an error.
func WriteText(w io.Writer, g *search.Grid, setup *Setup) error {
	var statements bytes.Buffer
	if setup != nil {
		if err := setup.write(&statements, g); err != nil {
			return err
		}
	}
	if g.Layout() != search.Square {
		fmt.Fprintln(&statements, "layout", g.Layout())
	}
	if g.Topology() == search.Torus {
		statements.WriteString("wrap\n")
	}
	if err := writePassages(&statements, g); err != nil {
		return err
	}
	if err := writeBorders(&statements, g); err != nil {
		return err
	}
	if err := writeAccess(&statements, g); err != nil {
		return err
	}
	room := maxTextBytes - (g.Width()+1)*g.Height() - len("\n")
	for y := 0; y < g.Height() && statements.Len() <= room; y++ {
		writeCosts(&statements, g, y)
	}
	if statements.Len() > room {
		return errTooLarge
	}
	if err := writeRows(w, g, '#'); err != nil || statements.Len() == 0 {
		return err
	}
	_, err := fmt.Fprintf(w, "\n%s", statements.Bytes())
	return err
}

// writeCosts writes a line for each run of dear cells in a row.
func writeCosts(out *bytes.Buffer, g *search.Grid, y int) {
	if _, highest := g.CostRange(); highest <= 9 {
		return
	}
	dear := func(x int) bool { return x < g.Width() && g.Cost(x, y) > 9 && !g.Blocked(x, y) }
	for x := 0; x < g.Width(); x++ {
		if !dear(x) {
			continue
		}
		fmt.Fprintf(out, "cost %d,%d", x, y)
		for ; dear(x); x++ {
			out.Write(strconv.AppendUint(append(out.AvailableBuffer(), ' '), uint64(g.Cost(x, y)), 10))
		}
		out.WriteByte('\n')
	}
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
			case cost > 9:
				row[x] = dearCell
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
