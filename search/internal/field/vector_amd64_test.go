//go:build !purego

package field

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/search/internal/layout"
)

func TestAssemblyEqualsPortableCode(t *testing.T) {
	if !UseVectors() {
		t.Skip("this processor has no AVX2")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		const pitch = 4
		all := make([]block, 3*pitch)
		for i := range all {
			b := &all[i]
			for _, l := range []*layout.Lanes{&b.open, &b.before, &b.reached[0], &b.reached[1], &b.digits[0], &b.digits[1], &b.digits[2], &b.digits[3]} {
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
		marks, wantMarks := make([]uint16, 24*layout.BlockSide), make([]uint16, 24*layout.BlockSide)
		paint(marks, 24, b, end)
		paintPortable(wantMarks, 24, b, end)
		if !slices.Equal(marks, wantMarks) {
			t.Fatalf("paint gave %v, want %v", marks, wantMarks)
		}

		bytes, rise := make([]byte, 8*vectorBytes), uint8(1<<random.IntN(7))
		for i := range bytes {
			bytes[i] = byte(random.IntN(MaxReach + 1))
		}
		wantBytes := slices.Clone(bytes)
		lower(bytes[:64], bytes[65:], bytes[130:], bytes[191:], rise)
		lowerPortable(wantBytes[:64], wantBytes[65:], wantBytes[130:], wantBytes[191:], rise)
		if !slices.Equal(bytes, wantBytes) {
			t.Fatalf("lower gave %v, want %v", bytes, wantBytes)
		}
	}
}
