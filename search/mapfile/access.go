package mapfile

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/hud-asteroids/engine/search"
)

var doorWords = [...]string{search.DoorShut: "shut", search.DoorAjar: "ajar", search.DoorOpen: "open"}

// bits takes a set of tags or zones, as the number that they add up to.
func (s *statement) bits(what string) uint32 {
	n, err := strconv.ParseUint(s.take(), 10, 32)
	if err != nil {
		s.failf("%s must be a whole number from 0 to %d", what, uint32(math.MaxUint32))
	}
	return uint32(n)
}

func (t *textMap) readDoor(s *statement) {
	c, word := s.cell(), s.take()
	state := slices.Index(doorWords[:], word)
	if state < 0 {
		s.failf("unknown state %.40q: write shut, ajar or open", word)
	}
	door := search.Door{State: search.DoorState(state)}
	for given := ""; s.more(); given += word {
		switch word = s.take(); {
		case word == "ticks" && (given == "" || given == "bars"):
			door.Ticks = s.number(`"ticks"`, 0, search.MaxDoorTicks)
		case word == "bars" && (given == "" || given == "ticks"):
			door.Bars = s.bits(`"bars"`)
		default:
			s.malformed()
		}
	}
	if _, taken := t.Land.Door(c.X, c.Y); taken {
		s.failf("the file gives the door of %d,%d twice", c.X, c.Y)
	}
	s.check(t.Land.SetDoor(c.X, c.Y, door))
}

// readZones reads the zones of a cell, and of any number to its right.
func (t *textMap) readZones(s *statement) {
	c := s.cell()
	for x, more := c.X, true; more; x, more = x+1, s.more() {
		switch zones := s.bits("a cell's zones"); {
		case x == t.Land.Width():
			s.failf("the zones run past the right edge of the map")
		case t.Land.Zones(x, c.Y) != 0:
			s.failf("the file gives the zones of %d,%d twice", x, c.Y)
		default:
			t.Land.SetZones(x, c.Y, search.Zones(zones))
		}
	}
}

func writeAccess(out *bytes.Buffer, g *search.Grid) error {
	doors := 0
	for c, door := range g.Doors() {
		if doors++; doors > maxListed {
			return fmt.Errorf("a file holds at most %d doors", maxListed)
		}
		fmt.Fprintf(out, "door %d,%d %s ticks %d bars %d\n", c.X, c.Y, doorWords[door.State], door.Ticks, door.Bars)
	}
	const longestRun = 256 // so that no line is too long to read
	for c, zones := range g.ZonedCells() {
		if c.X%longestRun == 0 || g.Zones(c.X-1, c.Y) == 0 {
			fmt.Fprintf(out, "zones %d,%d", c.X, c.Y)
		}
		if fmt.Fprint(out, " ", zones); (c.X+1)%longestRun == 0 || c.X+1 == g.Width() || g.Zones(c.X+1, c.Y) == 0 {
			out.WriteByte('\n')
		}
		if out.Len() > maxTextBytes {
			return errTooLarge
		}
	}
	return nil
}
