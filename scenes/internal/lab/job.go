package lab

import (
	"math"
	"runtime"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
)

// mostCellsInAFrame is the largest map that is made and searched without a job.
const mostCellsInAFrame = 1 << 21

// job is long work, on a goroutine of its own. It may read the board and change the runs. Meanwhile the screen only
// reads the board, and leaves the runs' outcomes alone.
type job struct {
	doing      string
	work, then func()
	announced  bool          // its sign has been drawn
	done       chan struct{} // nil until it begins
}

func (l *Lab) startJob(doing string, work, then func()) {
	l.job, l.host.UI.Inert = &job{doing: doing, work: work, then: then}, true
}

// runOrStart does the work for a small map at once, and makes a job of that for a large one.
func (l *Lab) runOrStart(doing string, cells int, work, then func()) {
	if cells > mostCellsInAFrame {
		l.startJob(doing, work, then)
		return
	}
	work()
	then()
}

// tendJob begins the job once its sign is on the screen, and takes its result once it is done.
func (l *Lab) tendJob() {
	j := l.job
	if j == nil || !j.announced {
		return
	}
	if j.done == nil {
		j.done, l.board.Breathe = make(chan struct{}), breather()
		go func() {
			defer close(j.done)
			j.work()
		}()
	}
	select {
	case <-j.done:
		l.job, l.board.Breathe = nil, nil
		j.then()
	default:
	}
}

// breather is for a browser, which has one thread, and draws only while every goroutine sleeps.
func breather() func() {
	if runtime.GOOS != "js" {
		return nil
	}
	rested := time.Now()
	return func() {
		if time.Since(rested) > 120*time.Millisecond {
			time.Sleep(5 * time.Millisecond)
			rested = time.Now()
		}
	}
}

func (l *Lab) drawJob(canvas view.Canvas, middle view.Point) {
	plate := view.Rect{X: middle.X - 110, Y: middle.Y - 28, W: 220, H: 56}
	l.job.announced = true
	l.host.UI.Panel(plate)
	turn := float64(l.steps) / 8
	canvas.Arc(plate.CutLeft(plate.H, 0).Center(), 11, turn, turn+1.5*math.Pi, view.Stroke{Color: theme.Cyan, Width: 2, Glow: 6})
	ui.Write(canvas, plate, l.job.doing+"…", ui.Body)
}
