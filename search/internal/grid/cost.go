package grid

import (
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/hot"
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

// Exchange follows one cell's change from a terrain to another.
func (t *costTable) Exchange(before, now uint8, class *Class) {
	t.cellsOf[before]--
	t.cellsOf[now]++
	if t.cellsOf[before] == 0 || t.cellsOf[now] == 1 {
		t.comeAndGo(before, now, class)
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

// IrregularCells counts the cells that are dearer than the cheapest, and those that are one-way.
func (g *Map) IrregularCells() int {
	count := g.Passages.oneWayCells * hot.OneIf(g.HasOneWay())
	for _, terrain := range g.present[:g.presentCount] {
		count += int(g.cellsOf[terrain]) * hot.OneIf(g.Prices[terrain] != g.Lowest)
	}
	return count
}

// IsIrregular reports whether IrregularCells counts a wrapped cell.
func (g *Map) IsIrregular(x, y int) bool {
	i := g.Index(x, y)
	return g.CostAt(i) != g.Lowest || g.HasOneWay() && g.Passages.Marks[i]&BarredSides != 0
}
