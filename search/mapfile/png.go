package mapfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"github.com/hud-asteroids/engine/search"
)

// maxDeepPixels keeps a picture with 16 bits a channel, which decodes to 8
// bytes a pixel, within the memory of the largest ordinary one.
const maxDeepPixels = search.MaxSide * search.MaxSide / 2

// bestDeflateRatio is the most that a PNG's compression can achieve.
const bestDeflateRatio = 1032

var errPNGCutOff = errors.New("the picture is cut off")

func readPNG(r io.Reader) (Terrain, error) {
	buffered := bufio.NewReaderSize(r, search.MaxSide*search.MaxSide/bestDeflateRatio)
	if err := checkPNGSize(buffered); err != nil {
		return Terrain{}, err
	}
	decoded, err := png.Decode(buffered)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return Terrain{}, errPNGCutOff
	} else if err != nil {
		return Terrain{}, fmt.Errorf("the picture is damaged: %w", err)
	}
	// Every image type of the standard library has RGBA64At, which does not allocate.
	picture := decoded.(image.RGBA64Image)
	size := picture.Bounds().Size()
	g, err := search.NewGrid(size.X, size.Y, search.Bounded)
	if err != nil {
		return Terrain{}, err
	}
	for y := range size.Y {
		for x := range size.X {
			if isDark(picture.RGBA64At(x, y)) {
				g.SetBlocked(x, y, true)
			}
		}
	}
	t := Terrain{Land: g}
	switch g.OpenCells() {
	case 0:
		t.Warning = "every cell is a wall, as every pixel is less than half bright: paint open ground white, or leave it transparent"
	case size.X * size.Y:
		t.Warning = "it has no walls, as every pixel is transparent or at least half bright: paint walls black"
	}
	return t, nil
}

// checkPNGSize looks at the header without consuming it, because the decoder
// allocates whatever size a few bytes claim.
func checkPNGSize(r *bufio.Reader) error {
	const start = "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR"
	header, err := r.Peek(len(start) + 9) // then width, height and bit depth
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	fields, isPNG := bytes.CutPrefix(header, []byte(start))
	if !isPNG {
		return errors.New("not a PNG picture")
	}
	if err != nil {
		return errPNGCutOff
	}
	width, height, depth := binary.BigEndian.Uint32(fields), binary.BigEndian.Uint32(fields[4:]), fields[8]
	if width > search.MaxSide || height > search.MaxSide {
		return fmt.Errorf("the picture is %dx%d, but the limit is %d cells a side", width, height, search.MaxSide)
	}
	if depth > 8 && width*height > maxDeepPixels {
		return fmt.Errorf("a %dx%d picture is too large at %d bits a channel: save it with 8", width, height, depth)
	}
	leastBytes := int(width*height) / 8 * int(min(depth, 16)) / bestDeflateRatio
	if _, err = r.Peek(leastBytes); errors.Is(err, io.EOF) {
		return errPNGCutOff
	}
	return err
}

// isDark reports whether a pixel, laid on white paper, is under half bright.
func isDark(c color.RGBA64) bool {
	luma := (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000
	paper := 0xffff - int(c.A)
	return luma+paper < 0x8000
}
