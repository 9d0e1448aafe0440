package grid

// Rules say how a search spreads from its sources. The public search.FieldOptions explains the fields.
type Rules struct {
	Moves                                         Moves
	Size, Limit                                   int
	Inward, IgnoreCosts, IgnoreLinks, IgnoreExits bool
	MaxWork                                       int
	Pricing
}

// Mover returns the agent that follows the rules on a map.
func (o *Rules) Mover(g *Map) Mover {
	return Mover{g, o.Size, o.Moves, Ignored{costs: o.IgnoreCosts, links: o.IgnoreLinks, Exits: o.IgnoreExits}}
}

// UsesLinks reports whether the search has links to take.
func (o *Rules) UsesLinks(g *Map) bool { return g.OpenLinks > 0 && !o.IgnoreLinks }

// UsesExits reports whether the search has one-way cells to obey.
func (o *Rules) UsesExits(g *Map) bool { return g.HasOneWay() && !o.IgnoreExits }

// Directed reports whether it has either.
func (o *Rules) Directed(g *Map) bool { return o.UsesLinks(g) || o.UsesExits(g) }

// CountsSteps reports whether a distance is simply a number of straight steps between squares.
func (o *Rules) CountsSteps(g *Map) bool {
	return o.Moves == Four && o.IsPlain(g) && (o.IgnoreCosts || g.Lowest == 1 && g.Highest == 1) &&
		(len(g.Passages.Marks) == 0 || !o.Directed(g))
}

// Reaches reports whether a distance is within the limit.
func (o *Rules) Reaches(distance int) bool { return o.Limit <= 0 || distance <= o.Limit }

// Spent reports whether some work has reached the cap.
func (o *Rules) Spent(work int) bool { return o.MaxWork > 0 && work >= o.MaxWork }
