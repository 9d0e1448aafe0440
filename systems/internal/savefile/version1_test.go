package savefile

import (
	"bytes"
	"slices"
	"testing"

	"github.com/hud-asteroids/engine/systems/internal/nav"
)

func TestProgressIsTakenFromAVersion1Cache(t *testing.T) {
	for name, holds := range map[string]func(*Progress) bool{
		"touch": func(p *Progress) bool { return len(p.Touches) > 0 && len(p.Occupancy.Bodies) > 1 },
		"swarm": func(p *Progress) bool { return len(p.Crowds.Flows) > 0 && len(p.Crowds.Followers) > 0 },
		"aside": func(p *Progress) bool { return len(p.Traffic) == 2 && p.Traffic[0].YieldsTo == p.Traffic[1].Entity },
		"link": func(p *Progress) bool {
			return slices.ContainsFunc(p.Routes.Navigators, func(n nav.SavedNavigator) bool {
				return n.Crossing.From != n.Crossing.To && len(n.Route.Cells) > 1
			})
		},
	} {
		d, err := Read(bytes.NewReader(fixture(t, "version1/"+name)))
		must(t, err)
		if !holds(&d.Progress) || d.Cache != nil || d.CacheVersion != 0 {
			t.Errorf("%s: %d bytes of cache are left, and the progress is %+v", name, len(d.Cache), d.Progress)
		}
	}
}

func TestAnUnreadableVersion1CacheIsLetGo(t *testing.T) {
	d := Document{Cache: []byte("\xff"), CacheVersion: 1}
	if d.migrate1(); d.Cache != nil || d.CacheVersion != 0 || d.Progress.Occupancy.Bodies != nil {
		t.Errorf("got %+v", d)
	}
}
