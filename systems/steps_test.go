package systems_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/hud-asteroids/engine/components"
	"github.com/hud-asteroids/engine/search"
	"github.com/hud-asteroids/engine/systems"
)

// A course checks every move against the rules, so most of these need only say where the mover ends.

func TestTheWayOffForbiddenGroundGoesRoundAWall(t *testing.T) {
	eachCourse(t, "222#111/222#111/2222111", allMovers, func(c *course) {
		c.start(2, 0, onFoot, c.to(6, 0))
		c.arrives(6, 0)
	})
}

func TestTheWayOffForbiddenGroundLeadsToTheGoalsShore(t *testing.T) {
	eachCourse(t, "1222221111", allMovers, func(c *course) {
		c.start(2, 0, onFoot, c.to(9, 0))
		c.arrives(9, 0)
	})
}

func TestTheWayOutCutsNoCorner(t *testing.T) {
	eachCourse(t, "22#./2#../2222", allMovers, func(c *course) {
		c.start(1, 0, onFoot, c.to(2, 1))
		c.arrives(2, 1)
	})
}

func TestAMoverWalledInOnForbiddenGroundStaysThere(t *testing.T) {
	eachCourse(t, "2#./#../...", allMovers, func(c *course) {
		c.start(0, 0, onFoot, c.to(2, 2))
		c.pass(60)
		equal(c.t, "its cell", c.mover.cell, c.spot(0, 0))
	})
}

func TestAWalledInMoverLeavesOnceAWallOnForbiddenGroundGoes(t *testing.T) {
	eachCourse(t, "22./##.", allMovers, func(c *course) {
		c.edit(1, 0, event{kind: setWall, value: 1})
		c.start(0, 0, onFoot, c.to(2, 1))
		c.pass(10)
		c.edit(1, 0, event{kind: setWall})
		c.arrives(2, 1)
	})
}

func TestTheWayOutHeedsOneWayCells(t *testing.T) {
	for name, strand := range map[string]func(c *course){
		"forbidden ground": func(c *course) { c.edit(1, 0, event{kind: setTerrain, value: lake}) },
		"a building":       func(c *course) { c.build(1, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			eachCourse(t, "..../.##./....", allMovers, func(c *course) {
				c.edit(1, 0, event{kind: setExits, value: c.sides(search.West)})
				c.start(1, 0, onFoot, c.to(3, 0))
				strand(c)
				c.arrives(3, 0)
			})
		})
	}
}

func TestOnceAshoreAMoverKeepsOffForbiddenGround(t *testing.T) {
	eachCourse(t, "2.2./#.2./#...", allMovers, func(c *course) {
		c.start(0, 0, onFoot, c.to(3, 0))
		c.arrives(3, 0)
	})
}

func TestTheWayFromUnderABuildingGoesRoundAWall(t *testing.T) {
	eachCourse(t, "..#./..#./....", allMovers, func(c *course) {
		c.start(1, 0, 0, c.to(3, 0))
		for i := range 4 {
			c.build(i%2, i/2)
		}
		c.arrives(3, 0)
	})
}

func TestTheWayFromUnderABuildingLeadsToTheGoalsSide(t *testing.T) {
	eachCourse(t, "......", allMovers, func(c *course) {
		c.start(1, 0, 0, c.to(5, 0))
		for x := 1; x <= 3; x++ {
			c.build(x, 0)
		}
		c.arrives(5, 0)
	})
}

func TestAMoverInAWallComesOut(t *testing.T) {
	eachCourse(t, "#../#..", allMovers, func(c *course) {
		c.start(0, 0, 0, c.to(2, 1))
		c.arrives(2, 1)
	})
}

func TestAnIdleUnitBornUnderABuildingStepsOut(t *testing.T) {
	isUnit := func(p piece) bool { return p.kind == aNavigator && p.solid }
	for name, rows := range map[string]string{
		"in the open":   ".../.../...",
		"beside a wall": ".#./#../.#.",
	} {
		t.Run(name, func(t *testing.T) {
			eachCourse(t, rows, isUnit, func(c *course) {
				c.build(1, 1)
				c.pass(2)
				c.start(1, 1, 0, aim{})
				c.until("steps out", func() bool { return c.rulesOf(c.mover).clears(c.mover.now, c.mover.size) })
			})
		})
	}
}

func openRows(width, height int) string {
	return strings.Join(slices.Repeat([]string{strings.Repeat(".", width)}, height), "/")
}

func TestAChaserArrivesOnAMapWithAOneWayCell(t *testing.T) {
	eachTrueCourse(t, openRows(12, 12), allMovers, func(c *course) {
		c.edit(9, 9, event{kind: setExits, value: c.sides(search.East)})
		foe := c.add(piece{name: 'f', kind: aNavigator, at: c.y.cell(0, 0), size: 1, solid: c.model.kind == aNavigator, team: 2})
		c.start(2, 2, 0, aim{kind: EntityGoal, whom: foe.name})
		c.until("arrives", c.arrived)
		c.pass(20)
		rest := c.mover.now
		c.pass(21)
		equal(c.t, "its place", c.mover.now, rest)
	})
}

func TestAFarPassageAddsNoWorkToAChase(t *testing.T) {
	t.Parallel()
	const side = 64
	work := func(t *testing.T, y symmetry, kind piece, edits ...event) int64 {
		s := newStage(t, systems.Config{Map: y.level(t, search.Bounded, func(x, y int) bool { return x == 12 && y > 3 && y < 14 })})
		for _, e := range edits {
			e.edit(s)
			s.Tick()
		}
		s.run(2 - len(edits))
		foe := s.navigator(y.mid(18, 4), NavigatorData{Goal: To(y.cell(18, 16)), Speed: One / 8})
		for i := range 4 {
			kind.size, kind.speed = 1+i%2, One/Fixed(3+i)
			chaser := s.Create(kind.parts(s.Engine, y.at(3+float64(kind.size)/2, float64(3+4*i)+float64(kind.size)/2))...)
			s.orders(chaser).Goal = ToEntity(foe, i)
		}
		s.run(100)
		return s.Stats().Work
	}
	eachSymmetry(t, side, side, func(t *testing.T, y symmetry) {
		at, to := y.cell(60, 60), y.cell(62, 57)
		oneWay, link := event{kind: setExits, at: at, value: int(search.East)}, event{kind: setLink, at: at, to: to, link: search.Link{Cost: 1}}
		for _, kind := range moverKinds {
			if kind.kind != aNavigator {
				continue
			}
			plain := work(t, y, kind.piece)
			for name, edits := range map[string][]event{
				"a one-way cell":         {oneWay},
				"a cleared one-way cell": {oneWay, {kind: setExits, at: at, value: int(search.AllSides)}},
				"a link":                 {link},
				"a removed link":         {link, {kind: removeLink, at: at, to: to}},
			} {
				most := plain
				if len(edits) == 1 { // while it is there, a slower kernel runs
					most *= 4
				}
				if got := work(t, y, kind.piece, edits...); plain == 0 || got > most {
					t.Errorf("%s: the work is %d with %s, and %d with none", kind.name, got, name, plain)
				}
			}
		}
	})
}

func TestAShooterStopsWhereARayReachesItsFoe(t *testing.T) {
	rows := strings.Split(openRows(28, 20), "/")
	for y := 9; y <= 13; y++ {
		rows[y] = rows[y][:18] + "##" + rows[y][20:]
	}
	eachTrueCourse(t, strings.Join(rows, "/"), onlyNavigators, func(c *course) {
		foe := c.mark('f', 23, 11)
		c.start(3, 10, 0, aim{kind: EntityGoal, whom: foe.name, within: 7, inSight: true})
		c.until("arrives", c.arrived)
		if !c.sees(foe) {
			c.fail("a wall hides the foe")
		}
	})
}

func TestAShooterSetsOutOnceAWallBeyondTheShoreGoes(t *testing.T) {
	eachCourse(t, "...222./...222./...222.", onlyNavigators, func(c *course) {
		for y := range 3 {
			c.edit(4, y, event{kind: setWall, value: 1})
		}
		foe := c.mark('f', 6*c.scale, 2*c.scale+c.scale/2)
		c.start(0, 0, onFoot, aim{kind: EntityGoal, whom: foe.name, within: 4 * c.scale, inSight: true})
		c.pass(10)
		c.edit(4, 2, event{kind: setWall})
		c.until("arrives", c.arrived)
	})
}

func TestInSightIsWhatARaySays(t *testing.T) {
	const rows = "......./......./...#.../....#../......./......./......."
	plainKinds := func(p piece) bool { return p.kind == aNavigator && !p.anyAngle && !p.diagonal }
	eachTrueCourse(t, rows, plainKinds, func(c *course) {
		foe := c.mark('f', 5, 1)
		places := 8 - c.model.size
		for i := range places * places {
			if at := c.spot(i%places, i/places); !c.level.Fits(at.X, at.Y, c.model.size) {
				continue
			}
			c.start(i%places, i/places, 0, aim{kind: EntityGoal, whom: foe.name, within: 20, inSight: true})
			seen, from := c.sees(foe), c.mover.now
			c.pass(2)
			if stayed := c.arrived() && c.mover.now == from; stayed != seen {
				c.fail("a ray reaches the foe: %t, but it has arrived where it stood: %t", seen, stayed)
			}
			c.apply(event{kind: removal, who: "a"})
		}
	})
}

func TestRangeZeroDoesNotReachAcrossASealedCorner(t *testing.T) {
	t.Run("with no way round", func(t *testing.T) {
		eachCourse(t, ".#/#.", allMovers, func(c *course) {
			c.start(0, 0, 0, aim{kind: EntityGoal, whom: c.mark('f', c.scale, c.scale).name})
			c.pass(30)
			equal(c.t, "it has arrived", c.arrived(), false)
		})
	})
	t.Run("with a way round", func(t *testing.T) {
		eachCourse(t, "..../..#./.#../....", onlyNavigators, func(c *course) {
			foe := c.mark('f', 2*c.scale, 2*c.scale)
			c.start(1, 1, 0, aim{kind: EntityGoal, whom: foe.name})
			c.until("arrives", c.arrived)
			d := c.Delta(standOn(cellUnder(c.mover.now, c.mover.size), c.mover.size), foe.now)
			if c.mover.cell == c.spot(1, 1) || max(d.X.Abs(), d.Y.Abs()) > Fixed(c.mover.size+1)*One/2 {
				c.fail("it is not beside the foe")
			}
		})
	})
	t.Run("past one wall", func(t *testing.T) {
		eachCourse(t, ".#/..", onlyNavigators, func(c *course) {
			c.start(0, 0, 0, aim{kind: EntityGoal, whom: c.mark('f', c.scale, c.scale).name})
			c.until("arrives", c.arrived)
			equal(c.t, "its cell", c.mover.cell, c.spot(0, 0))
		})
	})
}

func TestAWideSeekerArrivesWhenItCoversATarget(t *testing.T) {
	for name, near := range map[string]search.Cell{"in a corner": cell(0, 0), "in the open": cell(2, 1)} {
		t.Run(name, func(t *testing.T) {
			eachTrueCourse(t, openRows(16, 5), onlyNavigators, func(c *course) {
				stand := c.mark('n', near.X, near.Y).now.Cell()
				if !c.level.Fits(stand.X, stand.Y, c.model.size) {
					stand = c.spot(near.X, near.Y)
				}
				c.mark('f', 13, 1)
				c.start(4, near.Y, 0, aim{kind: TargetGoal})
				c.until("arrives", c.arrived)
				c.pass(10)
				equal(c.t, "its cell", c.mover.cell, stand)
			})
		})
	}
}

func TestAStraightLineDoesNotOutliveAnEdit(t *testing.T) {
	walksLines := func(p piece) bool { return p.anyAngle }
	const flier = 3
	for name, edit := range map[string]func(c *course){
		"wall":      func(c *course) { c.edit(4, 1, event{kind: setWall, value: 1}) },
		"terrain":   func(c *course) { c.edit(4, 1, event{kind: setTerrain, value: lake}) },
		"exits":     func(c *course) { c.edit(4, 1, event{kind: setExits, value: c.sides(search.West | search.North)}) },
		"set class": func(c *course) { c.apply(event{kind: setClass, class: flier, value: onFoot}) },
		"new class": func(c *course) { c.apply(event{kind: joinClass, who: "a", class: onFoot}) },
	} {
		// The line from the top row crosses the cell, and that from the bottom row only grazes it.
		for row := range 2 {
			t.Run(fmt.Sprint(name, " on line ", row), func(t *testing.T) {
				eachCourse(t, openRows(8, 4), walksLines, func(c *course) {
					class := uint8(onFoot)
					if strings.HasSuffix(name, "class") {
						class = flier
						c.edit(4, 1, event{kind: setTerrain, value: lake})
					}
					c.start(0, 3*row, class, c.to(7, 2-row))
					from := c.mover.now
					c.until("sets out", func() bool { return c.Delta(from, c.mover.now).Length() > Fixed(3*c.scale-1)*One-c.mover.speed })
					edit(c)
					c.arrives(7, 2-row)
				})
			})
		}
	}
}

func TestAnEditThroughTheMapIsHeeded(t *testing.T) {
	t.Parallel()
	shortCut := func(c *course, kind eventKind, via string) {
		c.apply(event{kind: kind, at: c.spot(2, 0), to: c.spot(4, 0), link: search.Link{Cost: 1}, via: via})
	}
	for name, edit := range map[string]struct {
		rows          string
		before, after func(c *course, via string)
	}{
		"SetBlocked":     {rows: "...../.###./.....", after: func(c *course, via string) { c.edit(3, 0, event{kind: setWall, value: 1, via: via}) }},
		"a cleared wall": {rows: "...#./.###./...#.", after: func(c *course, via string) { c.edit(3, 0, event{kind: setWall, via: via}) }},
		"SetCost":        {rows: "...../.###./.....", after: func(c *course, via string) { c.edit(3, 0, event{kind: setTerrain, value: lake, via: via}) }},
		"SetExits": {rows: "...../.###./.....", after: func(c *course, via string) {
			c.edit(3, 0, event{kind: setExits, value: c.sides(search.West), via: via})
		}},
		"SetLink": {rows: "...#./.###./...#.", after: func(c *course, via string) { shortCut(c, setLink, via) }},
		"RemoveLink": {"...#./.###./.....",
			func(c *course, via string) { shortCut(c, setLink, via) },
			func(c *course, via string) { shortCut(c, removeLink, via) }},
	} {
		t.Run(name, func(t *testing.T) {
			eachCourse(t, edit.rows, func(p piece) bool { return p.size < 3 }, func(c *course) {
				var tracks [][]Vec
				for _, via := range []string{"", viaMap, viaView} {
					c := c.again()
					if edit.before != nil {
						edit.before(c, via)
					}
					c.start(0, 0, onFoot, c.to(4, 0))
					c.pass(1)
					edit.after(c, via)
					var track []Vec
					c.until("arrives after an edit through "+via, func() bool {
						track = append(track, c.mover.now)
						return c.arrived()
					})
					if tracks = append(tracks, track); !slices.Equal(track, tracks[0]) {
						c.fail("through %s it goes by %v, and after the engine's own call by %v", via, track, tracks[0])
					}
				}
			})
		})
	}
}

func TestReplacingTheEnginesMapPanics(t *testing.T) {
	for name, replace := range map[string]func(*search.Grid){
		"CopyFrom":    func(g *search.Grid) { g.CopyFrom(drawn(t, "#./..")) },
		"SetClass":    func(g *search.Grid) { _ = g.SetClass(search.Class{IgnoreWalls: true}) },
		"Maze":        func(g *search.Grid) { new(search.Workspace).Maze(g, 1) },
		"SetTopology": func(g *search.Grid) { _ = g.SetTopology(search.Torus) },
		"SetLayout":   func(g *search.Grid) { _ = g.SetLayout(search.FlatOdd) },
	} {
		t.Run(name, func(t *testing.T) {
			s := stageOn(t, drawn(t, ".#/.."))
			contains(t, panicOf(func() { replace(s.Map()) }), "Reset")
		})
	}
}

func TestTheGameMayObserveTheEnginesMap(t *testing.T) {
	s := newStage(t, systems.Config{Map: drawn(t, "...../.....")})
	var heard []search.EditKind
	s.Map().OnEdit(func(e search.Edit) {
		if e.Done {
			heard = append(heard, e.Kind)
		}
	})
	walker := s.navigator(mid(0, 0), NavigatorData{Goal: To(cell(4, 0)), Speed: One / 4})
	s.Tick()
	saved := s.snapshot()
	for range 2 {
		must(t, s.Restore(saved))
		s.SetWall(2, 0, true)
		s.Tick()
		equal(t, "the route crosses the wall", slices.Contains(s.AppendRoute(nil, walker), cell(2, 0)), false)
	}
	equal(t, "the edits", fmt.Sprintf("%d", heard), fmt.Sprintf("%d", []search.EditKind{search.CellEdit, search.GridEdit, search.CellEdit}))
}

func TestAGameSavedOnABadCellGoesOnFromThere(t *testing.T) {
	t.Parallel()
	eachSymmetry(t, 7, 3, func(t *testing.T, y symmetry) {
		config := systems.Config{Map: magnified(t, drawn(t, "222#111/222#111/2222111"), y, 1), Classes: map[uint8]systems.Class{onFoot: sceneClasses[onFoot]}}
		gate, goal := y.cell(3, 2), y.cell(6, 0)
		config.Map.SetBlocked(gate.X, gate.Y, true)
		for _, kind := range moverKinds {
			kind.size, kind.speed, kind.class = 1, One/3, onFoot
			s := newStage(t, config)
			mover := s.Create(kind.parts(s.Engine, y.mid(2, 0))...)
			if kind.kind == aFollower {
				systems.Get(s.Engine, Follower, mover).Goal = To(goal)
			} else {
				s.orders(mover).Goal = To(goal)
			}
			s.run(3)
			s.Map().SetBlocked(gate.X, gate.Y, false) // the first save has this unread
			for _, ticks := range []int{3, 29, 0} {
				for name, file := range map[string][]byte{"with": s.file(), "without": withoutCache(t, s.file())} {
					loaded := newStage(t, config)
					must(t, loaded.load(file))
					loaded.run(100)
					equal(t, fmt.Sprintf("%s, saved on tick %d and loaded %s the cache", kind.name, s.Ticks(), name), loaded.at(mover).Cell(), goal)
				}
				s.run(ticks)
			}
		}
	})
}
