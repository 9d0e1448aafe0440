package arcade

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/systems"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// labelStart is the first line of a kept game's label, by which sim knows the scene. A bookmark follows it.
const labelStart = "asteroids\n"

// bookmark is what a game that was left needs besides the engine's state.
type bookmark struct {
	Level     string      `json:"level"`
	Autopilot bool        `json:"autopilot"`
	Recorded  store.Score `json:"recorded"`
}

// keep saves a game under way, for CONTINUE.
func (p *play) keep() {
	e := p.game.Engine()
	if p.stage == nil || p.game.State().Over || e.Ticks() == p.keptAt || p.unsavable {
		return
	}
	mark, _ := json.Marshal(bookmark{p.levels[p.level].Name, p.assisted, p.recorded}) // it is plain data
	s, file := systems.Snapshot{Label: labelStart + string(mark)}, bytes.Buffer{}
	err := e.Snapshot(&s)
	if err == nil {
		_, err = s.WriteTo(&file)
	}
	if p.unsavable = err != nil; err == nil {
		p.keptAt, err = e.Ticks(), p.host.Store.KeepGame(file.Bytes())
	}
	p.host.Warn(err)
}

// forget removes what keep saved of this game.
func (p *play) forget() {
	if p.keptAt != 0 {
		p.keptAt = 0
		p.host.Warn(p.host.Store.KeepGame(nil))
	}
}

// carryOn takes the engine back to the game that was left, and shows it.
func (t *title) carryOn() {
	var mark bookmark
	s, err := systems.ReadSnapshot(bytes.NewReader(t.left))
	if err == nil {
		err = json.Unmarshal([]byte(strings.TrimPrefix(s.Label, labelStart)), &mark)
	}
	if err == nil {
		err = t.game.Engine().Restore(s)
	}
	if err != nil {
		t.host.Warn(fmt.Errorf("cannot continue: %w", err))
		return
	}
	if t.level = slices.IndexFunc(t.levels, func(l asteroids.Level) bool { return l.Name == mark.Level }); t.level < 0 {
		t.level, t.levels = len(t.levels), append(t.levels, asteroids.Level{Name: mark.Level, Map: s.Map()})
	}
	t.host.Show(&play{Arcade: t.Arcade, dialog: pauseDialog, assisted: mark.Autopilot, recorded: mark.Recorded, keptAt: s.Ticks()})
}
