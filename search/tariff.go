package search

import (
	"math"
	"slices"
)

// tariff is what each terrain costs on one grid, and the range of those costs. Its
// tables are by what Grid.terrain holds.
type tariff struct {
	cellsOf         [256]int32
	prices          [256]uint8
	lowest, highest uint8

	present      [256]uint8 // the terrains that are on the grid and not forbidden
	presentCount int
}

// reprice follows a change of class, or of the whole map.
func (t *tariff) reprice(class *movement) {
	t.presentCount = 0
	for terrain, count := range &t.cellsOf {
		t.prices[terrain] = uint8(terrain^1) + class.surcharge[terrain]
		t.present[uint8(t.presentCount)] = uint8(terrain)
		t.presentCount += oneIf(count > 0 && !class.forbids[terrain])
	}
	t.findRange(class)
}

// exchange follows one cell's change from a terrain to another.
func (t *tariff) exchange(before, now uint8, class *movement) {
	t.cellsOf[before]--
	t.cellsOf[now]++
	if t.cellsOf[before] == 0 || t.cellsOf[now] == 1 {
		t.comeAndGo(before, now, class)
	}
}

func (t *tariff) comeAndGo(before, now uint8, class *movement) {
	if t.cellsOf[before] == 0 && !class.forbids[before] {
		at := slices.Index(t.present[:t.presentCount], before)
		t.presentCount--
		t.present[at] = t.present[t.presentCount]
	}
	if t.cellsOf[now] == 1 && !class.forbids[now] {
		t.present[t.presentCount] = now
		t.presentCount++
	}
	t.findRange(class)
}

// findRange gives forbidden terrain the lowest cost, so that it never makes even ground look uneven.
func (t *tariff) findRange(class *movement) {
	lowest, highest := uint8(math.MaxUint8), uint8(0)
	for _, terrain := range t.present[:t.presentCount] {
		lowest, highest = min(lowest, t.prices[terrain]), max(highest, t.prices[terrain])
	}
	if t.lowest, t.highest = lowest, highest; t.presentCount == 0 {
		t.lowest, t.highest = 1, 1
	}
	for terrain := 0; class.changesOpen && terrain < len(t.prices); terrain++ {
		if class.forbids[terrain] {
			t.prices[terrain] = t.lowest
		}
	}
}
