package occupancy

import (
	"iter"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// targetList is the target bodies that have one Layer, so that finding them passes no other body.
type targetList struct {
	layer layers
	slots []int32
}

func (m *Map) targetsOn(layer layers) *targetList {
	i := slices.IndexFunc(m.targets, func(list targetList) bool { return list.layer == layer })
	if i < 0 {
		i, m.targets = len(m.targets), append(m.targets, targetList{layer, make([]int32, 0, 256)})
	}
	return &m.targets[i]
}

func (m *Map) listTarget(b *Body) {
	if b.Role == components.Target && b.listed == 0 {
		list := m.targetsOn(b.Layer)
		list.slots = append(list.slots, b.Slot)
		b.listed = int32(len(list.slots))
	}
}

func (m *Map) unlistTarget(b *Body) {
	if b.listed != 0 {
		list := m.targetsOn(b.Layer)
		last := list.slots[len(list.slots)-1]
		list.slots[b.listed-1], m.Body(last).listed = last, b.listed
		list.slots, b.listed = list.slots[:len(list.slots)-1], 0
	}
}

// CountTargets returns how many target bodies are on some layers.
func (m *Map) CountTargets(wanted layers) (count int) {
	for _, list := range m.targets {
		if list.layer&wanted != 0 {
			count += len(list.slots)
		}
	}
	return count
}

// TargetCells yields each cell of each target on some layers, other than the seeker.
func (m *Map) TargetCells(wanted layers, seeker donburi.Entity) iter.Seq2[donburi.Entity, search.Cell] {
	return func(yield func(donburi.Entity, search.Cell) bool) {
		for _, list := range m.targets {
			for i := 0; list.layer&wanted != 0 && i < len(list.slots); i++ {
				b := m.Body(list.slots[i])
				for node := b.cells; node != 0 && b.Entity != seeker; node = m.occupants.At(node).nextOfBody {
					if !yield(b.Entity, m.occupants.At(node).cell.Cell()) {
						return
					}
				}
			}
		}
	}
}

// AnyTargetCell reports whether any of those cells will do.
func (m *Map) AnyTargetCell(wanted layers, seeker donburi.Entity, willDo func(search.Cell) bool) bool {
	for _, c := range m.TargetCells(wanted, seeker) {
		if willDo(c) {
			return true
		}
	}
	return false
}

func (m *Map) appendTargets(buf []search.Cell, wanted layers, seeker donburi.Entity) []search.Cell {
	for _, c := range m.TargetCells(wanted, seeker) {
		buf = append(buf, c)
	}
	return buf
}
