package crowd

// A follower is a point, so it waits for a door on the threshold, just inside the door's cell.

// knock has the doors open that followers have come to, and stay open.
func (cr *Followers) knock() {
	for i := range cr.pieces {
		for _, entity := range cr.pieces[i].table.Entities {
			if a := cr.agents.Find(entity); a != nil && a.mode != idle {
				cr.occ.Knock(cr.flows.all[a.flow].stillView, a.cell.Cell(), entity)
			}
		}
	}
}
