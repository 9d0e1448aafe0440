package store

// TicksPerSecond is the rate that an engine is meant to be ticked at.
const TicksPerSecond = 60

// Clock counts ticks. The engine advances it, and its parts read it.
type Clock struct{ tick int }

// Now returns how many ticks have finished, which is also the number of the one that is running.
func (c *Clock) Now() int { return c.tick }

// Advance ends a tick.
func (c *Clock) Advance() { c.tick++ }

// Set makes it so many ticks in.
func (c *Clock) Set(tick int) { c.tick = tick }
