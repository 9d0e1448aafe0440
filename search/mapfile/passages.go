package mapfile

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/search"
)

var sideWords = map[string]search.Sides{
	"east": search.East, "south": search.South, "west": search.West, "north": search.North, "none": 0,
}

func (t *textMap) readExits(s *statement) {
	c := s.cell()
	var exits search.Sides
	for more := true; more; more = s.more() {
		word := s.take()
		side, known := sideWords[word]
		if !known {
			s.failf("unknown side %.40q: write east, south, west, north or none", word)
		}
		exits |= side
	}
	if t.Land.Exits(c.X, c.Y) != search.AllSides {
		s.failf("the file gives the exits of %d,%d twice", c.X, c.Y)
	}
	t.Land.SetExits(c.X, c.Y, exits)
}

func (t *textMap) readLink(s *statement) {
	link := search.Link{From: s.cell(), To: s.cell()}
	var given []string
	for s.more() {
		word := s.take()
		if slices.Contains(given, word) {
			s.failf("the link gives %q twice", word)
		}
		switch given = append(given, word); word {
		case "cost":
			link.Cost = s.number("the link's cost", 0, search.MaxLinkCost)
		case "ticks":
			link.Ticks = s.number(`"ticks"`, 0, math.MaxInt32)
		case "only":
			link.Only = s.bits(`"only"`)
		case "shut":
			link.Shut = true
		default:
			s.malformed()
		}
	}
	if !slices.Contains(given, "cost") {
		s.malformed()
	}
	if _, taken := t.Land.Link(link.From, link.To); taken {
		s.failf("the file gives the link from %d,%d to %d,%d twice", link.From.X, link.From.Y, link.To.X, link.To.Y)
	}
	s.check(t.Land.SetLink(link))
}

func writePassages(out *bytes.Buffer, g *search.Grid) error {
	for c, exits := range g.OneWayCells() {
		fmt.Fprintf(out, "exits %d,%d %s\n", c.X, c.Y, strings.ReplaceAll(exits.String(), "|", " "))
		if out.Len() > maxTextBytes {
			return errTooLarge
		}
	}
	links := slices.Collect(g.Links())
	if len(links) > maxListed {
		return fmt.Errorf("there are %d links, but a file holds at most %d", len(links), maxListed)
	}
	for _, link := range links {
		fmt.Fprintf(out, "link %d,%d %d,%d cost %d", link.From.X, link.From.Y, link.To.X, link.To.Y, link.Cost)
		if link.Ticks != 0 {
			fmt.Fprint(out, " ticks ", link.Ticks)
		}
		if link.Only != 0 {
			fmt.Fprint(out, " only ", link.Only)
		}
		if link.Shut {
			out.WriteString(" shut")
		}
		out.WriteByte('\n')
	}
	return nil
}
