package lab

import (
	"math"
	"runtime"
	"time"

	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/internal/ui"
	"github.com/hud-asteroids/engine/scenes/view"
)

const (
	// mostCellsInAFrame is the largest map whose searches are not jobs.
	mostCellsInAFrame = 1 << 21
	// briefJob is how long a frame waits for a job, so that a quick one shows no sign.
	briefJob = 60 * time.Millisecond
)

// job is long work, on a goroutine of its own. It may read the board and change the runs. Meanwhile the screen only
// reads the board, and leaves the runs' outcomes alone.
type job struct {
	doing string
	done  chan struct{}
	then  func()
}

func (l *Lab) startJob(doing string, work, then func()) {
	done, rested := make(chan struct{}), time.Now()
	l.job, l.host.UI.Inert = &job{doing, done, then}, true
	if runtime.GOOS == "js" {
		// A browser has one thread, and draws only while every goroutine sleeps.
		l.board.Breathe = func() {
			if time.Since(rested) > 2*briefJob {
				time.Sleep(5 * time.Millisecond)
				rested = time.Now()
			}
		}
	}
	go func() {
		defer close(done)
		work()
	}()
	l.finishJob(briefJob)
}

// finishJob takes the result of the job, if there is one and it ends within some time.
func (l *Lab) finishJob(patience time.Duration) {
	j := l.job
	if j == nil {
		return
	}
	if patience > 0 {
		select {
		case <-j.done:
		case <-time.After(patience):
		}
	}
	select {
	case <-j.done:
		l.job, l.board.Breathe = nil, nil
		j.then()
	default:
	}
}

func (l *Lab) drawJob(canvas view.Canvas, middle view.Point) {
	plate := view.Rect{X: middle.X - 110, Y: middle.Y - 28, W: 220, H: 56}
	l.host.UI.Panel(plate)
	turn := float64(l.steps) / 8
	canvas.Arc(plate.CutLeft(plate.H, 0).Center(), 11, turn, turn+1.5*math.Pi, view.Stroke{Color: theme.Cyan, Width: 2, Glow: 6})
	ui.Write(canvas, plate, l.job.doing+"…", ui.Body)
}
