package app

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// profiler serves the profiling flags, which every command takes.
type profiler struct {
	cpu, memory, trace outputFile
	address            string
	stops              []func() error
}

func (p *profiler) addFlags(flags *pflag.FlagSet) {
	if inBrowser {
		return
	}
	flags.Var(&p.cpu, "cpuprofile", "write a CPU profile, for go tool pprof")
	flags.Var(&p.memory, "memprofile", "write an allocation profile on exit, for go tool pprof")
	flags.Var(&p.trace, "trace", "write an execution trace, for go tool trace")
	flags.Func("pprof", "serve live profiles on `ADDR`, a PORT on loopback or HOST:PORT", into(&p.address, parseAddress))
}

// parseAddress makes a missing host loopback: profiles show a program's
// insides, so reaching the network takes an explicit host.
func parseAddress(text string) (string, error) {
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	host, port, splitErr := net.SplitHostPort(text)
	if _, err := strconv.ParseUint(port, 10, 16); splitErr != nil || err != nil {
		return "", errors.New("want PORT or HOST:PORT, with a port from 0 to 65535")
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}

// start opens every file now, so that a bad name is not found after a long run.
func (p *profiler) start(stderr io.Writer) error {
	if inBrowser {
		return nil
	}
	if p.address != "" {
		if err := p.serve(stderr); err != nil {
			return fmt.Errorf("--pprof: %w", err)
		}
	}
	for _, r := range []recording{
		{"--memprofile", p.memory.path, func(io.Writer) error { return nil }, writeAllocations},
		{"--trace", p.trace.path, trace.Start, func(io.Writer) { trace.Stop() }},
		{"--cpuprofile", p.cpu.path, pprof.StartCPUProfile, func(io.Writer) { pprof.StopCPUProfile() }},
	} {
		if r.path == "" {
			continue
		}
		if err := p.record(r); err != nil {
			return fmt.Errorf("%s: %w", r.flag, err)
		}
	}
	return nil
}

// stop completes whatever start began, last first.
func (p *profiler) stop() (err error) {
	for _, stop := range slices.Backward(p.stops) {
		err = errors.Join(err, stop())
	}
	return err
}

// recording is one kind of profile that goes to a file.
type recording struct {
	flag, path string
	begin      func(io.Writer) error
	end        func(io.Writer)
}

func (p *profiler) record(r recording) error {
	file, err := os.Create(r.path)
	if err != nil {
		return err
	}
	// The runtime drops write errors, such as a full disk. This keeps them for Flush.
	out := bufio.NewWriter(file)
	if err := r.begin(out); err != nil {
		return errors.Join(err, file.Close())
	}
	p.stops = append(p.stops, func() error {
		r.end(out)
		if err := errors.Join(out.Flush(), file.Close()); err != nil {
			return fmt.Errorf("%s: %w", r.flag, err)
		}
		return nil
	})
	return nil
}

func writeAllocations(w io.Writer) {
	runtime.GC()                             // the profile is as of the last collection
	_ = pprof.Lookup("allocs").WriteTo(w, 0) // record's Flush reports a failure
}
