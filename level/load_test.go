package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/hud-asteroids/engine/level"
)

// BenchmarkLoad reads a 1024² map of four layers, in turns with a program that
// merely decodes its text and its layer data. It reports the ratio of their best times, whose target is 1.5.
func BenchmarkLoad(b *testing.B) {
	for _, form := range []string{"tmx/csv", "tmx/base64", "tmx/gzip", "tmx/zlib", "tmx/zstd", "tmj/csv", "tmj/base64", "tmj/zlib", "ldtk/csv"} {
		b.Run(form, func(b *testing.B) {
			format, encoding, _ := strings.Cut(form, "/")
			fsys := files("big", bigMap(format, encoding))
			best := [2]time.Duration{time.Hour, time.Hour}
			for b.Loop() {
				for side, run := range []func() error{
					func() error { _, err := level.Read(fsys, "big"); return err },
					func() error { return merelyDecode(fsys, format, encoding) },
				} {
					runtime.GC()
					start := time.Now()
					if err := run(); err != nil {
						b.Fatal(err)
					}
					best[side] = min(best[side], time.Since(start))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(best[0].Seconds()*1000, "ms/load")
			b.ReportMetric(float64(best[0])/float64(best[1]), "×decoding")
		})
	}
}

// bigMap has a full layer of ground in patches, under three that are ever emptier.
func bigMap(format, encoding string) string {
	random := rand.New(rand.NewPCG(1, 1))
	var layers []string
	for depth := range 4 {
		gids, gid := make([]uint32, 1024*1024), uint32(1)
		for i := range gids {
			if random.IntN(6) == 0 {
				if gid = 0; random.IntN(1+3*depth) == 0 {
					gid = 1 + random.Uint32N(300)
				}
			}
			gids[i] = gid
		}
		list, _ := json.Marshal(gids)
		compression := strings.TrimPrefix(encoding, "base64")
		switch {
		case format == "ldtk":
			layers = append(layers, fmt.Sprintf(`{"__type":"IntGrid","__gridSize":1,"__cWid":1024,"__cHei":1024,"intGridCsv":%s}`, list))
		case format == "tmx" && encoding == "csv":
			layers = append(layers, csvLayer("", string(list[1:len(list)-1])))
		case format == "tmx":
			layers = append(layers, packed(compression, pack(compression, gids...)))
		case encoding == "csv":
			layers = append(layers, fmt.Sprintf(`{"type":"tilelayer","data":%s}`, list))
		default:
			layers = append(layers, fmt.Sprintf(`{"type":"tilelayer","encoding":"base64","compression":%q,"data":%q}`, compression, pack(compression, gids...)))
		}
	}
	return map[string]string{
		"tmx":  tmx(1024, 1024, "", sheet+strings.Join(layers, "")),
		"tmj":  `{"type":"map","width":1024,"height":1024,"tilewidth":1,"tileheight":1,"tilesets":[{"firstgid":1}],"layers":[` + strings.Join(layers, ",") + "]}",
		"ldtk": `{"pxWid":1024,"pxHei":1024,"layerInstances":[` + strings.Join(layers, ",") + "]}",
	}[format]
}

func merelyDecode(fsys fs.FS, format, encoding string) error {
	content, err := fs.ReadFile(fsys, "big")
	var texts struct {
		Layers []struct {
			Data string `xml:"data"`
		} `xml:"layer"`
	}
	switch {
	case err != nil:
	case format == "tmx":
		err = xml.Unmarshal(content, &texts)
	case encoding == "csv":
		var numbers struct {
			Layers, LayerInstances []struct{ Data, IntGridCsv []uint32 }
		}
		return json.Unmarshal(content, &numbers)
	default:
		err = json.Unmarshal(content, &texts)
	}
	for _, layer := range texts.Layers {
		if err == nil {
			_, err = merelyUnpack(layer.Data, encoding)
		}
	}
	return err
}

func merelyUnpack(text, encoding string) (gids []uint32, err error) {
	gids = make([]uint32, 0, 1024*1024)
	if encoding == "csv" {
		for field := range strings.SplitSeq(text, ",") {
			gid, _ := strconv.ParseUint(field, 10, 32)
			gids = append(gids, uint32(gid))
		}
		return gids, nil
	}
	raw, err := base64.StdEncoding.DecodeString(text)
	var stream io.Reader
	switch encoding {
	case "gzip":
		stream, err = gzip.NewReader(bytes.NewReader(raw))
	case "zlib":
		stream, err = zlib.NewReader(bytes.NewReader(raw))
	case "zstd":
		stream, err = zstd.NewReader(bytes.NewReader(raw), zstd.WithDecoderConcurrency(1))
	}
	if err == nil && stream != nil {
		raw = make([]byte, 4*cap(gids))
		_, err = io.ReadFull(stream, raw)
	}
	for i := 0; i < len(raw); i += 4 {
		gids = append(gids, binary.LittleEndian.Uint32(raw[i:]))
	}
	return gids, err
}
