package portal

import (
	"slices"

	"github.com/hud-asteroids/engine/search/internal/grid"
)

// tracer writes out the cells of a path.
type tracer struct {
	*Graph
	path []cell
	cost grid.Cost
}

// trace appends the best way that find has found, and returns its cost.
func (g *Graph) trace(path []cell) ([]cell, grid.Cost) {
	s, t := &g.search, tracer{Graph: g, path: append(path, g.search.start)}
	c := s.fromHere.cluster
	if s.bestGate != withinChunk {
		n := uint16(withinCluster - s.bestGate)
		if s.bestGate >= 0 {
			n = c.gates[s.bestGate-c.base].node
		}
		t.leadTo(n)
		for i := s.bestGate; i >= 0 && s.next[i] >= 0; i = s.next[i] {
			next := s.next[i]
			far := s.owners[next]
			if gate := int(next - far.base); far == c {
				n = t.followTree(c, n, c.treeTo(gate))
			} else {
				c, n = far, far.gates[gate].node
				t.hopTo(c, n)
			}
		}
		g.growToGoals(c, g.goalsIn(c))
		t.followTree(c, n, s.toGoals.next)
	}
	k := &c.chunks[chunkIndex(t.end())]
	g.growInChunk(k, g.goalsIn(c))
	t.followWays(k, &s.inChunk)
	g.Work += (len(t.path) - len(path)) / 2
	return t.path, t.cost
}

func (g *Graph) goalsIn(c *cluster) []packed {
	groups := g.search.groups
	return groups[slices.IndexFunc(groups, func(gr group) bool { return g.clusterIndex(gr.goals[0].cell()) == c.number })].goals
}

func (t *tracer) end() cell { return t.path[len(t.path)-1] }

// leadTo goes from the start to a node of its cluster.
func (t *tracer) leadTo(n uint16) {
	tree := &t.search.fromHere
	how := tree.next[n]
	if how != atRoot {
		t.leadTo(how.node())
	}
	t.take(tree.cluster, n, how != atRoot && how&byHop != 0)
}

// followTree goes from a node to the root of a tree, which it returns.
func (t *tracer) followTree(c *cluster, n uint16, next []step) uint16 {
	for ; next[n] != atRoot; n = next[n].node() {
		t.take(c, next[n].node(), next[n]&byHop != 0)
	}
	return n
}

func (t *tracer) take(c *cluster, to uint16, hop bool) {
	if k, door := c.doorOf(to); hop {
		t.hopTo(c, to)
	} else {
		t.followWays(k, &k.ways[door])
	}
}

func (t *tracer) hopTo(c *cluster, n uint16) {
	k, door := c.doorOf(n)
	if to := k.cell(k.doors[door]); to != t.end() {
		move, _ := t.Between(t.end(), to)
		t.path, t.cost = append(t.path, to), t.cost+move.Cost
	}
}

func (t *tracer) followWays(k *chunk, ways *wayMap) {
	i := localIndex(t.end())
	for d := ways.at(i); d != grid.Nowhere; d = ways.at(i) {
		i += offsets[d]
		c := k.cell(i)
		t.path, t.cost = append(t.path, c), t.cost+d.Length()*grid.Cost(t.Grid.CostAt(t.Grid.Index(c.X, c.Y)))
	}
}
