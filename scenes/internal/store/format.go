package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	version   = 2
	maxScores = 10
	maxBytes  = 1 << 20
)

// Settings are the player's choices that outlast a run.
type Settings struct {
	Muted      bool   `json:"muted"`
	Fullscreen bool   `json:"fullscreen"`
	Level      string `json:"level,omitempty"` // last chosen at the title
}

// Score is the outcome of one game.
type Score struct {
	Points int    `json:"points"`
	Wave   int    `json:"wave"`
	Level  string `json:"level"`
	Date   string `json:"date"` // as time.DateOnly
	// Autopilot is set if one flew for any of the game.
	Autopilot bool `json:"autopilot,omitempty"`
	// Game is the [Bookmark.ID] of its game. Scores from version 1 have none.
	Game string `json:"game,omitempty"`
}

// contents is the file, as docs/save-file.md describes it.
type contents struct {
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
	Scores   []Score  `json:"scores"`
}

// add enters a score below its equals, if it is among the best.
func (c *contents) add(score Score) {
	i := slices.IndexFunc(c.Scores, func(s Score) bool { return s.Points < score.Points })
	if i < 0 {
		i = len(c.Scores)
	}
	if i < maxScores {
		c.Scores = slices.Insert(c.Scores, i, score)
		c.Scores = c.Scores[:min(len(c.Scores), maxScores)]
	}
}

// placeOf returns the place from 1 of the latest entry that is the same as a score, or 0.
func (c *contents) placeOf(score Score) int {
	for i, s := range slices.Backward(c.Scores) {
		if s == score && score != (Score{}) {
			return i + 1
		}
	}
	return 0
}

func (c *contents) encode() ([]byte, error) {
	c.Version = version
	if c.Scores == nil {
		c.Scores = []Score{}
	}
	data, err := json.MarshalIndent(c, "", "  ")
	return append(data, '\n'), err
}

func decode(data []byte) (contents, error) {
	if len(data) > maxBytes {
		return contents{}, errors.New("damaged: larger than 1 MiB")
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return contents{}, fmt.Errorf("damaged: %w", err)
	}

	// The version comes first, since it says how to read the rest.
	var header struct {
		Version int `json:"version"`
	}
	switch err := json.Unmarshal(data, &header); {
	case err != nil:
		return contents{}, damaged(data, err)
	case header.Version > version:
		return contents{}, fmt.Errorf("written by a newer game (format %d; this one reads %d)", header.Version, version)
	case header.Version < 1:
		return contents{}, errors.New(`damaged: "version" is missing or below 1`)
	}

	// An unknown key is refused, because the next save would drop it.
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	var c contents
	if err := decoder.Decode(&c); err != nil {
		return contents{}, damaged(data, err)
	}
	slices.SortStableFunc(c.Scores, func(a, b Score) int { return cmp.Compare(b.Points, a.Points) })
	return c, nil
}

func damaged(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:max(offset-1, 0)], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("damaged at line %d: %w", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("damaged at line %d: unexpected %s for %s", line(wrong.Offset), wrong.Value, cmp.Or(wrong.Field, "the file"))
	}
	return fmt.Errorf("damaged: %w", err)
}
