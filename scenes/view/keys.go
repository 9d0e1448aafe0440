package view

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// KeyPressed reports whether a command's key has just gone down, as [KeyAt] reads it. For keys that steer, such as
// W, A, S and D, ask Ebitengine instead: its keys are places, the same on every layout.
func KeyPressed(key ebiten.Key) bool {
	var buffer [8]ebiten.Key
	return slices.Contains(appendPressedKeys(buffer[:0]), key)
}

func appendPressedKeys(keys []ebiten.Key) []ebiten.Key {
	var buffer [8]ebiten.Key
	for _, place := range inpututil.AppendJustPressedKeys(buffer[:0]) {
		if key, ok := KeyAt(place); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

// KeyAt returns what a key that has just gone down is marked with on the user's layout: at the place of ebiten.KeyW
// an AZERTY keyboard has ebiten.KeyZ. Digits, and letters of other alphabets, keep their place. It reports false for
// a shortcut of the system or the browser: one with Ctrl, Alt or Cmd, but for Alt+Enter.
func KeyAt(place ebiten.Key) (key ebiten.Key, ok bool) {
	if isShortcut(place) {
		return place, false
	}
	return markedKey(place, keyName(place)), true
}

var (
	modifiers = []ebiten.Key{
		ebiten.KeyControlLeft, ebiten.KeyControlRight, ebiten.KeyAltLeft, ebiten.KeyAltRight,
		ebiten.KeyMetaLeft, ebiten.KeyMetaRight, ebiten.KeyShiftLeft, ebiten.KeyShiftRight,
	}
	punctuation = map[string]ebiten.Key{
		".": ebiten.KeyPeriod, ",": ebiten.KeyComma, ";": ebiten.KeySemicolon, "'": ebiten.KeyQuote, "/": ebiten.KeySlash,
		"-": ebiten.KeyMinus, "=": ebiten.KeyEqual, "+": ebiten.KeyEqual, "[": ebiten.KeyBracketLeft, "]": ebiten.KeyBracketRight,
	}
)

func isShortcut(place ebiten.Key) bool {
	if slices.Contains(modifiers, place) {
		return false
	}
	enter := place == ebiten.KeyEnter || place == ebiten.KeyNumpadEnter
	return ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta) ||
		ebiten.IsKeyPressed(ebiten.KeyAlt) && !enter || slices.Contains(browserKeys, place)
}

func markedKey(place ebiten.Key, name string) ebiten.Key {
	if kind := place.String(); strings.HasPrefix(kind, "Digit") || strings.HasPrefix(kind, "Numpad") {
		return place
	}
	if name = strings.ToLower(name); len(name) == 1 && name[0] >= 'a' && name[0] <= 'z' {
		return ebiten.KeyA + ebiten.Key(name[0]-'a')
	}
	if key, ok := punctuation[name]; ok {
		return key
	}
	return place
}
