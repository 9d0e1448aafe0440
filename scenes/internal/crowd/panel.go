package crowd

import (
	"fmt"
	"slices"

	"github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/systems"
)

const panelWidth, buttonGap = 236, 5

// grouped prints a number with commas.
func grouped(n int) string { return ui.Grouped(n, 0) }

var (
	keyHints = [][2]string{
		{"Click, Enter", "gather"}, {"Space", "disperse"}, {"F", "fog of war"}, {"Wheel, + −", "zoom"},
		{"Drag, arrows", "pan"}, {"Home", "whole map"}, {"P", "pause"}, {"D", "debug overlay"}, {"Esc", "menu"},
	}
	touchHints = [][2]string{{"Tap", "gather"}, {"Pinch, drag", "zoom, pan"}}
)

func (c *Crowd) layOut() (viewport, panel view.Rect) {
	margin := 12.0
	if c.host.Compact {
		margin = 6
	}
	viewport = c.host.Bounds.Inset(margin)
	if c.host.Compact && c.host.Upright() {
		panel = viewport.CutBottom(244, margin)
	} else {
		panel = viewport.CutRight(panelWidth, margin)
	}
	return viewport, panel
}

// column lays out the panel from the top down.
type column struct {
	canvas view.Canvas
	view.Rect
}

func (c *column) text(height float64, words string, style view.TextStyle) {
	ui.Write(c.canvas, c.CutTop(height, 0), words, style)
}

func (c *column) pair(height float64, label, value string, style view.TextStyle) {
	row := c.CutTop(height, 0)
	ui.Write(c.canvas, row, label, ui.Note)
	ui.Write(c.canvas, row, value, ui.Aligned(style, view.AlignRight))
}

func (c *Crowd) drawPanel(canvas view.Canvas) {
	_, area := c.layOut()
	c.host.UI.Panel(area)
	agents, hints := "AGENTS", keyHints
	if c.paused {
		agents += ", PAUSED"
	}
	if c.host.Input.Touch {
		hints = touchHints
	}
	col := column{canvas, area.Inset(16)}
	if c.host.Compact {
		col.Rect = area.Inset(10)
		col.pair(30, agents, grouped(c.agents.total), view.TextStyle{Color: theme.Cyan, Size: 22, Bold: true})
		c.drawFigures(&col, 2)
		hints = hints[:2]
	} else {
		col.text(26, "SWARM", ui.Title)
		col.text(20, c.mapName, ui.Note)
		col.text(48, grouped(c.agents.total), view.TextStyle{Color: theme.Cyan, Size: 36, Bold: true})
		col.text(14, agents, ui.Heading)
		col.CutTop(6, 0)
		c.drawFigures(&col, 6)
		col.CutTop(6, 0)
		c.drawShares(&col)
	}
	col.CutTop(8, 0)
	c.drawButtons(&col)

	const hintHeight = 17
	col.Rect = col.CutBottom(hintHeight*float64(len(hints)), 0)
	for _, hint := range hints {
		col.pair(hintHeight, hint[1], hint[0], ui.Tinted(ui.Note, theme.Text))
	}
}

func (c *Crowd) drawButtons(col *column) {
	const buttons = 7
	columns := 3
	if col.W > 300 {
		columns = 4
	}
	rows := (buttons + columns - 1) / columns
	area, u, next := col.CutTop((c.host.Row()+buttonGap)*float64(rows)-buttonGap, 0), c.host.UI, -1
	place := func() view.Rect {
		next++
		return area.Tile(next, columns, rows, buttonGap)
	}
	if _, gathered := c.swarm.Gathered(); u.Choice(place(), "Disperse", gathered) {
		c.swarm.Disperse()
	}
	if u.Choice(place(), "Fog", c.fog.on) {
		c.toggleFog()
	}
	if u.Choice(place(), "Pause", c.paused) {
		c.paused = !c.paused
	}
	if u.Button(place(), "Fit") {
		c.camera.Fit()
	}
	if u.Choice(place(), "Overlay", c.overlay.On) {
		c.overlay.On = !c.overlay.On
	}
	c.host.SoundButton(col.canvas, place())
	if u.Button(place(), "Back") {
		c.host.GoHome()
	}
}

// drawFigures lists the first few of them.
func (c *Crowd) drawFigures(col *column, few int) {
	level, flows, rocks := c.engine.Map(), 0, 0
	for range c.engine.Flows() {
		flows++
	}
	for range systems.All(c.engine, components.Body) {
		rocks++
	}
	for _, figure := range [][2]string{
		{"tick", fmt.Sprintf("%.2f ms", c.tickTime.Seconds()*1000)},
		{"in sight", grouped(c.agents.inSight)},
		{"map", fmt.Sprintf("%d×%d", level.Width(), level.Height())},
		{"flow fields", fmt.Sprint(flows)},
		{"asteroids", fmt.Sprint(rocks)},
		{"blasts", grouped(c.engine.Stats().Explosions)},
	}[:few] {
		col.pair(19, figure[0], figure[1], ui.Body)
	}
}

// drawShares draws a bar for the agents bound for each goal.
func (c *Crowd) drawShares(col *column) {
	col.text(20, "BOUND FOR EACH GOAL", ui.Heading)
	most := float64(max(slices.Max(c.agents.byGoal[:]), 1))
	for goal, count := range c.agents.byGoal {
		row := col.CutTop(15, 0)
		track := view.Rect{X: row.X, Y: row.Y + 5, W: row.W - 54, H: 5}
		col.canvas.Fill(track, 2, theme.Control)
		track.W *= float64(count) / most
		col.canvas.Fill(track, 2, goalColors[goal])
		col.canvas.Text(view.Pt(row.X+row.W, row.Center().Y), grouped(count), ui.Aligned(ui.Note, view.AlignRight))
	}
}
