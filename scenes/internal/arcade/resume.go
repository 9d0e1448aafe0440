package arcade

import (
	"fmt"
	"slices"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/systems/asteroids"
)

// keep saves a game under way, for CONTINUE. It fails if the game has state that an extension has not registered. A game
// that only could not be written is no failure, as the store holds it and tries again. Two windows that play on from one save
// each keep their own, and the game's best score is listed once.
func (p *play) keep() error {
	e := p.game.Engine()
	if p.stage == nil || p.game.State().Over || e.Ticks() == 0 {
		return nil
	}
	game, hash := p.kept, e.Hash()
	if game == nil || hash != p.keptHash {
		var err error
		mark := store.Bookmark{ID: p.id, Level: p.levels[p.level].Name, Autopilot: p.assisted, Recorded: p.recorded, Saved: time.Now()}
		if game, err = store.NewGame(e, mark); err != nil {
			return err
		}
	} else if !slices.Equal(p.latestSave(game), game) {
		return nil // another window has played on from here
	}
	// An unchanged game is kept again too, in case another window has deleted its save.
	p.host.Warn(p.host.Store.ReplaceGame(p.kept, game))
	p.kept, p.keptHash = game, hash
	return nil
}

// latestSave returns a save, or the later save of the same game with which another window has replaced it.
func (a *Arcade) latestSave(save store.Game) store.Game {
	games, _ := a.host.Store.Games() // what cannot be read cannot stand in for it
	if slices.ContainsFunc(games, func(g store.Game) bool { return slices.Equal(g, save) }) {
		return save
	}
	if _, mark, err := save.Open(); err == nil {
		for _, game := range games {
			if _, other, err := game.Open(); err == nil && other.ID == mark.ID {
				return game
			}
		}
	}
	return save
}

// forget deletes the save that this window last wrote or read, and no other.
func (p *play) forget() {
	if p.kept != nil {
		p.host.Warn(p.host.Store.ReplaceGame(p.kept, nil))
		p.kept = nil
	}
}

// continueLast goes on with the game that this window left, or else the newest. It reads the games only now, as another
// window may have played on since the title opened.
func (t *title) continueLast() {
	games, err := t.host.Store.Games()
	t.host.Warn(err)
	if len(games) == 0 || !t.continueGame(games[0]) {
		t.showGames(0)
	}
}

// continueGame takes the engine back to a game that was left and shows it, or says why not and returns false.
func (t *title) continueGame(game store.Game) bool {
	e := t.game.Engine()
	s, mark, err := game.Open()
	if err == nil {
		err = e.Restore(s)
	}
	if err != nil {
		t.host.Warn(fmt.Errorf("cannot continue: %w", err))
		return false
	}
	if t.level = slices.IndexFunc(t.levels, func(l asteroids.Level) bool { return l.Name == mark.Level }); t.level < 0 {
		t.level, t.levels = len(t.levels), append(t.levels, asteroids.Level{Name: mark.Level, Map: s.Map()})
	}
	t.prompt = nil
	t.host.Show(&play{
		Arcade: t.Arcade, dialog: pauseDialog, assisted: mark.Autopilot, recorded: mark.Recorded,
		id: mark.ID, kept: game, keptHash: e.Hash(),
	})
	return true
}
