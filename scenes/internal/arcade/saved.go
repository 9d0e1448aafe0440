package arcade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hud-asteroids/engine/scenes/internal/store"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
)

// gamesPerPage leaves room for MORE and BACK on a phone that lies on its side.
const gamesPerPage = 4

// showGames lists a page of the saved games, or returns to the menu if there are none.
func (t *title) showGames(page int) {
	games, err := t.host.Store.Games()
	t.host.Warn(err)
	if t.prompt = nil; len(games) == 0 {
		t.checkGames()
		return
	}
	pages := slices.Collect(slices.Chunk(games, gamesPerPage))
	page = min(page, len(pages)-1)
	list := &prompt{name: gamesDialog, heading: "SAVED GAMES", back: func() { t.prompt = nil }}
	for i, game := range pages[page] {
		label, details := describe(game)
		label = fmt.Sprintf("%d. %s", page*gamesPerPage+i+1, label)
		list.items = append(list.items, item{label: label, choose: func() { t.showGame(game, details, page) }})
	}
	if len(pages) > 1 {
		list.items = append(list.items, item{label: "MORE", choose: func() { t.showGames((page + 1) % len(pages)) }})
	}
	list.items = append(list.items, item{label: "BACK", choose: list.back})
	t.prompt = list
}

// describe returns a game's line in the list, and a sentence about it.
func describe(game store.Game) (label, details string) {
	_, mark, err := game.Open()
	if err != nil {
		return "UNREADABLE", fmt.Sprintf("It cannot be read: %s.", ui.Shorten(err.Error(), 120))
	}
	details = fmt.Sprintf("%s, %d points", ui.Shorten(mark.Level, 40), mark.Recorded.Points)
	if !mark.Saved.IsZero() {
		details += mark.Saved.Local().Format(", left on 2006-01-02 at 15:04")
	}
	return fmt.Sprintf("%s  %d", ui.Shorten(strings.ToUpper(mark.Level), 10), mark.Recorded.Points), details + "."
}

// showGame offers to continue or delete a game from a page of the list.
func (t *title) showGame(game store.Game, details string, page int) {
	back := func() { t.showGames(page) }
	remove := func() {
		t.host.Warn(t.host.Store.ReplaceGame(game, nil))
		back()
	}
	t.prompt = &prompt{name: gameDialog, heading: "SAVED GAME", text: details, back: back, items: []item{
		{label: "CONTINUE", choose: func() { t.continueGame(t.latestSave(game)) }},
		{label: "DELETE", choose: func() { t.ask("DELETE", "Delete this game? "+details, "DELETE IT", remove) }},
		{label: "BACK", choose: back},
	}}
}
