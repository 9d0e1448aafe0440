package mapfile_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/png"
	"runtime"
	"testing"

	"github.com/hud-asteroids/engine/search/mapfile"
)

// encodePNG fills a picture with colors, row by row.
func encodePNG(t testing.TB, picture draw.Image, colors ...color.Color) []byte {
	t.Helper()
	width := picture.Bounds().Dx()
	for i, c := range colors {
		picture.Set(i%width, i/width, c)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestDarkIsWallInEveryColorModel(t *testing.T) {
	size := image.Rect(0, 0, 3, 2)
	navy, yellow := color.RGBA{B: 128, A: 255}, color.RGBA{R: 255, G: 255, A: 255}
	for _, picture := range []draw.Image{
		image.NewGray(size), image.NewGray16(size), image.NewNRGBA(size), image.NewNRGBA64(size),
		image.NewPaletted(size, palette.WebSafe),
	} {
		file := encodePNG(t, picture, color.Black, color.White, navy, yellow, color.Gray{Y: 127}, color.Gray{Y: 128})
		wantMap(t, "a.PNG", bytes.NewReader(file), "#1#/1#1")
	}
}

func TestTransparentIsOpen(t *testing.T) {
	file := encodePNG(t, image.NewNRGBA(image.Rect(0, 0, 3, 1)), color.Transparent, color.NRGBA{A: 60}, color.NRGBA{A: 200})
	wantMap(t, "a.png", bytes.NewReader(file), "11#")
}

// withSize returns a picture whose header claims another size.
func withSize(picture []byte, width, height uint32) []byte {
	file := bytes.Clone(picture)
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}

func TestAHeaderAloneAllocatesLittle(t *testing.T) {
	for name, file := range map[string][]byte{
		"a.map": []byte("type octile\nheight 8192\nwidth 8192\nmap\n"),
		"a.png": withSize(encodePNG(t, image.NewNRGBA(image.Rect(0, 0, 2, 2))), 8192, 8192),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := mapfile.Read(name, bytes.NewReader(file))
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > 1<<20 {
			t.Errorf("%s: %d bytes allocated, and the error is %v", name, allocated, err)
		}
	}
}

func TestTheBestCompressionIsNotTakenForACut(t *testing.T) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&file, image.NewGray(image.Rect(0, 0, 1024, 1024))); err != nil {
		t.Fatal(err)
	}
	if g, err := mapfile.Read("a.png", &file); err != nil || g.OpenCells() != 0 {
		t.Errorf("a black picture is not all wall: %v", err)
	}
}

func TestBrokenPictures(t *testing.T) {
	small := encodePNG(t, image.NewNRGBA64(image.Rect(0, 0, 2, 2)))
	claiming := func(width, height uint32) []byte { return withSize(small, width, height) }
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "a.png: not a PNG picture"},
		{[]byte("\xff\xd8\xff\xe0 a JPEG with the wrong name"), "a.png: not a PNG picture"},
		{small[:20], "a.png: the picture is cut off"},
		{small[:len(small)-5], "a.png: the picture is cut off"},
		{claiming(3, 3), "a.png: the picture is damaged"},
		{claiming(1<<31, 1<<31), "a.png: the picture is 2147483648x2147483648, but the limit is 8192"},
		{claiming(1, 8193), "a.png: the picture is 1x8193, but the limit is 8192"},
		{claiming(8192, 8192), "a.png: a 8192x8192 picture is too large at 16 bits a channel"},
	} {
		_, err := mapfile.Read("a.png", bytes.NewReader(c.file))
		wantError(t, err, c.want)
	}
}
