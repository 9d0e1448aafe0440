// Package engine holds the engine's benchmarks. Each reports its figures as ratios
// within one run; docs/performance.md has the command and the targets.
package engine
