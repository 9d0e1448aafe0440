package store

// Meter deals out search work tick by tick. An overspend comes off later ticks, and idle ticks save nothing up.
type Meter struct {
	// PerTick is the work allowed, or 0 for any amount.
	PerTick int `state:"given"`
	// Credit is what is left of it on this tick.
	Credit int
}

// Refill begins a tick.
func (m *Meter) Refill() { m.Credit = min(m.Credit+m.PerTick, m.PerTick) }

// Limited reports whether there is any cap.
func (m *Meter) Limited() bool { return m.PerTick > 0 }

// Allows reports whether more work may begin on this tick.
func (m *Meter) Allows() bool { return !m.Limited() || m.Credit > 0 }

// Spend counts work that has been done.
func (m *Meter) Spend(work int) {
	if m.Limited() {
		m.Credit -= work
	}
}

// Valid reports whether credit from a file is within reason.
func (m *Meter) Valid() bool { return -1<<30 <= m.Credit && m.Credit <= m.PerTick }
