package mapfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hud-asteroids/engine/search"
)

// maxListed bounds a file's links, and its sources. Each link takes time in proportion to those before it.
const maxListed = 20_000

// keyword is a kind of line that may follow the rows of a .txt file.
type keyword struct {
	word, example string
	most          int // lines of this kind in a file
	read          func(*textMap, *statement)
}

var keywords = []keyword{
	{"wrap", "wrap", 1, (*textMap).readWrap},
	{"cost", "cost 3,1 25", search.MaxSide * search.MaxSide, (*textMap).readCosts},
	{"exits", "exits 3,1 east south", search.MaxSide * search.MaxSide, (*textMap).readExits},
	{"link", "link 3,1 7,2 cost 5", maxListed, (*textMap).readLink},
	{"border", "border 3,1 east wall", 2 * search.MaxSide * search.MaxSide, (*textMap).readBorder},
	{"opaque", "opaque 3,1", search.MaxSide * search.MaxSide, (*textMap).readOpaque},
	{"transparent", "transparent 3,1", search.MaxSide * search.MaxSide, (*textMap).readTransparent},
	{"door", "door 3,1 shut ticks 20 bars 1", maxListed, (*textMap).readDoor},
	{"zones", "zones 3,1 5", search.MaxSide * search.MaxSide, (*textMap).readZones},
	{"layout", "layout pointy-odd", 1, (*textMap).readLayout},
	{"start", "start 3,1", 1, (*textMap).readStart},
	{"goal", "goal 3,1", 1, (*textMap).readGoal},
	{"source", "source 3,1", maxListed, (*textMap).readSource},
	{"moves", `moves 4", "moves 8" or "moves 8 cut-corners`, 1, (*textMap).readMoves},
	{"agent-size", "agent-size 2", 1, (*textMap).readSize},
	{"partial", "partial", 1, (*textMap).readPartial},
	{"range", "range 12", 1, (*textMap).readRange},
}

var closeUpCommas = strings.NewReplacer(" , ", ",", ", ", ",", " ,", ",")

// splitStatement returns a line's keyword, or nil if it starts with none, and the words after it.
func splitStatement(line []byte) (*keyword, []string) {
	words := strings.Fields(strings.ToLower(string(line)))
	i := slices.IndexFunc(keywords, func(k keyword) bool { return len(words) > 0 && k.word == words[0] })
	if i < 0 {
		return nil, nil
	}
	return &keywords[i], strings.Fields(closeUpCommas.Replace(strings.Join(words[1:], " ")))
}

// statement is one such line as it is read. It keeps its first error, so a reader can take its words without checking each.
type statement struct {
	*keyword
	line  *lines
	grid  *search.Grid
	words []string // not yet taken
	err   error
}

// readStatements reads from the current line to the end of the file.
func (t *textMap) readStatements(l *lines) error {
	counts := map[*keyword]int{}
	for more := true; more; more = l.nextFilled() {
		k, words := splitStatement(l.text)
		if k == nil {
			return unknownStatement(l)
		}
		s := statement{keyword: k, line: l, grid: t.Land, words: words}
		switch counts[k]++; {
		case counts[k] <= k.most:
			k.read(t, &s)
		case k.most == 1:
			s.failf("the file gives %q twice", k.word)
		default:
			s.failf("the file is too large: the limit is %d lines of %q", k.most, k.word)
		}
		if len(s.words) > 0 {
			s.malformed()
		}
		if s.err != nil {
			return s.err
		}
	}
	return l.err
}

func unknownStatement(l *lines) error {
	var words []string
	for _, k := range keywords {
		words = append(words, k.word)
	}
	return l.errorf("found %.40q, but a line below the rows starts with one of: %s", l.text, strings.Join(words, ", "))
}

func (s *statement) failf(format string, args ...any) {
	if s.err == nil {
		s.err = s.line.errorf(format, args...)
	}
}

func (s *statement) check(err error) {
	if err != nil {
		s.failf("%w", err)
	}
}

func (s *statement) malformed() {
	s.failf(`expected a line like "%s", but found %.40q`, s.example, s.line.text)
}

func (s *statement) take() (word string) {
	if len(s.words) == 0 {
		s.malformed()
		return ""
	}
	word, s.words = s.words[0], s.words[1:]
	return word
}

// more reports whether there are words left that are worth taking.
func (s *statement) more() bool { return s.err == nil && len(s.words) > 0 }

func (s *statement) number(what string, lowest, highest int) int {
	n, err := s.line.integer(what, s.take(), lowest, highest)
	if s.err == nil {
		s.err = err
	}
	return n
}

// cell takes a cell of the map. After an error it returns 0,0, which is one too.
func (s *statement) cell() search.Cell {
	left, right, _ := strings.Cut(s.take(), ",")
	x, badX := strconv.Atoi(left)
	y, badY := strconv.Atoi(right)
	switch {
	case badX != nil || badY != nil:
		s.malformed()
	case x < 0 || y < 0 || x >= s.grid.Width() || y >= s.grid.Height():
		s.failf("cell %d,%d is outside the map, which runs from 0,0 to %d,%d", x, y, s.grid.Width()-1, s.grid.Height()-1)
	default:
		return search.Cell{X: x, Y: y}
	}
	return search.Cell{}
}
