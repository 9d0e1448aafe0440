package main

import (
	"image"
	"math"
	"strings"
)

const unitCell = 48

var (
	steel = [3]ink{0x4a5062, 0x7d8496, 0xb4bac6}
	stone = [3]ink{0x77706a, 0xa9a094, 0xd4ccbc}
	// liveries is nobody's, the player's and the enemy's.
	liveries = [][3]ink{{0x9a9faa, 0xd8dce2, 0xffffff}, {0x1f449e, 0x3474ec, 0x8cc0ff}, {0x92202c, 0xe0403c, 0xff9a7c}}
)

// units has a row for each side, and two columns for each thing: a body and what turns on it, or two frames.
// All face east. The last columns are a fireball.
func units() *image.NRGBA {
	things := []func(first, second pen, livery [3]ink){infantry, tank, boat, flier, tower, base, flag}
	const fireFrames = 5
	sheet := image.NewNRGBA(image.Rect(0, 0, (2*len(things)+fireFrames)*unitCell, len(liveries)*unitCell))
	for row, livery := range liveries {
		middle := func(column int) pen { return penAt(sheet, unitCell, column, row).moved(unitCell/2, unitCell/2) }
		for i, draw := range things {
			draw(middle(2*i), middle(2*i+1), livery)
			middle(2 * i).outlined(outline)
			middle(2*i + 1).outlined(outline)
		}
		for frame := range fireFrames {
			fireball(middle(2*len(things)+frame), frame)
		}
	}
	return sheet
}

func infantry(standing, striding pen, livery [3]ink) {
	const body = `
		..bbbb......
		.bccbbb.....
		.abbbbbb....
		.assks......
		..ssss......
		.abbbb......
		abcbsggggggg
		abbooos.....
		.abbbb......
		.aaaaa......`
	inks := map[rune]ink{'a': livery[0], 'b': livery[1], 'c': livery[2], 's': 0xf4c89c, 'k': outline, 'g': steel[0], 'o': 0x8a5a30}
	for p, legs := range map[pen]string{standing: " .aa.aa .gg.ggg", striding.moved(0, -1): " .aaaaaa aa...gg g"} {
		for y, line := range strings.Fields(body + legs) {
			for x, letter := range line {
				if letter != '.' {
					p.dot(x-5, y-7, inks[letter])
				}
			}
		}
	}
}

func tank(hull, turret pen, livery [3]ink) {
	for x := range 24 {
		hull.rect(x-12, -10, 1, 20, []ink{0x2e3342, steel[0], steel[1]}[x%3])
	}
	hull.block(-11, -6, 22, 12, livery)
	for x := range 3 {
		hull.rect(2*x-10, -3, 1, 6, livery[0])
	}
	hull.rect(9, -5, 2, 2, 0xffe9a0)
	hull.rect(9, 3, 2, 2, 0xffe9a0)
	turret.rect(3, -1, 11, 1, steel[2])
	turret.rect(3, 0, 11, 1, steel[1])
	turret.block(13, -2, 3, 4, steel)
	turret.dome(0, 0, 5.6, 4.8, livery)
	turret.rect(-2, -1, 2, 2, livery[0])
}

func boat(hull, gun pen, livery [3]ink) {
	for x := -9; x < 11; x++ {
		half := min(5, (12-x)*3/5, x+13)
		hull.rect(x, -half, 1, 2*half, livery[1])
		hull.rect(x, half-1, 1, 1, livery[0])
		if x > -9 && half > 2 {
			hull.rect(x, 2-half, 1, 2*half-4, 0xe8e2d0)
		}
	}
	hull.block(-8, -2, 4, 4, livery)
	gun.rect(0, -1, 7, 2, steel[0])
	gun.dome(0, 0, 2.4, 2.4, steel)
}

func flier(body, rotor pen, livery [3]ink) {
	body.rect(-12, -1, 9, 2, livery[1])
	body.block(-13, -3, 3, 6, livery)
	body.block(-2, -6, 4, 12, steel)
	body.dome(1, 0, 7.2, 3.9, livery)
	body.dome(5, 0, 2.6, 2.4, [3]ink{0x4aa0c0, 0xa8ecff, 0xffffff})
	within(0, 0, 11, 11, func(x, y int) {
		turn := math.Mod(math.Atan2(float64(y)+0.5, float64(x)+0.5)+math.Pi, math.Pi/2)
		rotor.wash(x, y, 0xf0f4ff, []uint8{190, 80, 35, 16}[min(int(turn*5), 3)])
	})
	rotor.rect(-1, -1, 2, 2, steel[2])
}

func tower(foot, gun pen, livery [3]ink) {
	foot.block(-8, -8, 16, 16, stone)
	foot.oval(0, 0, 6.4, 6.4, stone[0])
	gun.rect(2, -3, 8, 2, steel[2])
	gun.rect(2, 1, 8, 2, steel[2])
	gun.dome(0, 0, 4.6, 4.6, livery)
}

func base(fort, gun pen, livery [3]ink) {
	fort.block(-20, -20, 40, 36, stone)
	fort.rect(-16, -16, 32, 27, 0x625c5a)
	fort.rect(-20, 15, 40, 7, stone[0])
	for i := range 10 {
		fort.rect(4*i-20+i%2, 17+i%2*3, 3, 1, stone[1])
	}
	fort.rect(-5, 15, 10, 7, 0x54391f)
	fort.rect(-4, 16, 3, 6, 0xb0824e)
	fort.rect(1, 16, 3, 6, 0xb0824e)
	fort.block(-12, -12, 24, 21, livery)
	for y := range 6 {
		fort.rect(-11, 3*y-9, 22, 1, livery[0])
	}
	for corner := range 4 {
		x, y := corner%2*34-17, corner/2*30-17
		fort.oval(x, y+4, 5.8, 5.4, 0x57514e)
		fort.dome(x, y, 5.8, 5.4, stone)
		fort.dome(x, y, 3.6, 3.4, livery)
	}
	gun.rect(2, -3, 11, 2, steel[2])
	gun.rect(2, 1, 11, 2, steel[2])
	gun.dome(0, 0, 6, 6, steel)
}

func flag(first, second pen, livery [3]ink) {
	for frame, p := range []pen{first, second} {
		p.dome(0, 3, 5, 3, stone)
		p.rect(-1, -16, 2, 19, steel[2])
		p.rect(-1, -18, 2, 2, 0xffd95a)
		for x := range 11 {
			wave := (x/3 + frame) % 2
			p.rect(x+1, wave-15, 1, 7, livery[1+wave*(x%3/2)])
			p.dot(x+1, wave-9, livery[0])
		}
	}
}

func fireball(p pen, frame int) {
	heat := []ink{0xffffff, 0xffe873, 0xffa030, 0xe0502a, 0x5a5058, 0x7c7880, 0x9c9aa0}
	radius := []float64{5, 9, 12, 13, 14}[frame]
	within(0, 0, radius+2, radius+2, func(x, y int) {
		far := (math.Hypot(float64(x)+0.5, float64(y)+0.5) + float64(noise((x+24)/2, (y+24)/2, frame, 3))) / radius
		if far < 1.1 && far > 0.3*float64(frame-2) {
			p.wash(x, y, heat[frame+min(int(far*2.6), 2)], uint8(255-frame*frame*8))
		}
	})
}
