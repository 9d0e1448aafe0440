package mapfile

import (
	"bytes"
	"fmt"

	"github.com/hud-asteroids/engine/search"
)

var borderWords = map[string]search.Border{"fence": search.Fence, "curtain": search.Curtain, "wall": search.ThinWall}

func (t *textMap) readBorder(s *statement) {
	c, sideWord, word := s.cell(), s.take(), s.take()
	side, border := sideWords[sideWord], borderWords[word]
	switch {
	case side == 0:
		s.failf("unknown side %.40q: write east, south, west or north", sideWord)
	case border == search.NoBorder:
		s.failf("unknown border %.40q: write wall, fence or curtain", word)
	case t.Land.Border(c.X, c.Y, side) != search.NoBorder:
		s.failf("the file gives the %v border of %d,%d twice", side, c.X, c.Y)
	}
	if s.check(t.Land.SetBorder(c.X, c.Y, side, border)); t.Land.Border(c.X, c.Y, side) == search.NoBorder {
		s.failf(`the %v side of %d,%d is the edge of the map: remove this line, or put "wrap" above it`, side, c.X, c.Y)
	}
}

func (t *textMap) readOpaque(s *statement)      { t.readOpacity(s, search.Opaque) }
func (t *textMap) readTransparent(s *statement) { t.readOpacity(s, search.Transparent) }

func (t *textMap) readOpacity(s *statement, o search.Opacity) {
	c := s.cell()
	if t.Land.Opacity(c.X, c.Y) != search.OpaqueIfWall {
		s.failf("the file gives the opacity of %d,%d twice", c.X, c.Y)
	}
	s.check(t.Land.SetOpacity(c.X, c.Y, o))
}

func writeBorders(out *bytes.Buffer, g *search.Grid) error {
	for at, border := range g.Borders() {
		if fmt.Fprintf(out, "border %d,%d %v %v\n", at.Cell.X, at.Cell.Y, at.Side, border); out.Len() > maxTextBytes {
			return errTooLarge
		}
	}
	for c, opacity := range g.Opacities() {
		if fmt.Fprintf(out, "%v %d,%d\n", opacity, c.X, c.Y); out.Len() > maxTextBytes {
			return errTooLarge
		}
	}
	return nil
}
