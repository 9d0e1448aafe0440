// Package nav owns every navigator's cached route, and keeps it right with as few
// searches as it can.
//
// It reads Position and Navigator from the world, and the journal of changes from
// occupancy. It hands on positions, arrivals, and each [Navigator] for traffic to steer.
//
// A navigator is in one state:
//
//	   new goal            served             at the end        arrived, at its goal
//	──────────► waiting ───────────► walking ─────────────►     stopped, short of it
//	              ▲ ▲                 │  │ ▲  ◄─────────────              │
//	              │ │  route useless  │  │ │    makes way                 │ new goal, covered, moved
//	              │ └─────────────────┘  ▼ │ cleared or served            │ away, its target left,
//	              ├──────────────────── halted                            │ or a way opened
//	              │      still blocked                                    │
//	              └───────────────────────────────────────────────────────┘
//
// Its record has a part for each owner, and the files read in this order:
//
//   - request.go: what the game asks for.
//   - path.go: what a search found. walk.go moves along it, line.go cuts across it, and
//     crossing.go takes its links. report.go tells the game.
//   - routes.go: the tick. It reads the world (read.go), applies changes, reviews, and serves.
//   - invalidation.go: which changes call for a search, found through watch.go and bounds.go.
//   - queue.go: the place in the queue. serve.go spends the budget, and planning.go searches:
//     by exact.go where that is cheap, and else by rough.go, whose routes refine.go finishes. sealed.go spares floods,
//     and around.go finds the ways that bodies bar.
//   - steer.go: what traffic may ask and do. repair.go changes a route with no full search.
//   - together.go: the members of a group take one way.
//   - chase.go and targets.go: goals that move. circle.go: chasers of chasers. commitment.go: maps that keep turning one back.
//   - timed.go: navigators that plan in space and time. caution.go: what they do when they get nowhere.
//   - handed.go: routes that the game planned.
//   - saved.go: what a file keeps for good. restore.go checks the rest, and derives what is left out.
package nav

import (
	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/systems/internal/geom"
)

type (
	fixed  = components.Fixed
	vec    = components.Vec
	layers = components.Layers
	packed = geom.Packed
)

const one = components.One
