package savefile

import (
	"errors"

	"github.com/hud-asteroids/engine/search"
)

// Door is a door in its place.
type Door struct {
	Cell search.Cell
	Door search.Door
}

// ZoneRun is so many cells that are in the same zones, from the First of them, counting row by row.
type ZoneRun struct {
	First, Cells int
	Zones        search.Zones
}

func (m *Map) noteAccess(g *search.Grid) {
	for c, door := range g.Doors() {
		m.Doors = append(m.Doors, Door{c, door})
	}
	for c, zones := range g.ZonedCells() {
		i, last := c.Y*m.Width+c.X, len(m.Zones)-1
		if last >= 0 && m.Zones[last].Zones == zones && m.Zones[last].First+m.Zones[last].Cells == i {
			m.Zones[last].Cells++
		} else {
			m.Zones = append(m.Zones, ZoneRun{i, 1, zones})
		}
	}
}

// checkAccess insists on order, which bounds the time to set them.
func (m *Map) checkAccess() error {
	end, cells := 0, m.Width*m.Height
	for _, run := range m.Zones {
		if run.First < end || run.First > cells || run.Cells < 1 || run.Cells > cells-run.First {
			return errors.New("its map's zones are out of order or off the map")
		}
		end = run.First + run.Cells
	}
	end = 0
	for _, d := range m.Doors {
		if c := d.Cell; c.X < 0 || c.X >= m.Width || c.Y < 0 || c.Y >= m.Height || c.Y*m.Width+c.X < end {
			return errors.New("its map's doors are out of order or off the map")
		}
		end = d.Cell.Y*m.Width + d.Cell.X + 1
	}
	return nil
}

func (m *Map) setAccess(g *search.Grid) error {
	for _, run := range m.Zones {
		for i := run.First; i < run.First+run.Cells; i++ {
			g.SetZones(i%m.Width, i/m.Width, run.Zones)
		}
	}
	for _, d := range m.Doors {
		if err := g.SetDoor(d.Cell.X, d.Cell.Y, d.Door); err != nil {
			return err
		}
	}
	return nil
}
