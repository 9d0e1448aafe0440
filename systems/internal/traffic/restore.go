package traffic

// Restored leads each cell to its claims again, once the state has been restored.
func (t *Traffic) Restored() {
	c := &t.claims
	if c.entries == nil {
		c.heads = nil // it waits for the first solid navigator again
		return
	}
	if c.heads == nil {
		agents, entries := t.agents, c.entries
		t.reserve()
		t.agents, c.entries = append(t.agents, agents...), append(c.entries[:0], entries...)
	}
	clear(c.heads)
	for i := 1; i < len(c.entries); i++ {
		c.heads[c.entries[i].cell] = int32(i)
	}
}

// Sound reports whether every list of claims from a file ends.
func (c *claims) Sound() bool {
	for i := 1; i < len(c.entries); i++ {
		if int(c.entries[i].next) >= i {
			return false
		}
	}
	return true
}
