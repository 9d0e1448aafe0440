package systems_test

import (
	"slices"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
)

// shrink simplifies a scene for as long as it goes on breaking the same promise.
func (sc scene) shrink(t testing.TB, b *breach) (scene, *breach) {
	for shrunk := true; shrunk; {
		shrunk = false
		changes := sc.simplifications()
		for i := 0; i < len(changes); i++ {
			simpler := sc.clone()
			if changes[i](&simpler); simpler.String() == sc.String() {
				continue
			}
			if again := simpler.play(t); again != nil && again.promise == b.promise {
				sc, b, shrunk = simpler, again, true
				changes, i = sc.simplifications(), i-1
			}
		}
	}
	return sc, b
}

// simplifications lists the changes to try, the boldest first. None undoes another.
func (sc scene) simplifications() (changes []func(*scene)) {
	add := func(more ...func(*scene)) { changes = append(changes, more...) }
	for i := range sc.pieces {
		add(func(s *scene) { s.pieces = slices.Delete(s.pieces, i, i+1) })
	}
	for i := range sc.events {
		add(func(s *scene) { s.events = slices.Delete(s.events, i, i+1) })
	}
	add(func(s *scene) { s.ticks /= 2 }, func(s *scene) { s.budget = 0 }, func(s *scene) { s.workers = 0 },
		func(s *scene) { s.topology = search.Bounded })
	for y := range sc.rows {
		add(func(s *scene) { s.cutRow(y) })
	}
	for x := range len(sc.rows[0]) {
		add(func(s *scene) { s.cutColumn(x) })
	}
	for y, row := range sc.rows {
		for x := range len(row) {
			add(func(s *scene) { s.rows[y] = row[:x] + "." + row[x+1:] })
		}
	}
	for i := range sc.pieces {
		for _, change := range plainerPieces {
			add(func(s *scene) { change(&s.pieces[i]) })
		}
	}
	for i := range sc.events {
		add(func(s *scene) { s.events[i].via = "" }, func(s *scene) { s.events[i].link = search.Link{} }, func(s *scene) {
			s.events[i].tick /= 2
			slices.SortStableFunc(s.events, func(x, y event) int { return x.tick - y.tick })
		})
	}
	return changes
}

var plainerPieces = []func(*piece){
	func(p *piece) { p.born /= 2 },
	func(p *piece) { p.size = max(p.size-1, 1) },
	func(p *piece) { p.goal = aim{} },
	func(p *piece) { p.class = 0 },
	func(p *piece) { p.solid, p.team = false, 0 },
	func(p *piece) { p.team = min(p.team, 1) },
	func(p *piece) { p.horizon = 0 },
	func(p *piece) { p.ignores = 0 },
	func(p *piece) { p.diagonal = false },
	func(p *piece) { p.anyAngle = false },
	func(p *piece) { p.partial = false },
	func(p *piece) { p.hold = false },
	func(p *piece) { p.preyOn = 0 },
	func(p *piece) { p.speed = min(p.speed, One/4) },
}

func (sc *scene) cutRow(y int) {
	if len(sc.rows) > sc.widest() {
		sc.rows = slices.Delete(sc.rows, y, y+1)
		sc.eachCell(func(c *search.Cell) { c.Y = closeUp(c.Y, y) })
	}
}

func (sc *scene) cutColumn(x int) {
	if len(sc.rows[0]) > sc.widest() {
		for y, row := range sc.rows {
			sc.rows[y] = row[:x] + row[x+1:]
		}
		sc.eachCell(func(c *search.Cell) { c.X = closeUp(c.X, x) })
	}
}

// closeUp returns where a row or a column is once another has been cut out.
func closeUp(line, cut int) int {
	if line < cut {
		return line
	}
	return max(line-1, 0)
}

func (sc *scene) widest() int {
	size := 1
	for _, p := range sc.pieces {
		size = max(size, p.size)
	}
	return size
}

func (sc *scene) eachCell(change func(*search.Cell)) {
	var cells []*search.Cell
	for i := range sc.pieces {
		p := &sc.pieces[i]
		cells = append(cells, &p.at, &p.goal.at, &p.goal.or)
	}
	for i := range sc.events {
		e := &sc.events[i]
		cells = append(cells, &e.at, &e.to, &e.goal.at, &e.goal.or)
	}
	for _, c := range cells {
		change(c)
	}
}
