// Package cputime times code by the processor time of its thread, which a busy machine disturbs far less than it does a clock.
package cputime

import (
	"runtime"
	"time"
)

// Of returns how long a function keeps the calling thread busy. On systems other than Linux it is the time that passes.
func Of(run func()) time.Duration {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	start := now()
	run()
	return now() - start
}
