//go:build !purego

package landmark

import (
	"math/rand/v2"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/hud-asteroids/engine/search/internal/grid"
)

func TestTheBoundInAssemblyEqualsThePortableOne(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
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
		var far, wantFar [3]grid.Cost
		farthestOutside(far[:], []uint32{4, 0, 3}, distances, landmarks, &s)
		farthestOutsidePortable(wantFar[:], []uint32{4, 0, 3}, distances, landmarks, &s)
		if far != wantFar {
			t.Fatalf("farthestOutside gave %v, want %v", far, wantFar)
		}
	}
}
