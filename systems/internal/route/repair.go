package route

import (
	"cmp"

	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems/internal/geom"
	"github.com/hud-asteroids/engine/systems/internal/parallel"
	"github.com/hud-asteroids/engine/systems/internal/step"
)

const (
	// LookAhead is how many steps along a route a repair aims.
	LookAhead = 24
	// LocalWork is the usual cap on a repair's search, so that it never costs as much as a full one.
	LocalWork = 4096
)

// Rejoin returns the index of the cell that a repair should aim for: the last free one within
// [LookAhead], or half that over uneven costs. If the route is blocked before that it is well
// past the block, as a cell just behind one may be a long way round.
func (r Route) Rejoin() int32 {
	last, free, ahead := r.At, 0, int32(LookAhead)
	if lowest, highest := r.Model.Grid.CostRange(); lowest != highest {
		ahead /= 2 // over uneven costs a search grows with the square of its length
	}
	for i := r.At + 1; i <= r.RepairLimit() && (i <= r.At+ahead || free < LookAhead/2 && i <= r.At+4*LookAhead); i++ {
		if free++; r.Model.Fits(r.Cell(i)) {
			last = i
		} else {
			free = 0
		}
	}
	return last
}

// Repair builds a new start for a route, from the cell that its mover is in to one that lies ahead.
// Going round a block, stepping aside and ending on another cell are all Begin, Lead and Splice.
type Repair struct {
	// Cells is the new start so far, and Escape how many of its steps lead out of bad cells.
	Cells  []packed
	Escape int32

	model  step.Model
	worker *parallel.Worker
	work   int
}

// NewRepair returns a repair that searches on a worker.
func NewRepair(w *parallel.Worker) Repair {
	return Repair{Cells: make([]packed, 0, cap(w.Path)), worker: w}
}

// TakeWork returns what the searches have cost since the last call.
func (p *Repair) TakeWork() (work int) {
	work, p.work = p.work, 0
	return work
}

// Charge counts the work of a search that was made for the repair.
func (p *Repair) Charge(work int) { p.work += work }

// Begin starts afresh in a cell.
func (p *Repair) Begin(m step.Model, from search.Cell) {
	p.model, p.Cells, p.Escape = m, append(p.Cells[:0], geom.Pack(from)), 0
}

// Keep is Begin with the route's own cells, from the one that its mover is in to index last.
func (p *Repair) Keep(r Route, last int32) {
	p.Begin(r.Model, r.Cell(r.At))
	p.Cells, p.Escape = append(p.Cells, r.Cells[r.At+1:last+1]...), r.Origin()-r.At
}

// End returns the cell that it has got to.
func (p *Repair) End() search.Cell { return p.Cells[len(p.Cells)-1].Cell() }

// Add takes one step that the caller has checked, unless it is there already. For a mover
// with four directions a slant becomes two.
func (p *Repair) Add(to search.Cell) {
	from := p.End()
	if from.X != to.X && from.Y != to.Y && p.model.Moves == search.Four {
		p.Cells = append(p.Cells, geom.Pack(search.Cell{X: to.X, Y: from.Y}))
	}
	if from != to {
		p.Cells = append(p.Cells, geom.Pack(to))
	}
}

// Work returns what [Repair.TakeWork] would.
func (p *Repair) Work() int { return p.work }

// Leave leads off a bad first cell, toward a cell if it has the choice, and reports whether it is now on a free one.
func (p *Repair) Leave(toward search.Cell) bool {
	if p.model.Fits(p.End()) {
		return true
	}
	finder := &p.worker.Finder
	exits := finder.Exits(p.model, p.End(), func(c search.Cell) search.Cost { return p.model.Grid.Estimate(c, toward, p.model.Moves) })
	if p.work += finder.Work(); len(exits) == 0 {
		return false
	}
	p.Cells = finder.AppendWayTo(p.Cells[:len(p.Cells)-1], exits[0])
	p.Escape = int32(len(p.Cells) - 1)
	return true
}

// Lead adds the cheapest way on to a cell, and reports whether it found one for so much work.
func (p *Repair) Lead(to search.Cell, work int) bool {
	return p.follow(p.Search(p.model, p.End(), to, work))
}

// Rejoin is Lead to a route's cell with an index. If it finds no way, the repair is as it was.
func (p *Repair) Rejoin(r Route, last int32, work int) bool {
	return p.follow(p.across(p.End(), r.Cells[r.At:last+1], work))
}

// Refine searches again for its own cells from an index on, and reports whether those are then all open.
func (p *Repair) Refine(first int, work int) bool {
	stretch, open, cost := p.Cells[first:], true, search.Cost(0)
	for i := 1; i < len(stretch) && open; i++ {
		step := p.model.Step(stretch[i-1].Cell(), stretch[i].Cell())
		open, cost = step.Open, cost+step.Cost
	}
	if way := p.across(stretch[0].Cell(), stretch, work); way.Status == search.Found && (!open || way.Cost <= cost) {
		p.Cells, open = AppendPacked(p.Cells[:first], way.Path), true
	}
	return open
}

// across searches from a cell to the end of a stretch that is near it.
func (p *Repair) across(from search.Cell, stretch []packed, work int) search.Result {
	to := stretch[len(stretch)-1].Cell()
	if isLocal(p.model, from, stretch) {
		return p.local(p.model, from, to, work, nil)
	}
	return p.Search(p.model, from, to, work)
}

// follow adds the way that a search from the end found, and reports whether there was one.
func (p *Repair) follow(way search.Result) bool {
	if way.Status == search.Found {
		p.Cells = AppendPacked(p.Cells, way.Path[1:])
	}
	return way.Status == search.Found
}

func (p *Repair) local(m step.Model, from, to search.Cell, work int, around *search.Around) search.Result {
	w := p.worker
	way := w.Workspace.LocalPath(w.Path, m.Grid, from, to, search.PathOptions{Moves: m.Moves, Size: m.Size, MaxWork: work}, around)
	w.Path, p.work = way.Path, p.work+way.Work
	return way
}

// isLocal reports whether a local search is the best way from a cell to the end of a stretch. On even ground others are quicker.
func isLocal(m step.Model, from search.Cell, stretch []packed) bool {
	if lowest, highest := m.Grid.CostRange(); lowest == highest || m.Apart(from, stretch[len(stretch)-1].Cell()) > search.LocalRange {
		return false
	}
	for i := 1; i < len(stretch) && m.Grid.Directed(); i++ {
		if _, linked := m.Link(stretch[i-1].Cell(), stretch[i].Cell()); linked {
			return false
		}
	}
	return true
}

// Onward fills in the cost from one of the cells round another to a cell well along a route. That ranks them as a
// table of distances to its goal would. It returns a bit for each that it has filled in, which may be all.
func (p *Repair) Onward(r Route, middle search.Cell, i int, costs *search.Around) (filled uint16) {
	last := r.Rejoin()
	if isLocal(r.Model, middle, r.Cells[r.At:last+1]) && r.Model.Fits(middle) {
		p.local(r.Model, middle, r.Cell(last), LocalWork, costs)
		return 1<<len(costs) - 1
	}
	way := p.Search(r.Model, search.Cell{X: middle.X + i%3 - 1, Y: middle.Y + i/3 - 1}, r.Cell(last), LocalWork)
	if costs[i] = way.Cost; way.Status != search.Found {
		costs[i] = search.Unreached
	}
	return 1 << i
}

// LeadPaying is Lead with tolls, for a way that costs under a limit. It crosses no link.
func (p *Repair) LeadPaying(to search.Cell, work int, toll step.Toll, under search.Cost) bool {
	finder := &p.worker.Finder
	cells, ok := finder.Way(p.Cells[:len(p.Cells)-1], p.model, p.End(), &step.Aim{To: to, Toll: toll, Under: under, Work: work})
	if p.work += finder.Work(); ok {
		p.Cells = cells
	}
	return ok
}

// LeadStraight adds the cells that a line to a cell passes through, and reports whether those are steps on foot.
func (p *Repair) LeadStraight(to search.Cell) bool {
	from := p.End()
	dx, dy := p.model.Offset(from, to)
	across, down := max(dx, -dx), max(dy, -dy)
	for x, y := 0, 0; x < across || y < down; {
		// Which edge of the cell the line meets first, or 0 for its corner.
		switch side := (2*x+1)*down - (2*y+1)*across; {
		case side == 0 && p.model.Moves != search.Four:
			x, y = x+1, y+1
		case side <= 0:
			x++
		default:
			y++
		}
		c, _ := p.model.Cell(from.X+x*cmp.Compare(dx, 0), from.Y+y*cmp.Compare(dy, 0))
		if _, open := p.model.Walk(p.End(), c); !open {
			return false
		}
		p.Cells = append(p.Cells, geom.Pack(c))
	}
	return true
}

// Search is the search of Lead by itself. Its path is good until the worker's next search.
func (p *Repair) Search(m step.Model, from, to search.Cell, work int) search.Result {
	w := p.worker
	way := w.Workspace.Path(w.Path, m.Grid, from, to, search.PathOptions{Moves: m.Moves, Size: m.Size, MaxWork: work})
	w.Path, p.work = way.Path, p.work+way.Work
	return way
}

// Splice puts the new start in place of a route's cells up to index last, and returns the
// index that its end then has. That is last, unless the route had to move to a larger block.
func (p *Repair) Splice(pool *Pool, into *Progress, last int32) int32 {
	if last == into.Last() || last > into.RepairLimit() || into.At >= into.Last()-into.Via {
		into.Via = 0
	}
	into.Remaining -= into.On(pool, p.model).CostTo(last)
	if length := int32(len(p.Cells)); length > last+1 {
		old := into.Block
		into.Block = pool.Take(blockFor(int(length + into.Last() - last + LookAhead)))
		shift := into.Block.Len() - old.Len()
		copy(pool.Of(into.Block)[last+1+shift:], pool.Of(old)[last+1:])
		pool.Give(old)
		last, into.FirstFree = last+shift, into.FirstFree+shift
	}
	into.lay(pool, p.Cells, last, p.Escape)
	if last == into.Last() {
		into.Remaining = 0
	}
	into.Remaining = max(into.Remaining, 0) + into.On(pool, p.model).CostTo(last)
	return last
}

// AppendPacked appends some cells of the map, packed.
func AppendPacked(buf []packed, cells []search.Cell) []packed {
	for _, c := range cells {
		buf = append(buf, geom.Pack(c))
	}
	return buf
}
