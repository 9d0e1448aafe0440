package portal

import (
	"hash/maphash"
	"math/bits"
	"unsafe"

	"github.com/hud-asteroids/engine/search/internal/grid"
)

const chunkCells = ChunkSide * ChunkSide

// chunk is the ways from each cell of a square to each of its doors, without leaving it.
type chunk struct {
	corner packed
	isDoor cellSet
	doors  []uint8  // their cells, in order
	arcs   []arc    // in order of their doors
	costs  []uint32 // from door to door, in a column for each that is led to
	ways   []wayMap // by door
	// ground digests all that it was built from, and outline all that its cluster is.
	ground, outline uint64
}

// arc joins a door to a cell that no walk within the chunk does, at a cost each way.
type arc struct {
	far     packed
	in, out uint32
	near    uint32 // the door's cell; as wide as the rest, so that a digest meets no padding
}

type cellSet [chunkCells / 64]uint64

func (s *cellSet) has(i uint8) bool { return s[i>>6]>>(i&63)&1 != 0 }
func (s *cellSet) add(i uint8)      { s[i>>6] |= 1 << (i & 63) }

// door returns the number of the door on a cell, or -1.
func (k *chunk) door(i uint8) int {
	if !k.isDoor.has(i) {
		return -1
	}
	rank := bits.OnesCount64(k.isDoor[i>>6] & (1<<(i&63) - 1))
	for _, word := range k.isDoor[:i>>6] {
		rank += bits.OnesCount64(word)
	}
	return rank
}

func (k *chunk) cell(i uint8) cell { return (k.corner + packed(i>>4)<<16 + packed(i&15)).cell() }

// wayMap is each cell's first step toward some roots, in half a byte.
type wayMap [chunkCells / 2]uint8

// noWay is the step of a cell that leads to no root. A root's own is grid.Nowhere.
const noWay grid.Direction = 15

func (w *wayMap) at(i uint8) grid.Direction { return grid.Direction(w[i>>1] >> (i & 1 * 4) & 15) }

// offsets is what each direction adds to a cell's number, modulo 256.
var offsets = [16]uint8{1, 16, 255, 240, 17, 15, 239, 241}

// staysInside is the steps from each cell that keep to a whole chunk.
var staysInside = func() (table [chunkCells]grid.Directions) {
	for i := range table {
		for d := grid.East; d < grid.Nowhere; d++ {
			if next := d.From(cell{i & 15, i >> 4}, 1); uint(next.X) < ChunkSide && uint(next.Y) < ChunkSide {
				table[i] |= 1 << d
			}
		}
	}
	return table
}()

// ground is what searches within a chunk read.
type ground struct {
	steps  [chunkCells]grid.Directions // toward the neighbours that can step to each cell or, read forwards, that it can step to
	prices [chunkCells]uint8
	fits   cellSet
}

func (gr *ground) read(m grid.Mover, corner cell, backwards bool) {
	*gr = ground{}
	width, height := min(ChunkSide, m.Grid.Width-corner.X), min(ChunkSide, m.Grid.Height-corner.Y)
	for y := range height {
		for x := range width {
			c, i := cell{corner.X + x, corner.Y + y}, uint8(y<<4|x)
			if !m.Fits(c) {
				continue
			}
			gr.fits.add(i)
			gr.steps[i] = m.Walks(c, backwards) & staysInside[i]
			if x == width-1 { // where the map ends within the chunk, a step round a torus is an arc
				gr.steps[i] &= staysInside[1<<4|15]
			}
			if y == height-1 {
				gr.steps[i] &= staysInside[15<<4|1]
			}
			gr.prices[i] = m.Grid.CostAt(m.Grid.Index(c.X, c.Y))
		}
	}
}

// cellTree is Dijkstra's algorithm within a chunk, inward to some roots. Its queue is a ring of
// buckets, each a step wide, which is more than the dearest step round.
type cellTree struct {
	ground
	costs [chunkCells]uint32
	way   [chunkCells]grid.Direction
	arcs  []arc

	heads   [ringSize]uint16
	filled  [ringSize / 64]uint64
	entries []ringEntry // from 1
}

const ringSize = 512

type ringEntry struct {
	cost uint32
	next uint16
	cell uint8
}

// The work of reading a chunk, and of a cell of a tree.
const readWork, cellWork = 200, 2

func (t *cellTree) push(i uint8, cost uint32) {
	bucket := cost / straight % ringSize
	t.entries = append(t.entries, ringEntry{cost, t.heads[bucket], i})
	t.heads[bucket] = uint16(len(t.entries) - 1)
	t.filled[bucket/64] |= 1 << (bucket % 64)
}

var unreachedCells, noWays = func() (costs [chunkCells]uint32, ways [chunkCells]grid.Direction) {
	for i := range costs {
		costs[i], ways[i] = never, noWay
	}
	return costs, ways
}()

func (t *cellTree) begin() {
	t.costs, t.way, t.entries = unreachedCells, noWays, append(t.entries[:0], ringEntry{})
}

func (t *cellTree) addRoot(i uint8) {
	if t.fits.has(i) && t.costs[i] != 0 {
		t.costs[i], t.way[i] = 0, grid.Nowhere
		t.push(i, 0)
	}
}

func (t *cellTree) grow() {
	for at, idle := uint32(0), 0; idle <= len(t.filled); {
		ahead := t.filled[at/64] >> (at % 64)
		if ahead == 0 {
			at, idle = (at/64+1)*64%ringSize, idle+1
			continue
		}
		at, idle = (at+uint32(bits.TrailingZeros64(ahead)))%ringSize, 0
		list := t.heads[at]
		t.heads[at], t.filled[at/64] = 0, t.filled[at/64]&^(1<<(at%64))
		for list != 0 {
			e := t.entries[list]
			if list = e.next; e.cost == t.costs[e.cell] {
				t.relax(e.cell, e.cost)
			}
		}
	}
}

func (t *cellTree) relax(i uint8, cost uint32) {
	price := uint32(t.prices[i])
	near, far := cost+price*straight, cost+price*diagonal
	// Which neighbours gain is worked out with no branch, as the processor cannot guess it.
	gains := func(d grid.Direction, offer uint32) grid.Directions {
		return grid.Directions((uint64(offer)-uint64(t.costs[i+offsets[d]]))>>63) << d
	}
	steps := t.steps[i] & (gains(0, near) | gains(1, near) | gains(2, near) | gains(3, near) | gains(4, far) | gains(5, far) | gains(6, far) | gains(7, far))
	for ; steps != 0; steps = steps.Rest() {
		d, offer := steps.First(), near
		if d.Diagonal() {
			offer = far
		}
		from := i + offsets[d&15]
		t.costs[from], t.way[from] = offer, d.Opposite()
		t.push(from, offer)
	}
}

func (t *cellTree) packInto(w *wayMap) {
	for i := range w {
		w[i] = uint8(t.way[2*i] | t.way[2*i+1]<<4)
	}
}

var seed = maphash.MakeSeed()

// digest mixes a list of plain numbers into a sum, which only ever says whether two are the same.
func digest[T any](sum uint64, list []T) uint64 {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(*new(T))))
	return bits.RotateLeft64(sum, 23)*0x9e3779b97f4a7c15 + maphash.Bytes(seed, bytes)
}

// refresh builds a chunk, unless its cells are as they were.
func (g *Graph) refresh(k *chunk) {
	t := &g.cells
	t.read(g.Mover, k.corner.cell(), true)
	g.findArcs(k.corner.cell())
	arcs := digest(1, t.arcs)
	sum := digest(digest(digest(arcs, t.steps[:]), t.prices[:]), t.fits[:])
	if sum == k.ground {
		return
	}
	k.ground, k.isDoor = sum, cellSet{}
	resize(&g.memory, &k.arcs, len(t.arcs))
	var doors [chunkCells]uint8
	n := 0
	for i, a := range t.arcs {
		if k.arcs[i] = a; !k.isDoor.has(uint8(a.near)) {
			k.isDoor.add(uint8(a.near))
			doors[n] = uint8(a.near)
			n++
		}
	}
	resize(&g.memory, &k.doors, n)
	resize(&g.memory, &k.costs, n*n)
	resize(&g.memory, &k.ways, n)
	copy(k.doors, doors[:n])
	for to, root := range k.doors {
		t.begin()
		t.addRoot(root)
		t.grow()
		t.packInto(&k.ways[to])
		for from, i := range k.doors {
			k.costs[to*n+from] = t.costs[i]
		}
	}
	k.outline = digest(arcs, k.costs)
}

// work returns what building the chunk costs.
func (k *chunk) work() int { return 2*readWork + len(k.doors)*(chunkCells*cellWork+len(k.doors)) }

// costTo returns the cost from a cell of the chunk to a door.
func (g *Graph) costTo(k *chunk, door int, from uint8) (cost uint32) {
	ways := &k.ways[door]
	if ways.at(from) == noWay {
		return never
	}
	for d := ways.at(from); d != grid.Nowhere; d = ways.at(from) {
		from += offsets[d]
		cost += g.stepCost(d, k.cell(from))
	}
	return cost
}

func (g *Graph) stepCost(d grid.Direction, into cell) uint32 {
	price := uint32(g.Grid.CostAt(g.Grid.Index(into.X, into.Y)))
	if d.Diagonal() {
		return price * diagonal
	}
	return price * straight
}
