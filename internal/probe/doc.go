// Package probe carries the questions of package e2e to a running game, and its answers back.
package probe
