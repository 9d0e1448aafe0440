//go:build !js

package scenes

func onPageHidden(func()) {}
