package systems_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/hud-asteroids/engine/systems/internal/savefile"
)

// survive loads a body with a true checksum. It must be refused, leaving the engine as it was, or else play.
func (b *brawl) survive(body []byte) (loaded bool) {
	file, err := savefile.Seal(body)
	must(b.t, err)
	before := b.Hash()
	if b.load(file) != nil {
		equal(b.t, "the hash after a refusal", b.Hash(), before)
		return false
	}
	start := b.Ticks()
	b.run(25)
	b.Hash()
	b.snapshot()
	equal(b.t, "ticks", b.Ticks(), start+25)
	return true
}

func (b *brawl) body() []byte {
	body, err := savefile.Open(bytes.NewReader(b.file()))
	must(b.t, err)
	return body
}

// place is somewhere in decoded CBOR.
type place struct {
	value any
	set   func(any)
}

// listPlaces groups the places in a value by their keys, so that a rare field is chosen as often as a common one.
func listPlaces(into map[string][]place, path string, p place) {
	into[path] = append(into[path], p)
	switch v := p.value.(type) {
	case map[any]any:
		for key, value := range v {
			listPlaces(into, fmt.Sprint(path, ".", key), place{value, func(to any) { v[key] = to }})
		}
	case []any:
		for i, value := range v {
			listPlaces(into, path+"[]", place{value, func(to any) { v[i] = to }})
		}
	}
}

func nonsense(random *rand.Rand, like []place) any {
	switch v := like[random.IntN(len(like))].value.(type) {
	case uint64, int64:
		return []any{v, 0, 1, 2, -1, random.IntN(60), 255, 1 << 15, 1<<31 - 1, -1 << 31, 1 << 62}[random.IntN(11)]
	case []any:
		return append(slices.Clone(v[:random.IntN(len(v)+1)]), v[:random.IntN(min(len(v), 2)+1)]...)
	case []byte:
		return v[:len(v)/2]
	case map[any]any:
		return []any{v, nil}[random.IntN(2)]
	}
	return nil
}

func TestNonsenseWithATrueChecksumIsRefusedOrHarmless(t *testing.T) {
	loaded, tries := 0, 0
	for seed := range seeds(3) {
		config, random := brawlConfig(t, seed+1), rand.New(rand.NewPCG(uint64(seed), 3))
		config.Workers = 1 + seed%2
		b := newBrawl(t, config)
		b.run(200)
		var document map[any]any
		var cache any
		must(t, cbor.Unmarshal(b.body(), &document))
		must(t, cbor.Unmarshal(document["Cache"].([]byte), &cache))
		places := map[string][]place{}
		listPlaces(places, "cache", place{cache, func(to any) { cache = to }})
		listPlaces(places, "file", place{document, func(any) {}})
		paths := slices.Sorted(maps.Keys(places))
		for range 60 {
			path := paths[random.IntN(len(paths))]
			p, to := places[path][random.IntN(len(places[path]))], nonsense(random, places[path])
			p.set(to)
			document["Cache"], _ = cbor.Marshal(cache)
			body, _ := cbor.Marshal(document)
			p.set(p.value)
			if message := panicOf(func() {
				if tries++; b.survive(body) {
					loaded++
				}
			}); message != "" {
				t.Errorf("seed %d, with %s = %.60s: %.300s", seed, path, fmt.Sprint(to), message)
				b = newBrawl(t, config)
			}
		}
	}
	if loaded == 0 || loaded == tries {
		t.Errorf("%d of %d files loaded", loaded, tries)
	}
}

func FuzzSnapshot(f *testing.F) {
	b := newBrawl(f, brawlConfig(f, 1))
	b.run(40)
	f.Add(b.body())
	f.Add(b.file())
	f.Fuzz(func(t *testing.T, data []byte) {
		b := newBrawl(t, brawlConfig(t, 1))
		_ = b.load(data) // as a whole file, for the envelope
		b.survive(data)
	})
}
