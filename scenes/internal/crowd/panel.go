package crowd

import (
	"fmt"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
)

const panelWidth, margin = 236, 12

// grouped prints numbers with commas.
var grouped = message.NewPrinter(language.English)

var hints = [...][2]string{
	{"Click, Enter", "gather"}, {"Space", "disperse"}, {"F", "fog of war"}, {"Wheel, + −", "zoom"},
	{"Right drag, arrows", "pan"}, {"Home", "whole map"}, {"P", "pause"}, {"D", "debug overlay"}, {"Esc", "menu"},
}

func layOut(bounds view.Rect) (viewport, panel view.Rect) {
	viewport = bounds.Inset(margin)
	viewport.W -= panelWidth + margin
	return viewport, view.Rect{X: viewport.X + viewport.W + margin, Y: viewport.Y, W: panelWidth, H: viewport.H}
}

// column lays out the panel from the top down.
type column struct {
	canvas view.Canvas
	view.Rect
}

// take returns the next strip of some height.
func (c *column) take(height float64) view.Rect {
	c.Y += height
	return view.Rect{X: c.X, Y: c.Y - height, W: c.W, H: height}
}

func (c *column) text(height float64, words string, style view.TextStyle) {
	for letters := []rune(words); c.canvas.TextWidth(words, style) > c.W; words = string(letters) + "…" {
		letters = letters[:len(letters)-1]
	}
	c.canvas.Text(view.Pt(c.X, c.take(height).Center().Y), words, style)
}

func (c *column) pair(height float64, label, value string, style view.TextStyle) {
	y := c.take(height).Center().Y
	c.canvas.Text(view.Pt(c.X, y), label, ui.Note)
	c.canvas.Text(view.Pt(c.X+c.W, y), value, ui.Aligned(style, view.AlignRight))
}

func (c *Crowd) drawPanel(canvas view.Canvas) {
	_, area := layOut(c.host.Bounds)
	controls := c.host.UI
	controls.Panel(area)
	col := column{canvas, area.Inset(16)}
	col.text(26, "SWARM", ui.Title)
	col.text(20, c.mapName, ui.Note)
	col.take(12)
	col.text(40, grouped.Sprint(c.agents.total), view.TextStyle{Color: theme.Cyan, Size: 36, Bold: true})
	if c.paused {
		col.text(16, "AGENTS, PAUSED", ui.Heading)
	} else {
		col.text(16, "AGENTS", ui.Heading)
	}
	col.take(10)
	c.drawFigures(&col)
	col.take(12)
	c.drawShares(&col)
	col.take(12)
	if controls.Toggle(col.take(24), "Fog of war", c.fog.on) {
		c.toggleFog()
	}
	col.take(6)
	if controls.Choice(col.take(26), "Disperse", c.gathered) {
		c.disperse()
	}

	const hintHeight = 18
	col.Y = area.Y + area.H - 14 - float64(len(hints))*hintHeight
	for _, hint := range hints {
		col.pair(hintHeight, hint[1], hint[0], ui.Tinted(ui.Note, theme.Text))
	}
}

func (c *Crowd) drawFigures(col *column) {
	level, flows, rocks := c.engine.Map(), 0, 0
	for range c.engine.Flows() {
		flows++
	}
	for range systems.All(c.engine, components.Body) {
		rocks++
	}
	for _, figure := range [...][2]string{
		{"tick", fmt.Sprintf("%.2f ms", c.tickTime.Seconds()*1000)},
		{"map", fmt.Sprintf("%d×%d", level.Width(), level.Height())},
		{"in sight", grouped.Sprint(c.agents.inSight)},
		{"flow fields", fmt.Sprint(flows)},
		{"asteroids", fmt.Sprint(rocks)},
		{"blasts", grouped.Sprint(c.engine.Stats().Explosions)},
	} {
		col.pair(19, figure[0], figure[1], ui.Body)
	}
}

// drawShares draws a bar for the agents bound for each goal.
func (c *Crowd) drawShares(col *column) {
	col.text(20, "BOUND FOR EACH GOAL", ui.Heading)
	most := float64(max(slices.Max(c.agents.byGoal[:]), 1))
	for goal, count := range c.agents.byGoal {
		row := col.take(15)
		track := view.Rect{X: row.X, Y: row.Y + 5, W: row.W - 54, H: 5}
		col.canvas.Fill(track, 2, theme.Control)
		track.W *= float64(count) / most
		col.canvas.Fill(track, 2, goalColors[goal])
		col.canvas.Text(view.Pt(row.X+row.W, row.Center().Y), grouped.Sprint(count), ui.Aligned(ui.Note, view.AlignRight))
	}
}
