package lab

import (
	"errors"
	"fmt"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
)

const (
	storeDelay = time.Second // after the last change
	retryDelay = 3 * time.Second
)

// autosave stores the board once the user pauses. A huge map would stall the screen, so it waits until they leave.
func (l *Lab) autosave() {
	if l.untilStore -= l.host.Elapsed; l.keeper.Notice() || l.gesture.kind != idle {
		l.untilStore = storeDelay
	}
	if cells := l.keeper.Pending(); l.untilStore <= 0 && (cells > 0 || l.unstored) && cells <= mostCellsInAFrame {
		l.store()
	}
}

// store says when storing begins to fail, and when it works again.
func (l *Lab) store() {
	err := l.keeper.Store()
	switch {
	case err != nil && !l.unstored:
		l.host.Warn(fmt.Errorf("the lab cannot keep its map for next time, so save it to a file: %w", err))
	case err == nil && l.unstored:
		l.host.Toast("The lab has kept its map after all")
	}
	l.unstored, l.untilStore = err != nil, retryDelay
}

func (l *Lab) recall() {
	l.store()
	var err error
	switch l.changeMap(func() { err = l.keeper.Recall() }); {
	case errors.Is(err, model.ErrNoEarlierMap):
		l.host.Toast("There is no earlier map")
	case err != nil:
		l.host.Warn(err)
	default:
		l.showAfresh()
	}
}
