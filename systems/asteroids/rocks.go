package asteroids

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

const (
	volatileRadius = 4
	hunterSpeed    = one / 11
	// Hunters smell the ship from so many steps, and look so many down the field.
	scentRange, scentSteps = 48, 8
)

func (s Size) radius() fixed { return [...]fixed{9 * one / 20, one, 7 * one / 4}[s] }

func (a AsteroidData) points() int {
	return [...]int{100, 50, 20}[a.Size] * [...]int{1, 2, 2}[a.Kind]
}

func (a AsteroidData) blast() components.ExplosiveData {
	if a.Kind == Volatile {
		return components.ExplosiveData{Kind: VolatileBlast, Radius: volatileRadius, Damage: 4, TicksPerRing: 10, Spares: Bullets | Pickups}
	}
	blast := components.ExplosiveData{Kind: SmallBlast - int(a.Size), Radius: 2 + 2*int(a.Size), TicksPerRing: 3, Spares: components.AllLayers}
	if a.Size > Small {
		blast.Debris = 2
	}
	return blast
}

// driftSpeed is random, and higher for smaller asteroids and in later waves.
func (g *Game) driftSpeed(size Size) fixed {
	base := [...]fixed{one / 11, one / 15, one / 22}[size]
	base += base * fixed(min(g.state.Wave, hardestWave)-1) / 3
	return base*2/3 + fixed(g.engine.Rand().Int32N(int32(base)*2/3))
}

func (g *Game) spawnRock(rock AsteroidData, at vec, heading components.Angle, parent components.BlastID) {
	e := g.engine
	health := 1 + int(rock.Size)
	if rock.Kind != Plain {
		health = [...]int{Hunter: 2, Volatile: 1}[rock.Kind]
	}
	e.Spawn(
		systems.With(e, Asteroid, rock),
		systems.With(e, components.Position, at),
		systems.With(e, components.Velocity, heading.Vec(g.driftSpeed(rock.Size))),
		systems.With(e, components.Health, health),
		systems.With(e, components.Explosive, rock.blast()),
		systems.With(e, components.Fragment, parent),
		systems.With(e, components.Body, components.BodyData{
			Shape: components.Circle(rock.Size.radius()), Layer: Rocks, StoppedBy: components.Walls, Bounces: true,
		}),
	)
}

// aimHunters turns every hunter toward the ship twice a second, from one search.
func (g *Game) aimHunters(e *systems.Engine) {
	_, prey := g.shipAt()
	if prey == nil || e.Ticks()%(second/2) != 0 {
		return
	}
	level, searched := e.Map(), false
	for entity, rock := range systems.All(e, Asteroid) {
		if rock.Kind != Hunter {
			continue
		}
		if !searched {
			sources := [1]search.Cell{prey.Cell()}
			e.Workspace().Field(&g.scent, level, sources[:], search.FieldOptions{Moves: search.Eight, Limit: scentRange, IgnoreCosts: true})
			searched = true
		}
		at := *systems.Get(e, components.Position, entity)
		mark := at.Cell()
		for range scentSteps {
			if next, ok := g.scent.Seek(level, mark); ok && level.LineOfFire(at.Cell(), next) {
				mark = next
			}
		}
		if mark != at.Cell() {
			*systems.Get(e, components.Velocity, entity) = e.Delta(at, components.Center(mark)).WithLength(hunterSpeed)
		}
	}
}
