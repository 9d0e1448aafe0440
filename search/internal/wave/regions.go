package wave

import (
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// LabelRegions numbers the connected regions from 1, in labels by index, and counts them.
func (v *Wave) LabelRegions(m grid.Mover, labels []int32, watch func(layout.Cell)) (count int) {
	g := m.Grid
	v.Start(g, m.Size, nil)
	for top := 0; top < g.Height; top += 8 {
		for left := 0; left < g.Width; left += 8 {
			i := g.TileIndex(layout.Cell{left, top})
			v.load(i, left, top)
			for v.tiles[i].fresh != 0 {
				count++
				for v.restart(layout.FirstCell(layout.Cell{left, top}, v.tiles[i].fresh)); len(v.front) > 0; v.Advance() {
					v.labelFront(labels, int32(count), watch)
					if g.OpenLinks > 0 {
						v.joinLinks(m)
					}
				}
			}
		}
	}
	return count
}

// labelFront adds the front to a region. Distances do not matter here,
// so each patch first takes all of its tile that it can reach.
func (v *Wave) labelFront(all []int32, label int32, watch func(layout.Cell)) {
	for k := range v.front {
		p := &v.front[k]
		t := &v.tiles[p.tile]
		for gained := p.cells; gained != 0; p.cells |= gained {
			if v.fences == nil {
				gained = layout.Neighbours(gained) & t.fresh
			} else {
				gained = stepped(new(v.unfenced(patch{p.tile, gained}))) & t.fresh
			}
			t.see(gained, 0)
		}
		labels := all[v.grid.Index(int(t.left), int(t.top)):]
		for cells := p.cells; cells != 0; cells &= cells - 1 {
			bit := bits.TrailingZeros64(cells)
			labels[bit>>3*v.grid.Pitch+bit&7] = label
		}
		if watch != nil {
			v.show(*p, watch)
		}
	}
}

// joinLinks makes pending the other end of every open link that has one in the front.
func (v *Wave) joinLinks(m grid.Mover) {
	for c := range v.FrontCells() {
		for _, backwards := range [...]bool{false, true} {
			for far, crossing := range m.Crossings(c, backwards) {
				if crossing.Open && !v.HasSeen(far) {
					v.seed(far)
				}
			}
		}
	}
}
