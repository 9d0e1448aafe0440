package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/klauspost/compress/zstd"

	"github.com/hud-asteroids/engine/level"
)

// files makes a file system of names and contents, in turns.
func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

// read returns the first level of the first file.
func read(tb testing.TB, pairs ...string) *level.Level {
	tb.Helper()
	file, err := level.Read(files(pairs...), pairs[0])
	if err != nil {
		tb.Fatal(err)
	}
	return file.Levels[0]
}

// tmx wraps some XML in a map of 16-pixel cells. An attribute in head wins over the usual one.
func tmx(width, height int, head, body string) string {
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16" %s>%s</map>`, width, height, head, body)
}

const sheet = `<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"/>`

func csvLayer(attributes, cells string) string {
	return fmt.Sprintf(`<layer %s><data encoding="csv">%s</data></layer>`, attributes, cells)
}

// pack encodes gids as Tiled does.
func pack(compression string, gids ...uint32) string {
	var packed bytes.Buffer
	var w io.Writer = &packed
	switch compression {
	case "gzip":
		w = gzip.NewWriter(w)
	case "zlib":
		w = zlib.NewWriter(w)
	case "zstd":
		w, _ = zstd.NewWriter(w)
	}
	_ = binary.Write(w, binary.LittleEndian, gids)
	if closer, ok := w.(io.Closer); ok {
		_ = closer.Close()
	}
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// tileRows lists the tiles of a layer by id, with a letter for each flip.
func tileRows(l *level.Layer) string {
	var b strings.Builder
	for y := range l.Height {
		for x := range l.Width {
			text := ""
			for p := range l.TilesAt(x, y) {
				text += fmt.Sprint(p.Tile.ID)
				for i, flip := range []level.Flip{level.FlipX, level.FlipY, level.SwapXY} {
					if p.Flip&flip != 0 {
						text += "xyd"[i : i+1]
					}
				}
			}
			b.WriteString(map[bool]string{true: ".", false: text}[text == ""] + " ")
		}
		b.WriteString("/ ")
	}
	return strings.TrimSuffix(b.String(), " / ")
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-6), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantGrid(t *testing.T, l *level.Level, rules []level.Rule, rows ...string) {
	t.Helper()
	g, err := l.Grid(rules...)
	if err != nil {
		t.Fatal(err)
	}
	if want := strings.Join(rows, "\n"); g.String() != want {
		t.Errorf("got\n%v\nwant\n%s", g, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with %q", err, want)
	}
}
