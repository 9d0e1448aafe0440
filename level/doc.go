// Package level reads the levels of the Tiled and LDtk editors into one model,
// and turns them into grids. It needs no engine and no window.
//
//	to get a grid from any map or level file    [LoadMap], [ReadMap]
//	to read every level of a file               [Load], [Read], then [File.Level]
//	to say what is wall and what is terrain     [Level.Grid], [Match]
//	to learn where the walls came from          [Level.Explain], [Level.LeftOpen]
//	to offer a choice of walls              [Level.Names], [Level.Tiles]
//	to make teleporters and stairs              [Match.Link]
//	to make entities                            [Level.Spawn], [Object]
//	to look at tiles and IntGrid values         [Layer.TilesAt], [Layer.Value]
//	to draw                                     [Layer.TilesIn], [Layer.ImagesIn], [Layer.TileObjects], [Tile.Picture]
//
// Positions and sizes are in cells, from the level's top left corner, unless
// they say otherwise; for hexes see [Level.Tiling]. They have the same bits on every platform.
//
// Every error is one line that names the file and the cause. A file that would
// need more than about 512 MiB is refused before that memory is taken.
package level
