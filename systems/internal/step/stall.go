package step

import "github.com/yohamta/donburi"

// Cause is why a mover cannot get on. Package systems describes each to users.
type Cause uint8

// The causes, whose numbers are part of the engine's API. Snapshots of older releases have none.
const (
	NoWay Cause = iota + 1
	GoalTaken
	HeldUp
)

// Stall is a mover's word that it cannot get on.
type Stall struct {
	Entity donburi.Entity
	Cause  Cause
}
