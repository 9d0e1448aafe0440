package occupancy

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

// ForecastChange is something that no forecast made before it could have shown: a drifting
// obstacle appearing, vanishing or changing course, or a blast.
type ForecastChange struct {
	Cell  search.Cell
	Layer layers
	// Speed is along its faster axis, and Extent is how many cells it covers at once.
	Speed  fixed
	Extent int
	tick   int
}

// IsHazard reports whether forecasts predict the body.
func (b *Body) IsHazard() bool { return b.Mobility == Drifting && b.Role == components.Obstacle }

// Course describes where a hazard may get to.
func (b *Body) Course() ForecastChange {
	speed := max(b.Velocity.X.Abs(), b.Velocity.Y.Abs())
	return ForecastChange{Cell: b.At.Cell(), Layer: b.Layer, Speed: speed, Extent: geom.SizeOf(b.Shape)}
}

func (m *Map) noteCourse(b *Body) {
	if b.IsHazard() {
		m.AddForecastChange(b.Course())
	}
}

// AddForecastChange tells the navigators that plan in time.
func (m *Map) AddForecastChange(c ForecastChange) {
	c.tick = m.clock.Now()
	m.forecastChanges = append(m.forecastChanges, c)
}

// ForecastChanges returns those since the last ClearForecastChanges.
func (m *Map) ForecastChanges() []ForecastChange { return m.forecastChanges }

// ClearForecastChanges forgets the changes, once every plan has been checked against them.
func (m *Map) ClearForecastChanges() { m.forecastChanges = m.forecastChanges[:0] }
