//go:build !purego

package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheFanInAssemblyEqualsThePortableOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		g, _ := NewGrid(1+random.IntN(300), 1+random.IntN(300), Bounded)
		for range g.area() >> (1 + random.IntN(14)) {
			g.SetBlocked(random.IntN(g.width), random.IntN(g.height), true)
		}
		for range 100 {
			x, y, step := random.IntN(g.width), random.IntN(g.height), steps[4+random.IntN(4)]
			f := fan{skip: random.IntN(2), most: 1 + random.IntN(longestFan)}
			f.rows = lineScan{g.rows, g.pitch, g.index(x, y), step.X + step.Y*g.pitch, step.X, f.most + random.IntN(200)}
			f.columns = lineScan{g.columns, g.transposed.pitch, g.transposed.index(y, x), step.Y + step.X*g.transposed.pitch, step.Y, f.most + random.IntN(200)}
			want := f
			cells, hits, open := f.spread()
			if wantCells, wantHits, wantOpen := want.spreadPortable(); cells != wantCells || open != wantOpen || !slices.Equal(f.hits[:hits], want.hits[:wantHits]) {
				t.Fatalf("got %v, %v, %v; want %v, %v, %v", cells, open, f.hits[:hits], wantCells, wantOpen, want.hits[:wantHits])
			}
		}
	}
}

func TestAssemblyEqualsPortableCode(t *testing.T) {
	if !useVectors() {
		t.Skip("this processor has no AVX2")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		const pitch = 4
		all := make([]block, 3*pitch)
		for i := range all {
			b := &all[i]
			for _, l := range []*lanes{&b.open, &b.before, &b.reached[0], &b.reached[1], &b.digits[0], &b.digits[1], &b.digits[2], &b.digits[3]} {
				for k := range l {
					l[k] = random.Uint64() & random.Uint64()
				}
			}
		}
		want, active, from, digit := slices.Clone(all), []int32{pitch + 1, pitch + 2}, random.IntN(2), random.IntN(4)
		dilate(all, active, pitch, from, digit)
		dilatePortable(want, active, pitch, from, digit)
		if !slices.Equal(all, want) {
			t.Fatalf("dilate from %d with digit %d differs", from, digit)
		}

		b, end := &all[0], uint16(17+random.IntN(65000))
		for k := range b.before { // in a real stage, no cell gained has a count of 0
			b.reached[0][k] &= b.digits[0][k] | b.digits[1][k] | b.digits[2][k] | b.digits[3][k]
		}
		marks, wantMarks := make([]uint16, 24*blockSide), make([]uint16, 24*blockSide)
		paint(marks, 24, b, end)
		paintPortable(wantMarks, 24, b, end)
		if !slices.Equal(marks, wantMarks) {
			t.Fatalf("paint gave %v, want %v", marks, wantMarks)
		}

		bytes, rise := make([]byte, 8*vectorBytes), uint8(1<<random.IntN(7))
		for i := range bytes {
			bytes[i] = byte(random.IntN(maxReach + 1))
		}
		wantBytes := slices.Clone(bytes)
		lower(bytes[:64], bytes[65:], bytes[130:], bytes[191:], rise)
		lowerPortable(wantBytes[:64], wantBytes[65:], wantBytes[130:], wantBytes[191:], rise)
		if !slices.Equal(bytes, wantBytes) {
			t.Fatalf("lower gave %v, want %v", bytes, wantBytes)
		}

		landmarks, distances, s := 1+random.IntN(maxLandmarks), make([]uint16, 5*maxLandmarks), span{}
		for i := range distances {
			distances[i] = uint16(random.Uint32())
		}
		for k := range s.most {
			if s.most[k] = 0xffff; k < landmarks {
				s.least[k] = uint16(random.Uint32())
				s.most[k] = s.least[k] + uint16(random.IntN(0x10000-int(s.least[k])))
			}
		}
		var far, wantFar [3]Cost
		farthestOutside(far[:], []uint32{4, 0, 3}, distances, landmarks, &s)
		farthestOutsidePortable(wantFar[:], []uint32{4, 0, 3}, distances, landmarks, &s)
		if far != wantFar {
			t.Fatalf("farthestOutside gave %v, want %v", far, wantFar)
		}
	}
}
