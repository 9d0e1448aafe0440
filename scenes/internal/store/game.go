package store

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/hud-asteroids/engine/systems"
)

// labelStart is the first line of a game's label, by which sim knows the scene. A bookmark follows it.
const labelStart = "asteroids\n"

// Game is the snapshot file of a game that was left.
type Game []byte

// Bookmark is what such a game needs besides the engine's state.
type Bookmark struct {
	// ID is the same in all the saves of one game, and in its score.
	ID        string    `json:"id"`
	Level     string    `json:"level"`
	Autopilot bool      `json:"autopilot"`
	Recorded  Score     `json:"recorded"` // its entry in the high scores
	Saved     time.Time `json:"saved"`
}

// NewID returns the ID for a new game.
func NewID() string { return rand.Text()[:12] }

// NewGame saves an engine's state.
func NewGame(e *systems.Engine, mark Bookmark) (Game, error) {
	label, err := json.Marshal(mark)
	if err != nil {
		return nil, err
	}
	s, file := systems.Snapshot{Label: labelStart + string(label)}, bytes.Buffer{}
	if err := e.Snapshot(&s); err != nil {
		return nil, err
	}
	_, err = s.WriteTo(&file)
	return file.Bytes(), err
}

// Open decodes the game.
func (g Game) Open() (*systems.Snapshot, Bookmark, error) {
	s, mark, err := g.decode()
	if err == nil && mark.ID == "" { // from version 1: every window must give it the same ID
		mark.ID = fmt.Sprintf("%016x", xxhash.Sum64(g))
	}
	return s, mark, err
}

func (g Game) decode() (s *systems.Snapshot, mark Bookmark, err error) {
	if s, err = systems.ReadSnapshot(bytes.NewReader(g)); err != nil {
		return nil, mark, err
	}
	label, ok := strings.CutPrefix(s.Label, labelStart)
	if !ok {
		return nil, mark, errors.New("this snapshot is not of a game that was played in a window")
	}
	err = json.Unmarshal([]byte(label), &mark)
	return s, mark, err
}
