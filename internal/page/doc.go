// Package page tells a game in a browser that its tab may be about to go.
package page
