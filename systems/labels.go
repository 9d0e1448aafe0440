package systems

import (
	"context"
	"runtime/pprof"
	"slices"
)

// caller is the context that a tick runs under.
type caller struct {
	ctx context.Context
	// labels is the keys and values that the systems' labels were made from.
	labels, scratch []string
}

// adopt takes on a tick's context, and remakes the systems' labels if its own are new.
func (s *schedule) adopt(ctx context.Context) {
	c := &s.caller
	c.ctx, c.scratch = ctx, c.scratch[:0]
	pprof.ForLabels(ctx, func(key, value string) bool {
		c.scratch = append(c.scratch, key, value)
		return true
	})
	if slices.Equal(c.labels, c.scratch) {
		return
	}
	c.labels = append(c.labels[:0], c.scratch...)
	s.label(s.spawning)
	for _, system := range s.systems {
		s.label(system)
	}
}

func (s *schedule) label(system *scheduled) {
	callers := pprof.WithLabels(context.Background(), pprof.Labels(s.caller.labels...))
	system.labels = pprof.WithLabels(callers, pprof.Labels("system", system.Name))
}
