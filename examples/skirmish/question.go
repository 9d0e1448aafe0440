package main

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hud-asteroids/engine/scenes/view"
)

// question is a card that pauses the match, and takes all input until it is answered.
type question struct {
	title, text string
	answers     [2]button
}

// ask makes sure of a step that loses a match. No key or button that asks also agrees, so a double press does no harm.
func (s *screen) ask(title, text, yes string, proceed func() error) {
	wasPaused := s.Paused
	s.Paused, s.question = true, &question{title, text, [2]button{
		{"Cancel", "Esc", ebiten.KeyEscape, func() error {
			s.question, s.Paused = nil, wasPaused
			return nil
		}},
		{yes, "Enter", ebiten.KeyEnter, func() error {
			s.question = nil
			return proceed()
		}},
	}}
}

func (l layout) questionCard() view.Rect {
	return view.Rect{X: l.field.Center().X - 165, Y: l.field.Center().Y - 70, W: 330, H: 140}
}

func (l layout) answer(i int) view.Rect {
	card := l.questionCard().Inset(12)
	return card.CutBottom(view.FingerSize, 0).Tile(i, 2, 1, 12)
}

func (s *screen) drawQuestion(hud view.Canvas, l layout) {
	card := l.questionCard()
	hud.Fill(s.Screen.Bounds, 0, view.Fade(night, 0.5))
	hud.Fill(card, 6, night)
	hud.Text(view.Pt(card.Center().X, card.Y+26), s.question.title, view.TextStyle{Color: yellow, Size: 22, Align: view.AlignCenter, Bold: true})
	hud.Text(view.Pt(card.Center().X, card.Y+58), s.question.text, view.TextStyle{Color: white, Size: 13, Align: view.AlignCenter})
	for i, b := range s.question.answers {
		hud.Button(&s.Pointer, l.answer(i), s.caption(b), false)
	}
}
