package portal

import (
	"math/bits"
	"slices"
	"unsafe"
)

const allChunks = 1<<16 - 1

// cluster is the ways from each door of 4×4 chunks to each of its gates, without leaving it.
type cluster struct {
	number int
	chunks [16]chunk
	stale  uint16 // the chunks that may not be as the map is
	joined bool   // the rest is as the chunks are
	sum    uint64 // of the outlines that the rest was made from

	first [17]uint16 // each chunk's first node
	nodes []node     // the doors, and one more that ends the last one's hops
	hops  []hop
	gates []gate // and one more, likewise
	exits []arc

	// A gate's tree is grown when a search first needs it.
	grown []bool
	costs []uint32 // from gate to gate, in a column for each that is led to
	next  []step   // from each node, in rows of gates whose trees cannot meet

	// Where the search keeps its gates, if it has met the cluster.
	base, search int32
	queued       uint64 // its entry in the queue
}

type node struct {
	firstHop uint32
	gate     int16 // or -1
	chunk    uint8
}

// hop is an arc within a cluster.
type hop struct {
	costs [2]uint32 // by flow
	far   uint16
}

// flow is which way a search goes along the steps.
type flow uint8

const (
	inward flow = iota
	outward
)

type gate struct {
	at        packed
	firstExit uint32
	node, row uint16
}

// step leads from a node toward a tree's root: to a node of the same chunk, or with byHop to any.
type step uint16

const (
	byHop  step = 1 << 15
	atRoot step = 1<<16 - 1
)

func (s step) node() uint16 { return uint16(s &^ byHop) }

func (c *cluster) nodeCount() int { return len(c.nodes) - 1 }
func (c *cluster) gateCount() int { return len(c.gates) - 1 }

// nodeAt returns the node on a cell of the cluster, or -1.
func (c *cluster) nodeAt(at cell) int {
	i := chunkIndex(at)
	if door := c.chunks[i].door(localIndex(at)); door >= 0 {
		return int(c.first[i]) + door
	}
	return -1
}

// doorOf returns a node's chunk, and its number there.
func (c *cluster) doorOf(n uint16) (*chunk, int) {
	i := c.nodes[n].chunk
	return &c.chunks[i], int(n - c.first[i])
}

func (g *Graph) clusterOf(at cell) *cluster {
	i := g.clusterIndex(at)
	if g.clusters[i] == nil {
		c := &cluster{number: i, stale: allChunks}
		for j := range c.chunks {
			c.chunks[j].corner = pack(cell{at.X&^(clusterSide-1) + j%4*ChunkSide, at.Y&^(clusterSide-1) + j/4*ChunkSide})
		}
		g.clusters[i], g.memory.bytes = c, g.memory.bytes+int(unsafe.Sizeof(*c))
	}
	return g.clusters[i]
}

// needChunk makes one of a cluster's chunks ready, and is false if the search has no work left for that.
func (g *Graph) needChunk(c *cluster, i int) bool {
	k, paid := &c.chunks[i], g.Ledger[2*c.number]>>i&1 != 0
	if !paid && !g.mayBuild() {
		return false
	}
	corner := k.corner.cell()
	onMap := g.Grid.Contains(corner.X, corner.Y)
	if c.stale>>i&1 != 0 && onMap {
		g.refresh(k)
	} else if !onMap {
		*k = chunk{corner: k.corner}
	}
	if c.stale &^= 1 << i; !paid && onMap {
		g.chargeBuilding(k.work())
	}
	g.Ledger[2*c.number] |= 1 << i
	return true
}

// needCluster returns a cell's cluster with all of its chunks ready, or nil if the search has no work left for that.
func (g *Graph) needCluster(at cell) *cluster {
	c := g.clusterOf(at)
	for wanted := c.stale | ^uint16(g.Ledger[2*c.number]); wanted != 0; wanted &= wanted - 1 {
		if !g.needChunk(c, bits.TrailingZeros16(wanted)) {
			return nil
		}
	}
	if !c.joined {
		g.join(c)
	}
	return c
}

// join numbers a cluster's doors and sorts their arcs into hops and exits, unless those are as they were.
func (g *Graph) join(c *cluster) {
	var outlines [16]uint64
	hops, exits := 0, 0
	for i := range c.chunks {
		k := &c.chunks[i]
		outlines[i], c.first[i+1] = k.outline, c.first[i]+uint16(len(k.doors))
		for _, a := range k.arcs {
			if g.clusterIndex(a.far.cell()) == c.number {
				hops++
			} else {
				exits++
			}
		}
	}
	sum := digest(1, outlines[:])
	if c.joined = true; sum == c.sum {
		return
	}
	resize(&g.memory, &c.nodes, int(c.first[16])+1)
	resize(&g.memory, &c.hops, hops)
	resize(&g.memory, &c.gates, exits+1)
	resize(&g.memory, &c.exits, exits)
	c.sum, c.nodes, c.hops, c.gates, c.exits = sum, c.nodes[:0], c.hops[:0], c.gates[:0], c.exits[:0]
	for i := range c.chunks {
		k := &c.chunks[i]
		for j, a := range k.arcs {
			if j == 0 || a.near != k.arcs[j-1].near {
				c.nodes = append(c.nodes, node{uint32(len(c.hops)), -1, uint8(i)})
			}
			g.sortArc(c, k, a)
		}
	}
	c.nodes, c.gates = append(c.nodes, node{firstHop: uint32(len(c.hops))}), append(c.gates, gate{firstExit: uint32(len(c.exits))})
	gates := c.gateCount()
	resize(&g.memory, &c.grown, gates)
	resize(&g.memory, &c.costs, gates*gates)
	resize(&g.memory, &c.next, g.assignRows(c)*c.nodeCount())
	clear(c.grown)
}

// assignRows numbers the gates of each part of a cluster that no step joins to another, and returns the most in one. A maze has many such parts.
func (g *Graph) assignRows(c *cluster) (rows int) {
	g.inner.begin(c, inward)
	parts, counts := g.inner.next, g.inner.costs // a union-find forest, and the gates of each root
	find := func(n uint16) step {
		for ; parts[n] != step(n); n = uint16(parts[n]) {
			parts[n] = parts[parts[n]]
		}
		return step(n)
	}
	for n := range parts {
		parts[n], counts[n] = step(n), 0
	}
	for n := range uint16(len(parts)) {
		k, door := c.doorOf(n)
		root := find(n)
		for from, cost := range k.costs[door*len(k.doors):][:len(k.doors)] {
			if cost != never {
				parts[find(n-uint16(door)+uint16(from))] = root
			}
		}
		for _, h := range c.hops[c.nodes[n].firstHop:c.nodes[n+1].firstHop] {
			parts[find(h.far)] = root
		}
	}
	for i := range c.gateCount() {
		count := &counts[find(c.gates[i].node)]
		c.gates[i].row, *count = uint16(*count), *count+1
		rows = max(rows, int(*count))
	}
	return rows
}

// treeTo returns the steps toward a gate whose tree is grown.
func (c *cluster) treeTo(gate int) []step { return c.next[int(c.gates[gate].row)*c.nodeCount():] }

// sortArc gives an arc to the latest node.
func (g *Graph) sortArc(c *cluster, k *chunk, a arc) {
	last := len(c.nodes) - 1
	if g.clusterIndex(a.far.cell()) == c.number {
		if far := c.nodeAt(a.far.cell()); far >= 0 {
			c.hops = append(c.hops, hop{[2]uint32{inward: a.in, outward: a.out}, uint16(far)})
		}
		return
	}
	if n := &c.nodes[last]; n.gate < 0 {
		n.gate, c.gates = int16(len(c.gates)), append(c.gates, gate{at: pack(k.cell(uint8(a.near))), firstExit: uint32(len(c.exits)), node: uint16(last)})
	}
	c.exits = append(c.exits, a)
}

// needTree makes the tree of a gate ready, and is false if the search has no work left for that.
func (g *Graph) needTree(c *cluster, to int) bool {
	if paid, bit := &g.Ledger[2*c.number+1], uint64(1)<<(to%64); *paid&bit == 0 {
		if !g.mayBuild() {
			return false
		}
		sharing := (c.gateCount()-1-to%64)/64 + 1 // the gates that have this bit
		*paid |= bit
		g.chargeBuilding(sharing * c.treeWork())
	}
	if !c.grown[to] {
		t, next, gates := &g.inner, c.treeTo(to), c.gateCount()
		t.begin(c, inward)
		t.spread(c.gates[to].node, 0, atRoot)
		t.grow()
		for n, cost := range t.costs {
			if cost != never {
				next[n] = t.next[n]
			}
		}
		for from := range gates {
			c.costs[to*gates+from] = t.costs[c.gates[from].node]
		}
		c.grown[to] = true
	}
	return true
}

func (c *cluster) treeWork() int { return 16 + 3*c.nodeCount() }

// doorTree is Dijkstra's algorithm over the doors of a cluster.
type doorTree struct {
	*cluster
	flow  flow
	costs []uint32
	next  []step
	open  heap
}

func (t *doorTree) begin(c *cluster, f flow) {
	t.cluster, t.flow, t.open = c, f, t.open[:0]
	t.costs, t.next = slices.Grow(t.costs[:0], c.nodeCount())[:c.nodeCount()], slices.Grow(t.next[:0], c.nodeCount())[:c.nodeCount()]
	for i := range t.costs {
		t.costs[i] = never
	}
}

// offer notes a way to a node, if it is the cheapest yet.
func (t *doorTree) offer(n uint16, cost uint64, how step) {
	if cost < uint64(t.costs[n]) {
		t.costs[n], t.next[n] = uint32(cost), how
		t.open.push(cost, int32(n))
	}
}

// spread offers a way to a node, and by that to the rest of its chunk. So a node taken from the queue need only try its hops.
func (t *doorTree) spread(n uint16, cost uint64, how step) {
	if cost >= uint64(t.costs[n]) {
		return
	}
	if t.costs[n], t.next[n] = uint32(cost), how; how == atRoot || t.nodes[n+1].firstHop-t.nodes[n].firstHop > 1 {
		t.open.push(cost, int32(n)) // with one hop, it has just come by that
	}
	k, door := t.doorOf(n)
	first, doors := n-uint16(door), len(k.doors)
	at, stride := door*doors, 1
	if t.flow == outward {
		at, stride = door, doors
	}
	for i, known := range t.costs[first:][:doors] {
		if offer := cost + uint64(k.costs[at+i*stride]); offer < uint64(known) {
			t.offer(first+uint16(i), offer, step(n))
		}
	}
}

func (t *doorTree) grow() {
	for len(t.open) > 0 {
		cost, n := t.open.pop()
		if cost != uint64(t.costs[n]) {
			continue
		}
		for _, h := range t.hops[t.nodes[n].firstHop:t.nodes[n+1].firstHop] {
			t.spread(h.far, cost+uint64(h.costs[t.flow&1]), step(n)|byHop)
		}
	}
}
