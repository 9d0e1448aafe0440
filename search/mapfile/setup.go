package mapfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/search"
)

// maxRange is beyond the longest walk across open ground on the largest map.
const maxRange = 1<<16 - 1

// Setup is the markers and the rules that a .txt file gives for searches on its map.
type Setup struct {
	// Start and Goal are nil if the file leaves them out.
	Start, Goal *search.Cell
	// Sources are further cells for a search to spread from.
	Sources []search.Cell
	// Moves, Size and Partial are as in [search.PathOptions].
	Moves   search.Moves
	Size    int
	Partial bool
	// Range is how far a field or a view reaches. 0 is no limit.
	Range int
}

var movesWords = []string{search.Four: "4", search.Eight: "8", search.EightCutCorners: "8 cut-corners"}

// setup returns the map's Setup, which only a file that mentions one has.
func (t *textMap) setup() *Setup {
	if t.Setup == nil {
		t.Setup = new(Setup)
	}
	return t.Setup
}

func (t *textMap) readStart(s *statement) { t.setup().Start = new(s.cell()) }
func (t *textMap) readGoal(s *statement)  { t.setup().Goal = new(s.cell()) }
func (t *textMap) readSize(s *statement)  { t.setup().Size = s.number("the size", 1, search.MaxSide) }
func (t *textMap) readRange(s *statement) { t.setup().Range = s.number("the range", 0, maxRange) }
func (t *textMap) readPartial(*statement) { t.setup().Partial = true }
func (t *textMap) readSource(s *statement) {
	t.setup().Sources = append(t.setup().Sources, s.cell())
}

func (t *textMap) readMoves(s *statement) {
	moves := slices.Index(movesWords, strings.Join(s.words, " "))
	if moves < 0 {
		s.malformed()
		return
	}
	t.setup().Moves, s.words = search.Moves(moves), nil
}

// write refuses what the reader would.
func (s *Setup) write(out *bytes.Buffer, g *search.Grid) (err error) {
	switch {
	case len(s.Sources) > maxListed:
		return fmt.Errorf("there are %d sources, but a file holds at most %d", len(s.Sources), maxListed)
	case uint(s.Moves) >= uint(len(movesWords)):
		return fmt.Errorf("the moves are %d, which is no constant of search.Moves", s.Moves)
	case s.Size < 0 || s.Size > search.MaxSide:
		return fmt.Errorf("the size is %d, but must be from 0 to %d", s.Size, search.MaxSide)
	case s.Range < 0 || s.Range > maxRange:
		return fmt.Errorf("the range is %d, but must be from 0 to %d", s.Range, maxRange)
	}
	marker := func(word string, c *search.Cell) {
		if c == nil {
			return
		}
		at, inside := g.Wrap(*c)
		if !inside {
			err = fmt.Errorf("the %s %d,%d is outside the map", word, c.X, c.Y)
		}
		fmt.Fprintf(out, "%s %d,%d\n", word, at.X, at.Y)
	}
	marker("start", s.Start)
	marker("goal", s.Goal)
	for _, source := range s.Sources {
		marker("source", &source)
	}
	fmt.Fprintln(out, "moves", movesWords[s.Moves])
	if s.Size > 1 {
		fmt.Fprintln(out, "agent-size", s.Size)
	}
	if s.Partial {
		fmt.Fprintln(out, "partial")
	}
	if s.Range > 0 {
		fmt.Fprintln(out, "range", s.Range)
	}
	return err
}
