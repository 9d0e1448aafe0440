module github.com/hud-asteroids/engine/benchmarks/peers

go 1.26.0

require (
	codeberg.org/anaseto/gruid v0.28.0
	github.com/hud-asteroids/engine v0.0.0
	golang.org/x/sys v0.50.0
)

require (
	github.com/natefinch/atomic v1.0.1 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/hud-asteroids/engine => ../..
