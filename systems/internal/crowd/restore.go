package crowd

// Restored has each flow find its grids again, once the state has been restored.
func (fs *Flows) Restored() {
	for i := range fs.all {
		f := &fs.all[i]
		f.grid, f.walls = fs.viewOf(f).Grid(), fs.viewOf(f).Walls()
	}
}

// Restored has scratch for just as long as there are tallies, once the state has been restored.
func (cr *Followers) Restored() {
	if cr.tallies.cells == nil {
		cr.blocks = nil // it waits for the first follower again
	} else if cr.blocks == nil {
		cr.reserveScratch()
	}
}
