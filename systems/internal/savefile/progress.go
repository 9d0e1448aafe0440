package savefile

import (
	"github.com/hud-asteroids/engine/systems/internal/contact"
	"github.com/hud-asteroids/engine/systems/internal/crowd"
	"github.com/hud-asteroids/engine/systems/internal/nav"
	"github.com/hud-asteroids/engine/systems/internal/occupancy"
	"github.com/hud-asteroids/engine/systems/internal/orders"
	"github.com/hud-asteroids/engine/systems/internal/traffic"
	"github.com/hud-asteroids/engine/systems/internal/vision"
)

// Progress is all that is under way and that a player could notice, though no component shows it.
type Progress struct {
	Occupancy occupancy.Saved
	Routes    nav.Saved
	Orders    []orders.Order
	Traffic   []traffic.SavedAgent
	Survey    traffic.Survey
	Crowds    crowd.Saved
	Touches   []contact.SavedTouch
	Fog       []vision.Saved
}
