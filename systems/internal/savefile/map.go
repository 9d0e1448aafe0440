package savefile

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// maxLinks bounds the time to set them, which grows with their number squared.
const maxLinks = 1 << 16

// Map is a grid, whatever its layout in memory.
type Map struct {
	Width, Height int
	Torus         bool
	// Walls has a bit for each cell, row by row and lowest first, and Terrain a byte.
	Walls, Terrain []byte
	OneWay         []OneWay
	Borders        []Border
	Opacities      []Opacity
	Links          []search.Link
	Doors          []Door
	Zones          []ZoneRun
	// Class is the one that the game gave the grid itself.
	Class search.Class
	// ClassUnknown is set for a map from version 1, which held no class, and its walls as that class saw them.
	ClassUnknown bool
}

// OneWay is a cell that can be left by some sides only.
type OneWay struct {
	Cell  search.Cell
	Exits search.Sides
}

// Border is what stands on a side of a cell.
type Border struct {
	Cell   search.Cell
	Side   search.Sides
	Border search.Border
}

// Opacity is a cell that does not block sight as its wall says.
type Opacity struct {
	Cell    search.Cell
	Opacity search.Opacity
}

// MapOf describes a grid.
func MapOf(g *search.Grid) Map {
	m := Map{Width: g.Width(), Height: g.Height(), Torus: g.Topology() == search.Torus, Links: slices.Collect(g.Links())}
	if m.Class = g.Class(); !plain(m.Class) {
		g = g.Clone()
		_ = g.SetClass(search.Class{}) // to see the walls and exits as they are; the zero class is valid
	}
	m.Walls, m.Terrain = make([]byte, (m.Width*m.Height+7)/8), make([]byte, 0, m.Width*m.Height)
	for y := range m.Height {
		for x := range m.Width {
			if i := len(m.Terrain); g.Blocked(x, y) {
				m.Walls[i/8] |= 1 << (i % 8)
			}
			m.Terrain = append(m.Terrain, g.Terrain(x, y))
		}
	}
	for cell, exits := range g.OneWayCells() {
		m.OneWay = append(m.OneWay, OneWay{cell, exits})
	}
	for at, border := range g.Borders() {
		m.Borders = append(m.Borders, Border{at.Cell, at.Side, border})
	}
	for cell, opacity := range g.Opacities() {
		m.Opacities = append(m.Opacities, Opacity{cell, opacity})
	}
	m.noteAccess(g)
	return m
}

// Space returns the map's size and topology.
func (m *Map) Space() geom.Space { return geom.Space{Width: m.Width, Height: m.Height, Torus: m.Torus} }

func (m *Map) check() error {
	if min(m.Width, m.Height) < 1 || max(m.Width, m.Height) > search.MaxSide {
		return fmt.Errorf("its map is %d×%d cells, and each side must be 1 to %d", m.Width, m.Height, search.MaxSide)
	}
	if cells := m.Width * m.Height; len(m.Terrain) != cells || len(m.Walls) != (cells+7)/8 {
		return errors.New("its map has the wrong number of cells")
	}
	if len(m.Links) > maxLinks {
		return fmt.Errorf("its map has %d links, where the limit is %d", len(m.Links), maxLinks)
	}
	return m.checkAccess()
}

func plain(c search.Class) bool { return reflect.ValueOf(c).IsZero() }

// Grid returns the map as a grid. If its class is unknown, it takes that of the game's grid, which may be nil.
func (m *Map) Grid(games *search.Grid) (*search.Grid, error) {
	topology := search.Bounded
	if m.Torus {
		topology = search.Torus
	}
	g, err := search.NewGrid(m.Width, m.Height, topology)
	if err != nil {
		return nil, err
	}
	for i, terrain := range m.Terrain {
		x, y := i%m.Width, i/m.Width
		g.SetCost(x, y, terrain)
		g.SetBlocked(x, y, m.Walls[i/8]>>(i%8)&1 != 0)
	}
	for _, c := range m.OneWay {
		g.SetExits(c.Cell.X, c.Cell.Y, c.Exits)
	}
	for _, b := range m.Borders {
		if err := g.SetBorder(b.Cell.X, b.Cell.Y, b.Side, b.Border); err != nil {
			return nil, err
		}
	}
	for _, o := range m.Opacities {
		if err := g.SetOpacity(o.Cell.X, o.Cell.Y, o.Opacity); err != nil {
			return nil, err
		}
	}
	for _, link := range m.Links {
		if err := g.SetLink(link); err != nil {
			return nil, err
		}
	}
	if err := m.setAccess(g); err != nil {
		return nil, err
	}
	if m.ClassUnknown && games != nil && !plain(games.Class()) {
		return g, m.adoptClass(g, games)
	}
	return g, g.SetClass(m.Class)
}

// adoptClass gives a grid the class of the game's. Where that hides whether a cell is a wall, as on
// forbidden terrain, the file cannot say, so the game's grid does.
func (m *Map) adoptClass(g, games *search.Grid) error {
	seen, bare := g.Clone(), games.Clone()
	if err := errors.Join(g.SetClass(games.Class()), bare.SetClass(search.Class{})); err != nil {
		return err
	}
	sameSpace := geom.SpaceOf(games) == m.Space()
	for i := range m.Terrain {
		x, y := i%m.Width, i/m.Width
		g.SetBlocked(x, y, sameSpace && bare.Blocked(x, y))
		if wall := seen.Blocked(x, y); wall != g.Blocked(x, y) {
			g.SetBlocked(x, y, wall)
		}
	}
	return nil
}
