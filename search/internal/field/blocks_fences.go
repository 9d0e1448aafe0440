package field

import (
	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// FewFences is the most cells with a fence for which blocks are worth using. They step as if
// there were no fences, and then take back what they gained only across one.
const FewFences = 256

func (b *Blocks) listFenced(g *grid.Map) {
	b.fenced = b.fenced[:0]
	tiles := g.HeededTiles()
	for k := 0; tiles != nil && k < len(b.active); k++ {
		at := b.layout.CellAt(uint32(layout.Margin + b.active[k]))
		at = layout.Cell{at.X * layout.BlockSide, at.Y * layout.BlockSide}
		i, pitch := g.TileIndex(at), g.TilePitch()
		for quarter, cells := range [...]uint64{tiles.Any(i), tiles.Any(i + 1), tiles.Any(i + pitch), tiles.Any(i + pitch + 1)} {
			for ; cells != 0; cells &= cells - 1 {
				b.fenced = append(b.fenced, layout.FirstCell(layout.Cell{at.X + quarter&1*8, at.Y + quarter>>1*8}, cells))
			}
		}
	}
}

func (b *Blocks) undoFencedSteps(g *grid.Map, from, digit int) {
	blockOf := func(c layout.Cell) *block { return &b.all[b.layout.BlockIndex(c.X>>4, c.Y>>4)] }
	has := func(c layout.Cell, which int) bool { return blockOf(c).reached[which].Column(c.X)>>(c.Y&15)&1 != 0 }
	for _, c := range b.fenced {
		wrong := has(c, from^1) && !has(c, from)
		for open := grid.Directions(grid.AllSides) &^ g.Fences(c); wrong && open != 0; open = open.Rest() {
			next, inside := g.Wrap(open.First().From(c, 1))
			wrong = !inside || !has(next, from)
		}
		if wrong {
			blockOf(c).reached[from^1].Flip(c)
			blockOf(c).digits[digit].Flip(c)
		}
	}
}
