package app

import (
	"errors"
	"io"
)

// A page has no port and no terminal. Both would link net/http, which is megabytes to download.

func (*profiler) serve(io.Writer) error { return errors.New("a browser cannot serve profiles") }

type noProgressBar struct{}

func newProgressBar(io.Writer, int) noProgressBar { return noProgressBar{} }

func (noProgressBar) Add(int) error { return nil }
func (noProgressBar) Finish() error { return nil }
