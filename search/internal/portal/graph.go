// Package portal finds long paths over a graph of portals, in two levels (HPA*: Botea, Müller and Schaeffer, 2004).
//
// The map is cut into chunks of 16×16 cells. A few cells on a chunk's sides are its doors, and it knows the way
// from each of its cells to each door. A cluster is 4×4 chunks. The doors that lead out of it are its
// gates, and it knows the way from each of its doors to each gate. A search visits only gates:
//
//	┌───┬───┬───┬───┐
//	G   d   d   d   G     Doors are chosen so that they connect just what the cells do.
//	├─d─┼─d─┼─d─┼─d─┤     So a path may be a little dear, but never missed.
//	G   d   d   d   G
//
// Every part is a pure function of the cells near it, and is built when a search first needs it.
//
//   - chunk.go and doors.go: the lower level. cluster.go: the upper.
//   - search.go: a search from the goals, which many starts can share. trace.go writes out its cells.
//   - closest.go: where to stop when there is no way.
package portal

import (
	"math/bits"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

type cell = layout.Cell

// The sides of a chunk and of a cluster, in cells.
const (
	ChunkSide   = 16
	clusterSide = 4 * ChunkSide
)

// Costs here are in 128ths of a step, so that those across a cluster fit in 32 bits.
const (
	straight, diagonal = 128, 181
	never              = 1<<32 - 1
)

// Graph is the portals of one map for one kind of agent, and the search that is under way on them.
type Graph struct {
	grid.Mover
	// Ledger says which parts count as built, in two words for each cluster: a bit for each chunk, and one
	// for each gate's tree. Work is charged by this alone, whatever is in memory.
	Ledger []uint64
	// Work is what the latest search cost, and Building the part of that which went on building.
	Work, Building int

	clusters []*cluster
	across   int
	maxWork  int

	memory arena
	cells  cellTree
	inner  doorTree
	search search
	reach  reach
}

// Reset forgets which parts are built, and has each be checked against the map before its next use.
func (g *Graph) Reset(m grid.Mover) {
	g.Mover = m
	across, down := (m.Grid.Width-1)/clusterSide+1, (m.Grid.Height-1)/clusterSide+1
	if across != g.across || across*down != len(g.clusters) {
		g.across, g.clusters, g.Ledger = across, make([]*cluster, across*down), make([]uint64, 2*across*down)
		g.memory = arena{blockWords: min(8*m.Grid.Area()+1<<12, 1<<15)}
		g.reserve()
	}
	clear(g.Ledger)
	for _, c := range g.clusters {
		if c != nil {
			c.stale, c.joined = allChunks, false
		}
	}
	g.search.forget()
}

// SetLedger builds the parts that a ledger counts as built, and takes it on. One that is too short counts no more.
func (g *Graph) SetLedger(ledger []uint64) {
	g.maxWork = 0
	for i := range min(len(ledger)/2, len(g.clusters)) {
		corner, chunks, trees := cell{i % g.across * clusterSide, i / g.across * clusterSide}, uint16(ledger[2*i]), ledger[2*i+1]
		for ; chunks != 0; chunks &= chunks - 1 {
			g.needChunk(g.clusterOf(corner), bits.TrailingZeros16(chunks))
		}
		for gate := 0; trees != 0 && gate < g.needCluster(corner).gateCount(); gate++ {
			if trees>>(gate%64)&1 != 0 {
				g.needTree(g.clusters[i], gate)
			}
		}
	}
	clear(g.Ledger[copy(g.Ledger, ledger):])
	g.search.forget()
}

// reserve makes room for the searches of a small map. Those of a large one grow theirs as they go farther.
func (g *Graph) reserve() {
	const room = 256
	s, r := &g.search, &g.reach
	g.cells.entries, g.cells.arcs = make([]ringEntry, 0, 8*chunkCells), make([]arc, 0, room)
	for _, t := range [...]*doorTree{&g.inner, &s.fromHere, &s.toGoals} {
		t.costs, t.next, t.open = make([]uint32, 0, room), make([]step, 0, room), make(heap, 0, room)
	}
	s.goals, s.groups, s.open = make([]packed, 0, room), make([]group, 0, room/8), make(heap, 0, room)
	s.owners, s.next = make([]*cluster, 0, room), make([]int32, 0, room)
	s.costs, s.rests, s.keys = make([]uint64, 0, room), make([]uint64, 0, room), make([]uint64, 0, room)
	r.goals, r.standIns, r.stack = make([]cell, 0, room), make([]cell, 0, room/8), make([]packed, 0, room)
	r.chunks, r.index = make([]reachedChunk, 0, room/4), make(map[*chunk]int, room/4)
}

// Edited allows for a change to a cell, or to a link that ends there.
func (g *Graph) Edited(at cell) {
	reach := g.Size/2 + stripDepth
	for y := at.Y - reach; y <= at.Y+reach; y++ {
		for x := at.X - reach; x <= at.X+reach; x++ {
			c, inside := g.Grid.Wrap(cell{x, y})
			if !inside {
				continue
			}
			i, bit := g.clusterIndex(c), uint16(1)<<chunkIndex(c)
			g.Ledger[2*i], g.Ledger[2*i+1] = g.Ledger[2*i]&^uint64(bit), 0
			if k := g.clusters[i]; k != nil {
				k.stale, k.joined = k.stale|bit, false
			}
			x += min(ChunkSide-c.X%ChunkSide, g.Grid.Width-c.X) - 1 // on to the next chunk
		}
	}
	g.search.forget()
}

func (g *Graph) clusterIndex(c cell) int { return c.Y/clusterSide*g.across + c.X/clusterSide }

// chunkIndex numbers a cell's chunk within its cluster, and localIndex the cell within its chunk.
func chunkIndex(c cell) int   { return c.Y>>4&3<<2 | c.X>>4&3 }
func localIndex(c cell) uint8 { return uint8(c.Y&15<<4 | c.X&15) }

// mayBuild reports whether a search has work left for another part. One that runs out begins again the
// next time, so it may always build for as much work as it has searched.
func (g *Graph) mayBuild() bool {
	return g.maxWork == 0 || g.Work < g.maxWork || 2*g.Building <= g.Work
}

func (g *Graph) chargeBuilding(work int) { g.Work, g.Building = g.Work+work, g.Building+work }

// Bytes returns the memory that the parts take.
func (g *Graph) Bytes() int { return g.memory.bytes }

// Crossings yields the steps between doors that are in memory, from each end that they can be taken from.
func (g *Graph) Crossings(yield func(from, to cell) bool) {
	for _, c := range g.clusters {
		for i := 0; c != nil && i < len(c.chunks); i++ {
			for k, j := &c.chunks[i], 0; c.stale>>i&1 == 0 && j < len(k.arcs); j++ {
				if a := k.arcs[j]; a.out != never && !yield(k.cell(uint8(a.near)), a.far.cell()) {
					return
				}
			}
		}
	}
}

// packed is a cell in half a word.
type packed uint32

func pack(c cell) packed    { return packed(c.Y<<16 | c.X) }
func (p packed) cell() cell { return cell{int(p & 0xffff), int(p >> 16)} }
