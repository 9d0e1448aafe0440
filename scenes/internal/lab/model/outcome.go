package model

import (
	"fmt"

	"github.com/hud-asteroids/engine/search"
)

func (r *Run) fieldOptions() search.FieldOptions {
	rules := r.board.Rules
	return search.FieldOptions{Moves: rules.Moves, Size: rules.Size, Limit: rules.Range}
}

func (r *Run) findPath() {
	b := r.board
	r.result = r.workspace.Path(r.result.Path, b.Grid, b.Markers[Start], b.Markers[Goal], search.PathOptions{
		Moves: b.Rules.Moves, Size: b.Rules.Size, Partial: b.Rules.Partial, Algorithm: r.Method.Algorithm,
	})
}

func (r *Run) sumResult() {
	r.Path = append(r.Path, r.result.Path...)
	r.Status, r.Cost, r.Failed = r.result.Status.String(), r.result.Cost.Float64(), len(r.Path) == 0
	r.Leaps = r.result.Algorithm == search.JPS
	if m := r.Method; m.IsPath && r.result.Algorithm != m.Algorithm && r.Visits() > 0 {
		ran := algorithmTexts[r.result.Algorithm].name
		r.Note = "Chose " + ran + "."
		if m.Algorithm != search.Auto {
			r.Substitute, r.Note = ran, m.Name+" "+r.obstacle()+"."
		}
	}
}

// obstacle says what kept the method's algorithm from running.
func (r *Run) obstacle() string {
	b, algorithm := r.board, r.Method.Algorithm
	lowest, highest := b.Grid.CostRange()
	switch {
	case b.HasHexes():
		return "needs square cells"
	case b.Directed():
		return "does not suit these links or one-way cells"
	case algorithm != search.ZeroOne && b.Grid.Fenced():
		return "does not suit thin walls"
	case algorithm == search.ZeroOne && highest > 1:
		return "needs costs of 0 or 1"
	case algorithm != search.ZeroOne && (lowest != highest || lowest == 0):
		return "needs equal costs, above 0"
	case algorithm == search.JPS && b.Rules.Size > 3:
		return "needs a size up to 3"
	case algorithm == search.JPS && b.Rules.Moves == search.Four && b.Wraps():
		return "wraps only in 8 directions"
	case algorithm == search.JPS:
		return "gives no partial path here"
	case b.Rules.Moves != search.Four:
		return "needs 4 directions"
	case algorithm == search.Contour && b.Wraps():
		return "wraps only if both sides are even"
	default:
		return "does not suit these rules"
	}
}

func (r *Run) sumCells(adjective string) {
	r.Status, r.Failed = count(len(r.cells), "cell")+" "+adjective, len(r.cells) == 0
	for _, c := range r.cells {
		r.visit(c)
	}
}

func positive(n int) (float64, bool) { return float64(n), n > 0 }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
