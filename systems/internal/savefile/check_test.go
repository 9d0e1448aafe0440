package savefile

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/hud-asteroids/engine/search"
)

func TestADocumentThatNoGameCouldHaveIsNeitherWrittenNorRead(t *testing.T) {
	const entities = "not those of a world"
	for _, c := range []struct {
		reason string
		spoil  func(*Document)
	}{
		{"tick is out of range", func(d *Document) { d.Tick = -1 }},
		{"tick is out of range", func(d *Document) { d.Schedule.FirstTurnOfTick = d.Schedule.Turn + 1 }},
		{"in the future", func(d *Document) { d.Schedule.Systems[0].LastTurn = d.Schedule.Turn + 1 }},
		{"PCG", func(d *Document) { d.Random = nil }},
		{"each side must be", func(d *Document) { d.Map.Width = 0 }},
		{"wrong number of cells", func(d *Document) { d.Map.Walls = d.Map.Walls[1:] }},
		{"wrong number of cells", func(d *Document) { d.Map.Terrain = d.Map.Terrain[1:] }},
		{"links, where the limit", func(d *Document) { d.Map.Links = make([]search.Link, maxLinks+1) }},
		{"a blast under way", func(d *Document) { d.Blasts.Live[0].Age = -1 }},
		{entities, func(d *Document) { d.Tables[0].Entities = append(d.Tables[0].Entities, d.Tables[0].Entities[0]) }},
		{entities, func(d *Document) { d.Free = append(d.Free, donburi.Null) }},
		{entities, func(d *Document) { d.Free, d.Tables = append(d.Free, d.Tables[0].Entities...), d.Tables[1:] }},
		{entities, func(d *Document) { d.Tables = append(d.Tables, Table{}) }},
		{entities, func(d *Document) { d.Tables = append(d.Tables, Table{Components: d.Tables[0].Components}) }},
		{entities, func(d *Document) { d.Tables = append(d.Tables, Table{Components: []string{"a", "a"}}) }},
	} {
		d, err := Read(bytes.NewReader(fixture(t, "version1")))
		must(t, err)
		d.Tables = slices.DeleteFunc(d.Tables, func(t Table) bool { return len(t.Entities) == 0 })
		c.spoil(d)
		if _, err := d.Encode(); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("writing gave %v, want an error with %q", err, c.reason)
		}
		body, err := documentPlan.Marshal(unsafe.Pointer(d))
		must(t, err)
		file, err := Seal(body)
		must(t, err)
		refused(t, file, "not valid", c.reason)
	}
}
