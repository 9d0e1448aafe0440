// Package search finds paths, distance fields and regions on grids, without allocating.
package search
