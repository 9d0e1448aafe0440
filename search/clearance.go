package search

import "github.com/hud-asteroids/engine/search/internal/field"

// MaxClearance is the greatest value of [Clearance.At]. Ask [Grid.Fits] about wider agents.
const MaxClearance = 2*field.MaxReach - 1

// Clearance holds the size of the widest agent that fits on each cell, as the
// grid stood when [Workspace.Clearance] filled it. The zero value is all zeroes.
type Clearance struct {
	c field.Clearance `was:"*"`
}

// Reserve makes room for grids up to this size. Growing forgets the sizes.
func (c *Clearance) Reserve(width, height int) { c.c.Reserve(width, height) }

// At returns the greatest size, up to [MaxClearance], for which [Grid.Fits] holds: 0 on a wall.
func (c *Clearance) At(x, y int) int { return c.c.At(x, y) }

// Clearance fills c. It visits no cells in any order, so it has nothing to show a watcher.
func (w *Workspace) Clearance(c *Clearance, g *Grid) {
	w.begin()
	defer w.end()
	c.c.Measure(&g.m)
}
