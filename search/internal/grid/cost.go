package grid

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// Cost is the price of a path in fixed point.
type Cost int64

// The costs of one step into a cell of cost 1. The public constants say why these.
const (
	Straight Cost = 225058681
	Diagonal Cost = 318281039
)

// costTable is what each terrain costs on one grid, and the range of those costs. Its
// tables are by what Map.Terrain holds.
type costTable struct {
	cellsOf         [256]int32
	Prices          [256]uint8
	Lowest, Highest uint8

	present      [256]uint8 // the terrains that are on the grid and not forbidden
	presentCount int
}

// Reprice follows a change of class, or of the whole map.
func (t *costTable) Reprice(class *Class) {
	t.presentCount = 0
	for terrain, count := range &t.cellsOf {
		t.Prices[terrain] = uint8(terrain^1) + class.Surcharge[terrain]
		t.present[uint8(t.presentCount)] = uint8(terrain)
		t.presentCount += hot.OneIf(count > 0 && !class.Forbids[terrain])
	}
	t.findRange(class)
}

// Exchange follows the change of a wrapped cell from a terrain to another.
func (g *Map) Exchange(c layout.Cell, before, now uint8) {
	if g.Rows.Has(g.Index(c.X, c.Y)) {
		g.countOpen(c.Y, before, -1)
		g.countOpen(c.Y, now, +1)
	}
	g.cellsOf[before]--
	g.cellsOf[now]++
	if g.cellsOf[before] == 0 || g.cellsOf[now] == 1 {
		g.comeAndGo(before, now, &g.Class)
	}
}

func (t *costTable) comeAndGo(before, now uint8, class *Class) {
	if t.cellsOf[before] == 0 && !class.Forbids[before] {
		at := slices.Index(t.present[:t.presentCount], before)
		t.presentCount--
		t.present[at] = t.present[t.presentCount]
	}
	if t.cellsOf[now] == 1 && !class.Forbids[now] {
		t.present[t.presentCount] = now
		t.presentCount++
	}
	t.findRange(class)
}

// findRange gives forbidden terrain the lowest cost, so that it never makes even ground look uneven.
func (t *costTable) findRange(class *Class) {
	lowest, highest := uint8(math.MaxUint8), uint8(0)
	for _, terrain := range t.present[:t.presentCount] {
		lowest, highest = min(lowest, t.Prices[terrain]), max(highest, t.Prices[terrain])
	}
	if t.Lowest, t.Highest = lowest, highest; t.presentCount == 0 {
		t.Lowest, t.Highest = 1, 1
	}
	for terrain := 0; class.ChangesOpen && terrain < len(t.Prices); terrain++ {
		if class.Forbids[terrain] {
			t.Prices[terrain] = t.Lowest
		}
	}
}

// UnitPrices is the prices of a search that ignores costs.
var UnitPrices = [256]uint8(slices.Repeat([]uint8{1}, 256))

// Ground sums up the prices of the open cells, which are all that a path can pay.
type Ground struct {
	Lowest, Highest uint8
	Usual           uint8 // that of the commonest terrain
}

// Ground takes time in proportion to the number of terrains.
func (g *Map) Ground() Ground {
	ground, most := Ground{g.Highest, g.Lowest, g.Lowest}, int32(0)
	if g.Lowest == g.Highest {
		return ground
	}
	for _, terrain := range g.present[:g.presentCount] {
		if count, price := g.openOf[terrain], g.Prices[terrain]; count > 0 {
			ground.Lowest, ground.Highest = min(ground.Lowest, price), max(ground.Highest, price)
			if count > most || count == most && price < ground.Usual {
				ground.Usual, most = price, count
			}
		}
	}
	return ground
}

// moments sum up the terrain of a row's open cells. It is all one if its variance is 0.
type moments struct{ count, sum, squares int32 }

func (g *Map) countOpen(y int, terrain uint8, change int32) {
	row, t := &g.rowTerrain[y], int32(terrain)
	g.openOf[terrain] += change
	*row = moments{row.count + change, row.sum + change*t, row.squares + change*t*t}
}

// MayBeCheaper reports, without reading a row, whether it could have an open cell under some price.
func (g *Map) MayBeCheaper(y int, price uint8) bool {
	row := g.rowTerrain[y]
	mixed := int64(row.squares)*int64(row.count) != int64(row.sum)*int64(row.sum)
	return mixed || row.count > 0 && g.Prices[row.sum/row.count] < price
}

// OpenTerrains yields each value of Terrain that open cells have, and how many they are.
func (g *Map) OpenTerrains(yield func(uint8, int) bool) {
	for _, terrain := range g.present[:g.presentCount] {
		if count := g.openOf[terrain]; count > 0 && !yield(terrain, int(count)) {
			return
		}
	}
}

// IrregularCells counts the open cells that have not some price, and the cells that are one-way.
func (g *Map) IrregularCells(price uint8) int {
	total := g.Passages.oneWayCells * hot.OneIf(g.HasOneWay())
	for terrain, count := range g.OpenTerrains {
		total += count * hot.OneIf(g.Prices[terrain] != price)
	}
	return total
}

// IsIrregular reports whether IrregularCells counts a wrapped cell, or the agent touches a fence there.
func (m Mover) IsIrregular(c layout.Cell, price uint8) bool {
	g := m.Grid
	i := g.Index(c.X, c.Y)
	return g.CostAt(i) != price && g.Rows.Has(i) || m.IsHindered(c)
}

// IsHindered reports whether a wrapped cell is one-way, or the agent touches a fence there.
func (m Mover) IsHindered(c layout.Cell) bool {
	g := m.Grid
	return g.HasOneWay() && g.Barred(c) != 0 || g.HasFences() && g.TouchesFence(c, m.Size)
}
