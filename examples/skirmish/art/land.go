package main

import (
	"image"
	"math"
)

const (
	tile        = 16
	waterFrames = 3
)

// land has single tiles in its first row. Each other row is a blob set: road, rock, and the frames of water.
func land() *image.NRGBA {
	shapes := blobs()
	sheet := image.NewNRGBA(image.Rect(0, 0, len(shapes)*tile, (3+waterFrames)*tile))
	at := func(column, row int) pen { return penAt(sheet, tile, column, row) }
	for i := range 8 {
		grass(at(i, 0), i)
	}
	for i := range 4 {
		trees(at(8+i, 0), i)
		teleporter(at(15+i, 0), i)
	}
	for i := range 3 {
		bridge(at(12+i, 0), i)
		bridge(at(19+i, 0), i) // for the banks, where it counts as road
	}
	for i, neighbors := range shapes {
		for n := range tile * tile {
			x, y := n%tile, n/tile
			road(at(i, 1), x, y, neighbors)
			rock(at(i, 2), x, y, neighbors)
			for frame := range waterFrames {
				water(at(i, 3+frame), x, y, neighbors, frame)
			}
		}
	}
	return sheet
}

// blob has a bit for each neighbour of the same terrain, clockwise from the north, as in a Tiled wangid.
type blob uint8

func (b blob) has(side int) bool { return b>>(side%8)&1 == 1 }

// blobs returns, in order, the 47 in which a corner comes only with both of its sides.
func blobs() (all []blob) {
	for i := range 256 {
		if b := blob(i); b&0xaa&^(b<<1&(b>>1|b<<7)) == 0 {
			all = append(all, b)
		}
	}
	return all
}

// depth is how many pixels a point lies inside the terrain, whose outer corners are rounded.
func (b blob) depth(x, y int) float64 {
	const round = 9
	u, v := float64(x)+0.5, float64(y)+0.5
	toSide, depth := [...]float64{v, tile - u, tile - v, u, v}, float64(tile)
	for i := range 4 {
		s, t := toSide[i], toSide[i+1]
		switch first, second := b.has(2*i), b.has(2*i+2); {
		case !first && !second && s < round && t < round:
			depth = min(depth, round-math.Hypot(round-s, round-t))
		case !first:
			depth = min(depth, s)
		case second && !b.has(2*i+1):
			depth = min(depth, math.Hypot(s, t))
		}
	}
	return depth + 0.55*math.Sin(u*math.Pi/4+1) + 0.55*math.Sin(v*math.Pi/8)
}

func grass(p pen, variant int) {
	p.rect(0, 0, tile, tile, 0x6aa84a)
	for i := range 9 {
		p.rect(noise(i, 0, variant, tile), noise(i, 1, variant, tile), 2, 1, []ink{0x72b050, 0x63a046}[i%2])
	}
	for i := range variant % 4 {
		x, y := 2+noise(i, 2, variant, 11), 3+noise(i, 3, variant, 11)
		if variant < 6 {
			p.rect(x-1, y-1, 1, 2, 0x559240)
			p.rect(x+1, y-2, 1, 3, 0x559240)
			p.dot(x, y, 0x86c25c)
		} else {
			p.rect(x, y, 2, 1, 0x559240)
			p.dot(x, y-1, []ink{0xfff6d8, 0xffd95a}[variant%2])
		}
	}
}

func trees(p pen, variant int) {
	leaves := [][3]ink{{0x25603a, 0x347c42, 0x52a04e}, {0x2d6a36, 0x42883e, 0x6cb04c}}[variant/3]
	p.rect(7, 11, 2, 4, 0x6b4a2f)
	if variant < 2 {
		for y := range 12 {
			half := 1 + y/4 + y%4*(2+y/4)/3
			p.rect(8-half, y+1, 2*half, 1, leaves[0])
			p.rect(8-half, y+1, half+1-y%4/3*2, 1, leaves[1])
			p.rect(8-half, y+1, half/2, 1, leaves[2-variant*(y%2)])
		}
	} else {
		p.dome(8, 7, 6.8, 5.8, leaves)
		for i := range 7 {
			p.rect(4+noise(i, 0, variant, 7), 4+noise(i, 1, variant, 6), 2, 1, leaves[i%2*2])
		}
	}
	p.outlined(0x1b432e)
	within(9, 14, 7, 2.4, func(x, y int) {
		if at := p.origin.Add(image.Pt(x, y)); p.sheet.NRGBAAt(at.X, at.Y).A == 0 {
			p.wash(x, y, 0x1b432e, 90)
		}
	})
}

// bridge draws the north side, the middle or the south side of one.
func bridge(p pen, part int) {
	for x := range tile {
		p.rect(x, 0, 1, tile, []ink{0xc0925a, 0xb0824e, 0xb0824e, 0x7c5634}[x%4])
	}
	for i := range 4 {
		p.rect(4*i+1, noise(i, 0, part, 12), 1, 3, 0x9c7042)
	}
	if y := part / 2 * 12; part != 1 {
		p.rect(0, y, tile, 4, 0x54391f)
		p.rect(0, y+1, tile, 1, 0xdcb478)
		p.block(6, y, 4, 4, [3]ink{0x54391f, 0xb0824e, 0xecca90})
	}
}

func teleporter(p pen, frame int) {
	p.dome(8, 8, 7.2, 7.2, steel)
	p.oval(8, 8, 5.4, 5.4, 0x3b1e6e)
	within(8, 8, 4.8, 4.8, func(x, y int) {
		ring := int(math.Hypot(float64(x)-7.5, float64(y)-7.5)) + frame
		p.dot(x, y, []ink{0xf6dcff, 0xc77dff, 0x8a3ee0, 0x6428b4}[ring%4])
	})
	p.outlined(outline)
}

func road(p pen, x, y int, b blob) {
	switch depth := b.depth(x, y); {
	case depth < 1:
	case depth < 2.2:
		p.dot(x, y, 0xa08a54)
	default:
		p.dot(x, y, []ink{0xbba068, 0xdcc690, 0xcdb47c}[min(noise(x/2, y, int(b), 14), 2)])
	}
}

func rock(p pen, x, y int, b blob) {
	const face = 6 // the height of the cliff on its south side
	depth, below := b.depth(x, y), b.depth(x, min(y+face, tile-1))
	if !b.has(4) {
		below = b.depth(x, y+face)
	}
	switch {
	case depth < 0.4:
	case depth < 1.5:
		p.dot(x, y, 0x363a48)
	case below < 1.5 && y > face:
		p.dot(x, y, []ink{0x4c5162, 0x62687a, 0x6e7486}[noise(x/2, y/4, 0, 3)])
	case depth < 2.7 || below < 2.7 && y > face:
		p.dot(x, y, 0xbcc0c6)
	default:
		p.dot(x, y, []ink{0x83889a, 0xb0b4bc, 0x9a9faa}[min(noise((x+y)/3, y, int(b), 9), 2)])
	}
}

func water(p pen, x, y int, b blob, frame int) {
	switch depth := b.depth(x, y); {
	case depth < 0.3:
	case depth < 2.4:
		p.dot(x, y, 0xe2d29a)
	case depth < 3.3+0.45*float64(frame):
		p.dot(x, y, 0xd8f2f4)
	case depth < 6.5:
		p.dot(x, y, 0x58aed6)
	case noise((x+frame)%tile/4, y, 5, 19) == 0 && (x+frame)%4 > 0:
		p.dot(x, y, 0x5ca6da)
	default:
		p.dot(x, y, 0x3c8ac8)
	}
}
