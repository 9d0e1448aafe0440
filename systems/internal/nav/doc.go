// Package nav owns every navigator's cached route, and keeps it right with as few
// searches as it can.
//
// It reads Position and Navigator from the world, and the log of changed cells from
// occupancy. It hands on positions, arrivals, and each [Navigator] for traffic to steer.
//
// A navigator is in one state:
//
//	   new goal            served              at the goal
//	──────────► waiting ───────────► walking ───────────────► arrived
//	              ▲ ▲                 │  │ ▲                     │
//	              │ │  route useless  │  │ │ cleared or served   │ new goal, covered, moved
//	              │ └─────────────────┘  ▼ │                     │ away, or its target left
//	              ├──────────────────── halted                   │
//	              │      still blocked                           │
//	              └──────────────────────────────────────────────┘
//
// Its record has a part for each owner, and the files read in this order:
//
//   - request.go: what the game asks for.
//   - path.go: the cells found, and progress along them. walk.go moves along them.
//   - routes.go: the tick. It reads the world, applies changes, reviews, and serves.
//   - invalidation.go: which changes call for a search, found through watch.go and regions.go.
//   - queue.go: the place in the queue. serve.go spends the budget, and planning.go searches.
//   - forecast.go: plans in space and time.
//   - handed.go: routes that the game planned.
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
