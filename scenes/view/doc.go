// Package view draws grid games in glowing vector graphics. It knows no game's rules.
//
//	I want to…                              use
//	turn cells into pixels and back         [Camera.ToPixel], [Camera.ToCell], [Camera.CellAt]
//	show hexes                              [Camera.SetTiling], [Camera.Center]
//	fit, follow, pan or zoom                [Camera.Fit], [Camera.Follow], [Camera.Pan], [Camera.ZoomAt]
//	draw in cells                           [Canvas.Through], then [Canvas.Line], [Canvas.Circle], …
//	draw a HUD                              [Canvas.HUD], then the same calls and [Canvas.Text]
//	draw a path                             [Canvas.Route]
//	colour every cell                       [Canvas.Cells]
//	draw an entity, moving smoothly         [Renderer], [Canvas.Position]
//	draw pictures, sorted by depth          [Sprites], [Canvas.Sprite]
//	draw a Tiled or LDtk level              [Scenery]
//	see what the engine sees                [Overlay]
//	take the mouse and fingers as one       [Pointer.Tap], [Pointer.Press], [Camera.Steer]
//	make a button                           [Pointer.Clicked], [Canvas.Button], [FingerSize]
//	read a key on any layout                [KeyPressed]
//	lay out for a phone                     [Screen], [Rect.CutTop], [Rect.Tile]
//	put an engine in a window               [Game]
//	draw from my own ebiten.Game            [Surface]
//
// There are two kinds of coordinates. In cell coordinates, cell (x, y) is the unit square whose top left corner is
// (x, y). HUD pixels are independent of the device: one of them covers as many device pixels as the scale given to
// [Surface.Begin]. Line widths, glows and text sizes are always in HUD pixels, so they do not change with the zoom.
package view
