package savefile

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, file []byte, reasons ...string) {
	t.Helper()
	_, err := Read(bytes.NewReader(file))
	for _, reason := range reasons {
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want an error with %q", err, reason)
		}
	}
}

// fixture returns a file that the first release wrote.
func fixture(t *testing.T, name string) []byte {
	t.Helper()
	file, err := os.ReadFile("../../testdata/" + name + ".snapshot")
	must(t, err)
	return file
}

func TestOpenReadsOneFileAndNoMore(t *testing.T) {
	file, err := Seal([]byte("body"))
	must(t, err)
	stream := bytes.NewBuffer(append(file, "next"...))
	body, version, err := Open(stream)
	if string(body) != "body" || version != Version || err != nil || stream.String() != "next" {
		t.Errorf("got %q of version %d and %v, leaving %q", body, version, err, stream)
	}
}

func TestADamagedFileIsRefused(t *testing.T) {
	file := fixture(t, "version1")
	for i := range file {
		refused(t, file[:i], "cut short")
		changed := slices.Clone(file)
		changed[i] ^= 1 << (i % 8)
		refused(t, changed, "snapshot")
	}
	with := func(offset int, n uint32) []byte {
		return append(le.AppendUint32(slices.Clone(file[:offset]), n), file[offset+4:]...)
	}
	// 16 million tables, each one byte long.
	bomb, err := Seal(append([]byte("\xa1\x66Tables\x9a\x01\x00\x00\x00"), bytes.Repeat([]byte{0xa0}, 1<<24)...))
	must(t, err)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	refused(t, with(8, Version+1), fmt.Sprint("version ", Version+1), "newer")
	refused(t, with(12, 200<<20), "cut short")
	refused(t, with(16, 1<<30), "too large", "256 MiB")
	refused(t, []byte(`{"version": 1}`), "not a snapshot")
	refused(t, bomb, "too much memory")
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used >= 32<<20 {
		t.Errorf("%d bytes were used", used)
	}
}
