package main

import "github.com/hud-asteroids/engine/systems"

// window is the most ticks that a peer runs ahead of the inputs that it has, and so the most that it rolls back.
const window = 8

// frame is the state after some ticks, and the inputs of the last of them, guesses included.
type frame struct {
	snapshot systems.Snapshot
	hash     uint64
	inputs   [players]input
}

// peer is one machine's copy of the game.
type peer struct {
	game *game
	// known is each player's inputs by tick, as far as they have come.
	known [players][]input
	// confirmed is how many ticks have run on known inputs, and hashes has the state after each.
	confirmed int
	hashes    map[int]uint64
	frames    [window + 1]frame

	rollbacks, deepest, stalls int
}

// newPeer takes a game on from whatever tick it has reached.
func newPeer(g *game) (*peer, error) {
	p := &peer{game: g, confirmed: g.Ticks(), hashes: map[int]uint64{}}
	for player := range p.known {
		p.known[player] = make([]input, g.Ticks()) // these are never read, but for a first guess
	}
	return p, g.Snapshot(&p.frame(g.Ticks()).snapshot)
}

func (p *peer) frame(ticks int) *frame { return &p.frames[ticks%len(p.frames)] }

// learn takes in a player's inputs from a tick on. It may have some already.
func (p *peer) learn(player, from int, inputs []input) {
	if have := len(p.known[player]) - from; have >= 0 && have < len(inputs) {
		p.known[player] = append(p.known[player], inputs[have:]...)
	}
}

// guess returns a tick's inputs. A player who has not been heard from goes on as before.
func (p *peer) guess(tick int) (inputs [players]input) {
	for player, known := range p.known {
		if len(known) > 0 {
			inputs[player] = known[min(tick, len(known)-1)]
		}
	}
	return inputs
}

// step runs one tick, and keeps the state after it.
func (p *peer) step() error {
	g := p.game
	g.inputs = p.guess(g.Ticks())
	g.Tick()
	f := p.frame(g.Ticks())
	f.inputs, f.hash = g.inputs, g.Hash()
	return g.Snapshot(&f.snapshot)
}

// correct goes back to the first tick that was guessed wrongly, and runs to the present again.
func (p *peer) correct() error {
	now, tick := p.game.Ticks(), p.confirmed
	for tick < now && p.frame(tick+1).inputs == p.guess(tick) {
		tick++
	}
	if tick == now {
		return nil
	}
	p.rollbacks, p.deepest = p.rollbacks+1, max(p.deepest, now-tick)
	err := p.game.Restore(&p.frame(tick).snapshot)
	for err == nil && p.game.Ticks() < now {
		err = p.step()
	}
	return err
}

// confirm notes the hashes of the ticks whose inputs are all in. Call it after correct.
func (p *peer) confirm() {
	for p.confirmed < min(p.game.Ticks(), len(p.known[0]), len(p.known[1])) {
		p.confirmed++
		p.hashes[p.confirmed] = p.frame(p.confirmed).hash
	}
}

// mayStep reports whether another tick could still be rolled back.
func (p *peer) mayStep() bool { return p.game.Ticks()-p.confirmed < window }
