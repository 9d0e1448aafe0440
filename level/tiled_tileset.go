package level

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"sort"
	"strings"
	"time"
)

// A gid numbers a tile among all of a file's tilesets, under four bits of flips.
const (
	gidMask   = 1<<28 - 1
	flipShift = 29 // the lowest of the four turns a hex by 120°, and the next by 60° in place of SwapXY
	smallGIDs = 1 << 15
)

func flipOf(gid uint32) Flip { return Flip(gid >> flipShift) }

// tileset makes its tiles as they are asked for, since a header can claim millions.
type tileset struct {
	model    Tile // what its tiles share
	tiles    map[int]*Tile
	class    string
	embedded bool // it has an image inside its file
}

func (s *tileset) tile(id int) *Tile {
	if s.tiles[id] == nil {
		t := s.model
		t.ID, t.set = id, s
		s.tiles[id] = &t
	}
	return s.tiles[id]
}

// palette numbers the tiles in use densely, from 1.
type palette struct {
	tiles []*Tile

	budget *budget
	owners []owner           // in order of their first gids
	low    []uint32          // the numbers of small gids, which is nearly all of them
	high   map[uint32]uint32 // and of the rest
}

type owner struct {
	firstGID uint32
	*tileset
}

func (r *reader) newPalette(from string, sources []tiledTileset) (*palette, error) {
	p := &palette{tiles: []*Tile{nil}, budget: &r.budget}
	for i := range sources {
		set, err := r.tileset(from, &sources[i])
		if err != nil {
			return nil, err
		}
		p.owners = append(p.owners, owner{max(sources[i].FirstGID, 1), set})
	}
	slices.SortStableFunc(p.owners, func(a, b owner) int { return cmp.Compare(a.firstGID, b.firstGID) })
	return p, nil
}

func (p *palette) tile(gid uint32) (*Tile, error) {
	gid &= gidMask
	after := sort.Search(len(p.owners), func(i int) bool { return p.owners[i].firstGID > gid })
	if after == 0 {
		return nil, fmt.Errorf("tile %d is in no tileset", gid)
	}
	set := p.owners[after-1]
	return set.tile(int(gid - set.firstGID)), nil
}

// index replaces gids by their numbers in the palette, and keeps their flips. It returns the place of a bad one.
func (p *palette) index(cells []uint32) (bad int, err error) {
	if p.low == nil {
		p.low, p.high = make([]uint32, smallGIDs), map[uint32]uint32{}
	}
	low := p.low
	for i, cell := range cells {
		gid, number := cell&gidMask, uint32(0)
		if gid == 0 {
			cells[i] = 0
			continue
		}
		if int(gid) < len(low) {
			number = low[gid]
		}
		if number == 0 {
			if number, err = p.number(gid); err != nil {
				return i, err
			}
		}
		cells[i] = cell&^gidMask | number
	}
	return 0, nil
}

func (p *palette) number(gid uint32) (uint32, error) {
	if number := p.high[gid]; number != 0 {
		return number, nil
	}
	tile, err := p.tile(gid)
	if err := cmp.Or(err, p.budget.spend(1, itemCost)); err != nil {
		return 0, err
	}
	number := uint32(len(p.tiles))
	p.tiles = append(p.tiles, tile)
	if int(gid) < len(p.low) {
		p.low[gid] = number
	} else {
		p.high[gid] = number
	}
	return number, nil
}

// tileset builds a tileset that a file holds or refers to.
func (r *reader) tileset(from string, source *tiledTileset) (set *tileset, err error) {
	if source.Source == "" {
		if set, err = r.buildTileset(from, source); err != nil {
			err = fmt.Errorf("tileset %.60q: %w", source.Name, err)
		}
		return set, err
	}
	if builtIn, ok := strings.CutPrefix(source.Source, ":/"); ok { // it is inside Tiled, so its tiles have no pictures here
		return r.buildTileset(from, &tiledTileset{Name: builtIn})
	}
	name := beside(from, source.Source)
	if r.tilesets[name] != nil {
		return r.tilesets[name], nil
	}
	var external tiledTileset
	err = r.follow("tileset", name, &external, func(found string) (err error) {
		switch kind := external.XMLName.Local + external.Type; {
		case kind != "tileset" && (kind != "" || external.TileWidth == 0 && external.Source == ""):
			err = errors.New("not a Tiled tileset")
		case external.Source != "":
			set, err = r.tileset(found, &external)
		default:
			set, err = r.buildTileset(found, &external)
		}
		return err
	})
	if err == nil {
		r.tilesets[name] = set
	}
	return set, err
}

func (r *reader) buildTileset(from string, source *tiledTileset) (_ *tileset, err error) {
	picture := source.image()
	set := &tileset{tiles: map[int]*Tile{}, class: source.Class, embedded: bool(picture.Embedded), model: Tile{
		Tileset: source.Name, Width: max(int(source.TileWidth), 1), Height: max(int(source.TileHeight), 1),
		sheet: r.sheet(from, picture.Source, picture.ColorKey), offset: Point(source.Offset), anchor: source.Alignment,
		layout:    &sheetLayout{int(source.Margin), int(source.Spacing), source.Columns},
		fillsCell: source.RenderSize == "grid", keepsAspect: source.FillMode == "preserve-aspect-fit",
	}}
	if set.model.inherited, err = r.classProperties(source.Class, &source.tiledProperties); err != nil {
		return nil, err
	}
	if err := r.decodeTiles(source); err != nil {
		return nil, err
	}
	for i := range source.Tiles {
		if err := r.describeTile(from, set, &source.Tiles[i]); err != nil {
			return nil, fmt.Errorf("tile %d: %w", source.Tiles[i].ID, err)
		}
	}
	// Its tiles share its properties, but each takes time to go through them.
	return set, cmp.Or(r.spend(len(set.tiles), 1+pointCost*weightOf(set.model.inherited)), r.tagTerrains(set, source))
}

// decodeTiles brings the JSON forms of a tileset's tiles into the form that XML has.
func (r *reader) decodeTiles(source *tiledTileset) error {
	if bytes.HasPrefix(source.JSONTiles, []byte("[")) {
		return plainly(json.Unmarshal(source.JSONTiles, &source.Tiles))
	}
	if err := r.spend(bytes.Count(source.JSONTiles, []byte(":"))+bytes.Count(source.OldTileProperties, []byte(":")), itemCost); err != nil {
		return err
	}
	var tiles map[int]tiledTile
	var properties map[int]json.RawMessage
	if err := cmp.Or(r.decodeLoose(source.JSONTiles, &tiles), r.decodeLoose(source.OldTileProperties, &properties)); err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(tiles)) {
		tile := tiles[id]
		tile.ID = id
		source.Tiles = append(source.Tiles, tile)
	}
	for _, id := range slices.Sorted(maps.Keys(properties)) {
		source.Tiles = append(source.Tiles, tiledTile{ID: id, tiledProperties: tiledProperties{JSONProperties: properties[id]}})
	}
	return nil
}

func (r *reader) describeTile(from string, set *tileset, source *tiledTile) (err error) {
	t := set.tile(source.ID)
	t.Class = cmp.Or(source.Class, source.Type, t.Class)
	if t.own, err = r.properties(&source.tiledProperties); err != nil {
		return err
	}
	if t.Properties, err = r.withDefaults(t.Class, t.own); err != nil {
		return err
	}
	set.embedded = set.embedded || bool(source.image().Embedded)
	if picture := source.image(); picture.Source != "" {
		t.sheet, t.layout = r.sheet(from, picture.Source, picture.ColorKey), nil
		t.Width, t.Height = cmp.Or(int(source.Width), int(picture.Width), t.Width), cmp.Or(int(source.Height), int(picture.Height), t.Height)
		t.part = image.Rect(0, 0, int(source.Width), int(source.Height)).Add(image.Pt(int(source.X), int(source.Y)))
	}
	for _, frame := range source.Frames {
		t.Frames = append(t.Frames, Frame{set.tile(frame.ID), time.Duration(frame.Milliseconds) * time.Millisecond})
	}
	shared, err := r.properties(&source.Shapes.tiledProperties)
	if err != nil {
		return err
	}
	view := projection{unit: t.size(), shift: Point{source.Shapes.OffsetX, source.Shapes.OffsetY}.over(t.size())}
	for i := range source.Shapes.Objects {
		shape, err := r.object(from, &source.Shapes.Objects[i], &palette{}, view)
		if err != nil {
			return err
		}
		if shape.Properties, err = r.merge(shared, shape.Properties); err != nil {
			return err
		}
		t.Shapes = append(t.Shapes, shape)
		if isSolidShape(shape) {
			t.solids = append(t.solids, shape)
		}
	}
	return nil
}
