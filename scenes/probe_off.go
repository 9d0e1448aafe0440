//go:build !e2e

package scenes

// probe answers end-to-end tests in a build with the e2e tag. In any other it is nothing.
type probe struct{}

func (probe) frameDrawn(*window) {}
