package level

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // the editors take these three formats
	_ "image/jpeg"
	_ "image/png"
	"sync"
	"time"

	"github.com/hud-asteroids/engine/search"
)

// Tile is one picture of a tileset, and what its author said about it.
type Tile struct {
	// Tileset names its tileset, and ID counts from 0 within that.
	Tileset string
	ID      int
	Class   string
	// Tags are LDtk's enum tags, or the Tiled terrains that cover at least half of the tile.
	Tags []string
	// Properties has LDtk's custom data under "data", and each name=value or name: value in that.
	Properties Properties
	// Width and Height are in pixels.
	Width, Height int
	// Shapes are its collision shapes. They measure the tile from 0,0 to 1,1.
	Shapes []*Object
	// Frames is its animation, if it has one.
	Frames []Frame

	sheet  *sheet
	part   image.Rectangle // of the sheet
	layout *sheetLayout    // finds the part instead, in a sheet whose size only its picture tells
	offset Point           // pixels
	anchor string          // Tiled's objectalignment

	fillsCell, keepsAspect bool

	set       *tileset
	solids    []*Object  // those of its Shapes that are there to collide with
	own       Properties // without its class's
	inherited Properties // from its terrains and its tileset, for rules
}

// Frame is one step of an animation.
type Frame struct {
	Tile     *Tile
	Duration time.Duration
}

// fitted returns the size of the picture in some room, where it is centred, and its offset at that scale. All are in pixels.
func (t *Tile) fitted(room Point) (size, offset Point) {
	scale := room.over(t.size())
	if !t.keepsAspect {
		return room, t.offset.times(scale)
	}
	least := min(scale.X, scale.Y)
	return t.size().scaled(least), t.offset.scaled(least)
}

func (t *Tile) size() Point { return pointOf(t.Width, t.Height) }

// At returns the tile that shows after some time: t itself, unless it is animated.
func (t *Tile) At(elapsed time.Duration) *Tile {
	var loop time.Duration
	for _, frame := range t.Frames {
		loop += frame.Duration
	}
	if loop > 0 {
		elapsed = (elapsed%loop + loop) % loop
		for _, frame := range t.Frames {
			if elapsed -= frame.Duration; elapsed < 0 {
				return frame.Tile
			}
		}
	}
	return t
}

// Picture returns the image that holds the tile, and the tile's part of it. The
// first call for an image reads its file, and later ones return the same value.
// A tile with no image, such as one of LDtk's built-in icons, gives nil and no error.
func (t *Tile) Picture() (whole image.Image, part image.Rectangle, err error) {
	if t.sheet == nil {
		return nil, image.Rectangle{}, nil
	}
	if whole, err = t.sheet.load(); err != nil {
		return nil, image.Rectangle{}, err
	}
	switch {
	case t.layout != nil:
		part = t.layout.part(t, whole.Bounds().Dx())
	case t.part.Empty():
		part = whole.Bounds()
	default:
		part = t.part
	}
	return whole, part.Intersect(whole.Bounds()), nil
}

type sheetLayout struct{ margin, spacing, columns int }

func (s *sheetLayout) part(t *Tile, sheetWidth int) image.Rectangle {
	columns := s.columns
	if columns < 1 {
		columns = max((sheetWidth-s.margin+s.spacing)/(t.Width+s.spacing), 1)
	}
	corner := image.Pt(s.margin+t.ID%columns*(t.Width+s.spacing), s.margin+t.ID/columns*(t.Height+s.spacing))
	return image.Rect(0, 0, t.Width, t.Height).Add(corner)
}

// sheet is an image file that is read only if it is drawn.
type sheet struct{ load func() (image.Image, error) }

// sheet returns the image that a file refers to. Pixels of the colour key, if there is one, become transparent.
func (r *reader) sheet(from, reference, key string) *sheet {
	if reference == "" {
		return nil
	}
	files, id := r.folder, [2]string{beside(from, reference), key}
	if r.sheets[id] == nil {
		r.sheets[id] = &sheet{sync.OnceValues(func() (image.Image, error) {
			picture, err := files.picture(id[0])
			if err != nil {
				return nil, fmt.Errorf("%s: image %s: %w", from, printable(id[0]), err)
			}
			if key != "" {
				picture = keyedOut(picture, parseColor(key))
			}
			return picture, nil
		})}
	}
	return r.sheets[id]
}

func (f folder) picture(name string) (image.Image, error) {
	name, err := f.find(name)
	if err != nil {
		return nil, err
	}
	content, err := f.read(name)
	if err != nil {
		return nil, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(content))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("not a PNG, JPEG or GIF picture: export it as one")
	}
	if max(config.Width, config.Height) > search.MaxSide {
		return nil, fmt.Errorf("it is %dx%d, but the limit is %d pixels a side", config.Width, config.Height, search.MaxSide)
	}
	picture, _, err := image.Decode(bytes.NewReader(content))
	return picture, err
}

func keyedOut(picture image.Image, key color.NRGBA) image.Image {
	out := image.NewNRGBA(picture.Bounds())
	draw.Draw(out, out.Rect, picture, out.Rect.Min, draw.Src)
	for i := 0; i < len(out.Pix); i += 4 {
		if pixel := out.Pix[i : i+4]; pixel[0] == key.R && pixel[1] == key.G && pixel[2] == key.B {
			clear(pixel)
		}
	}
	return out
}
