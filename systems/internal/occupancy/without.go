package occupancy

import (
	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

// Without lends use the grid of a viewer that sees every obstacle, with the cells open that only one body blocks.
func (m *Map) Without(entity donburi.Entity, ignores layers, class uint8, use func(*search.Grid)) {
	view := *m.View(m.ViewOf(Viewer{Ignores: ignores, UpTo: Travelling, Class: class}))
	if b := m.Find(entity); b != nil {
		for i := b.cells; i != 0; i = m.occupants.At(i).nextOfBody {
			c := m.occupants.At(i).cell.Cell()
			blocked := view.layers.Ground.Blocked(c.X, c.Y)
			for other := range m.BodiesIn(c) {
				blocked = blocked || other != b && view.Shows(other)
			}
			view.grid.SetBlocked(c.X, c.Y, blocked)
		}
		defer m.refreshUnder(entity)
	}
	use(view.grid)
}

func (m *Map) refreshUnder(entity donburi.Entity) {
	for i := m.Body(m.Slot(entity)).cells; i != 0; i = m.occupants.At(i).nextOfBody {
		m.refreshViews(m.occupants.At(i).cell.Cell())
	}
}
