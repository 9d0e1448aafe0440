package portal

import (
	"cmp"
	"math"
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
	"github.com/hud-asteroids/engine/search/internal/hot"
	"github.com/hud-asteroids/engine/search/internal/layout"
)

// search is A* from some goals toward a start, over gates. What it has settled holds for any
// start, so it goes on from there for the next (reverse resumable A*: Silver, 2005).
type search struct {
	goals  []packed // those on which the agent fits, by cluster and then by chunk
	groups []group
	begun  bool
	number int32 // counts the searches that have begun

	// A label is a gate that the search has met. Those of a cluster lie together, so that they are lowered with no branch.
	owners []*cluster
	costs  []uint64 // to a goal
	next   []int32  // the label that it leads to, or -1 if it leads to a goal in its cluster
	rests  []uint64 // the least that the way to it from the start can cost
	keys   []uint64 // its entry for the queue, or unqueued
	open   heap     // only the first of each cluster

	start    cell
	lowest   uint64 // the cost of the cheapest terrain
	byLink   uint64 // the least that a way from the start by a short cut costs
	fromHere doorTree
	best     uint64
	bestGate int32 // the label by which the best way leaves, or withinChunk, or withinCluster less its node

	// The trees toward the goals of one cluster, and of one chunk.
	toGoals     doorTree
	inChunk     wayMap
	inChunkOf   *chunk
	inChunkCost [chunkCells]uint32
}

const (
	withinChunk int32 = -1 - iota
	withinCluster
)

const unreached, unqueued = math.MaxInt64, math.MaxInt64

// group is the goals in one cluster. They join the search only once they might be the nearest.
type group struct {
	goals  []packed
	bound  uint64
	seeded bool
}

// The work of a gate taken from the queue, and how many of a column's count as 1.
const gateWork, gatesPerWork = 8, 2

func (s *search) forget() { s.begun = false }

// Aim says where searches lead from now on.
func (g *Graph) Aim(goals []cell) {
	g.reach.goals, g.reach.standsIn = append(g.reach.goals[:0], goals...), false
	g.search.forget()
}

func (g *Graph) begin(goals []cell) {
	s := &g.search
	s.goals, s.groups = s.goals[:0], s.groups[:0]
	for _, goal := range goals {
		if c, inside := g.Grid.Wrap(goal); inside && g.Fits(c) {
			s.goals = append(s.goals, pack(c))
		}
	}
	place := func(p packed) int { return g.clusterIndex(p.cell())<<4 | chunkIndex(p.cell()) }
	slices.SortFunc(s.goals, func(a, b packed) int { return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(a, b)) })
	for first, i := 0, 1; i <= len(s.goals); i++ {
		if i == len(s.goals) || place(s.goals[i])>>4 != place(s.goals[first])>>4 {
			s.groups, first = append(s.groups, group{goals: s.goals[first:i]}), i
		}
	}
	s.owners, s.costs, s.next, s.rests, s.keys = s.owners[:0], s.costs[:0], s.next[:0], s.rests[:0], s.keys[:0]
	s.toGoals.cluster, s.inChunkOf = nil, nil
	s.begun, s.number = true, s.number+1
	g.Work += 2 * len(goals)
}

// Outcome is how a search ended.
type Outcome uint8

// The outcomes.
const (
	Arrived Outcome = iota
	NoWay
	FellShort
	OutOfWork
)

// find searches until it has the best way from a cell on which the agent fits.
func (g *Graph) find(start cell) Outcome {
	s := &g.search
	if len(s.goals) == 0 {
		return NoWay
	}
	home := g.needCluster(start)
	if home == nil {
		return OutOfWork
	}
	g.turnTo(start)
	if !g.leave(home) {
		return NoWay
	}
	for pending := s.groups; ; {
		key := uint64(unreached)
		if len(s.open) > 0 {
			key = s.open.lowestKey()
		}
		var ok bool
		switch {
		case len(pending) > 0 && pending[0].bound < min(key, s.best):
			ok, pending = pending[0].seeded || g.seed(&pending[0]), pending[1:]
		case key < s.best:
			ok = g.expand()
		case s.best == unreached:
			return NoWay
		default:
			return Arrived
		}
		if !ok {
			s.forget()
			return OutOfWork
		}
	}
}

// turnTo orders what is left of the search for another start.
func (g *Graph) turnTo(start cell) {
	s := &g.search
	s.start, s.lowest, s.byLink = start, uint64(g.Grid.Lowest), never
	if g.Grid.OpenLinks > 0 {
		for l := range g.Grid.EachOpenLink {
			if price := uint64(l.Cost) * straight; price < g.leastWalk(l.From, l.To) {
				s.byLink = min(s.byLink, g.leastWalk(start, l.From)+price)
			}
		}
		g.Work += g.Grid.OpenLinks / 2
	}
	for i := range s.groups {
		gr := &s.groups[i]
		gr.bound = unreached
		for _, goal := range gr.goals {
			gr.bound = min(gr.bound, g.estimate(goal))
		}
	}
	slices.SortFunc(s.groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(a.bound, b.bound), cmp.Compare(a.goals[0], b.goals[0]))
	})
	s.open = s.open[:0]
	for i, c := range s.owners {
		gate := i - int(c.base)
		if s.rests[i] = g.estimate(c.gates[gate].at); s.keys[i] != unqueued {
			s.keys[i] = entryOf(s.costs[i]+s.rests[i], int32(i))
		}
		if gate == c.gateCount()-1 {
			c.queued = unqueued
			s.requeue(c)
		}
	}
	g.Work += (len(s.owners) + len(s.goals)) / 2
}

func (g *Graph) leastWalk(a, b cell) uint64 {
	dx, dy := hot.Abs(a.X-b.X), hot.Abs(a.Y-b.Y)
	if g.Grid.Topology == layout.Torus {
		dx, dy = min(dx, g.Grid.Width-dx), min(dy, g.Grid.Height-dy)
	}
	if g.Moves == grid.Four {
		return g.search.lowest * uint64((dx+dy)*straight)
	}
	return g.search.lowest * uint64(max(dx, dy)*straight+min(dx, dy)*(diagonal-straight))
}

func (g *Graph) estimate(at packed) uint64 {
	return min(g.leastWalk(g.search.start, at.cell()), g.search.byLink)
}

// leave finds the ways from the start within its cluster, and the best of those that are known to
// lead on to a goal. It is false if the start is shut in, with no goal.
func (g *Graph) leave(home *cluster) bool {
	s, i := &g.search, chunkIndex(g.search.start)
	t, k := &s.fromHere, &home.chunks[i]
	t.begin(home, outward)
	for door := range k.doors {
		t.offer(home.first[i]+uint16(door), uint64(g.costTo(k, door, localIndex(s.start))), atRoot)
	}
	t.grow()
	g.Work += home.treeWork() + 8*len(k.doors)

	s.best = unreached
	if at := slices.IndexFunc(s.groups, func(gr group) bool { return g.clusterIndex(gr.goals[0].cell()) == home.number }); at >= 0 {
		g.growToGoals(home, s.groups[at].goals)
		for door := range k.doors {
			n := int(home.first[i]) + door
			s.improve(t.costs[n], uint64(s.toGoals.costs[n]), s.toGoals.costs[n] != never, withinCluster-int32(n))
		}
		if g.growInChunk(k, s.groups[at].goals) {
			cost := s.inChunkCost[localIndex(s.start)]
			s.improve(cost, 0, true, withinChunk)
		}
	}
	g.meet(home)
	s.lookHome()
	return s.best != unreached || slices.ContainsFunc(home.gates[:home.gateCount()], func(gate gate) bool { return t.costs[gate.node] != never })
}

// lookHome tries each gate of the start's cluster.
func (s *search) lookHome() {
	home := s.fromHere.cluster
	for j, gate := range home.gates[:home.gateCount()] {
		label := home.base + int32(j)
		s.improve(s.fromHere.costs[gate.node], s.costs[label], s.costs[label] != unreached, label)
	}
}

func (s *search) improve(there uint32, onward uint64, leadsOn bool, by int32) {
	if leadsOn && there != never && uint64(there)+onward < s.best {
		s.best, s.bestGate = uint64(there)+onward, by
	}
}

// meet gives a cluster's gates their labels, unless they have them.
func (g *Graph) meet(c *cluster) {
	s := &g.search
	if c.search == s.number {
		return
	}
	c.search, c.base, c.queued = s.number, int32(len(s.owners)), unqueued
	for _, gate := range c.gates[:c.gateCount()] {
		s.owners, s.costs, s.next = append(s.owners, c), append(s.costs, unreached), append(s.next, -1)
		s.rests, s.keys = append(s.rests, g.estimate(gate.at)), append(s.keys, unqueued)
	}
	g.Work += c.gateCount() / 2
}

// growInChunk grows the tree toward those of some goals that are in a chunk, and reports whether there are any.
func (g *Graph) growInChunk(k *chunk, goals []packed) bool {
	const withinAChunk = 15<<16 | 15
	s, t := &g.search, &g.cells
	first := slices.IndexFunc(goals, func(goal packed) bool { return goal&^withinAChunk == k.corner })
	if first < 0 || s.inChunkOf == k {
		return first >= 0
	}
	t.read(g.Mover, k.corner.cell(), true)
	t.begin()
	for ; first < len(goals) && goals[first]&^withinAChunk == k.corner; first++ {
		t.addRoot(localIndex(goals[first].cell()))
	}
	t.grow()
	t.packInto(&s.inChunk)
	s.inChunkOf, s.inChunkCost = k, t.costs
	g.Work += readWork + chunkCells*cellWork
	return true
}

// growToGoals grows the tree toward the goals in a cluster.
func (g *Graph) growToGoals(c *cluster, goals []packed) {
	s := &g.search
	if s.toGoals.cluster == c {
		return
	}
	s.toGoals.begin(c, inward)
	for i := range c.chunks {
		if k := &c.chunks[i]; g.growInChunk(k, goals) {
			for door, at := range k.doors {
				s.toGoals.offer(c.first[i]+uint16(door), uint64(s.inChunkCost[at]), atRoot)
			}
		}
	}
	s.toGoals.grow()
	g.Work += c.treeWork()
}

// seed brings a group of goals into the search, and is false if there is no work left for that.
func (g *Graph) seed(gr *group) bool {
	s, c := &g.search, g.needCluster(gr.goals[0].cell())
	if c == nil {
		return false
	}
	g.meet(c)
	g.growToGoals(c, gr.goals)
	for j, gate := range c.gates[:c.gateCount()] {
		if i, cost := c.base+int32(j), uint64(s.toGoals.costs[gate.node]); cost != never && cost < s.costs[i] {
			s.costs[i], s.next[i], s.keys[i] = cost, -1, entryOf(cost+s.rests[i], i)
		}
	}
	s.lowered(c)
	gr.seeded = true
	return true
}

// lowered follows the finding of cheaper ways from a cluster's gates.
func (s *search) lowered(c *cluster) {
	if s.requeue(c); c == s.fromHere.cluster {
		s.lookHome()
	}
}

// requeue makes sure that a cluster's first gate is in the queue.
func (s *search) requeue(c *cluster) {
	first := uint64(unqueued)
	for _, key := range s.keys[c.base:][:c.gateCount()] {
		first = min(first, key)
	}
	if first != c.queued && first != unqueued {
		s.open.add(first)
	}
	c.queued = first
}

// expand takes a gate from the queue, and offers its way to the clusters that lead into it. It is false if there is no work left for those.
func (g *Graph) expand() bool {
	s := &g.search
	key, i := s.open.pop()
	c, cost := s.owners[i], s.costs[i]
	if entryOf(key, i) != c.queued {
		return true
	}
	s.keys[i] = unqueued
	s.requeue(c)
	g.Work += gateWork
	for _, a := range c.exits[c.gates[i-c.base].firstExit:c.gates[i-c.base+1].firstExit] {
		if a.in == never {
			continue
		}
		at := a.far.cell()
		far := g.clusters[g.clusterIndex(at)]
		if far == nil || far.search != s.number {
			if far = g.needCluster(at); far == nil {
				return false
			}
			g.meet(far)
		}
		if n := far.nodeAt(at); n >= 0 && !g.spread(far, int32(far.nodes[n].gate), cost+uint64(a.in), i) {
			return false
		}
	}
	return true
}

// spread offers a way from a gate, and by that from the other gates of its cluster.
func (g *Graph) spread(c *cluster, to int32, cost uint64, next int32) bool {
	s := &g.search
	if cost >= s.costs[c.base+to] {
		return true
	}
	if !g.needTree(c, int(to)) {
		return false
	}
	gates, root := c.gateCount(), c.base+to
	lowerAll(s.costs[c.base:], s.keys[c.base:], s.rests[c.base:], s.next[c.base:], c.costs[int(to)*gates:][:gates], cost, c.base, root)
	if s.next[root] = next; c.gates[to+1].firstExit-c.gates[to].firstExit == 1 {
		s.keys[root] = unqueued // it has just come by its one exit
	}
	s.lowered(c)
	g.Work += gates / gatesPerWork
	return true
}

// lowerAll offers each of a cluster's gates the way by one of them.
func lowerAll(costs, keys, rests []uint64, next []int32, column []uint32, cost uint64, base, by int32) {
	costs, keys, rests, next = costs[:len(column)], keys[:len(column)], rests[:len(column)], next[:len(column)]
	for i, within := range column {
		offer := cost + uint64(within) | (uint64(within)+1)>>32*unreached
		gains := -((offer - costs[i]) >> 63)
		costs[i] ^= (costs[i] ^ offer) & gains
		keys[i] ^= (keys[i] ^ entryOf(offer+rests[i], base+int32(i))) & gains
		next[i] ^= (next[i] ^ by) & int32(gains)
	}
}
