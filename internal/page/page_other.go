//go:build !js

package page

// OnHidden does nothing outside a browser.
func OnHidden(func()) {}
