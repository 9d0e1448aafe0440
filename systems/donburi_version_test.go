package systems_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestNewRefusesADonburiWithOtherPrivateFields(t *testing.T) {
	if testing.Short() || seedsTimes() == 0 {
		t.Skip("it builds a program, which is left to the full run")
	}
	const donburi = "github.com/yohamta/donburi"
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	goTool := func(args ...string) string {
		t.Helper()
		cmd := exec.Command("go", args...)
		cmd.Stderr = t.Output()
		output, err := cmd.Output()
		check(err)
		return strings.TrimSpace(string(output))
	}
	dir := t.TempDir()
	check(os.CopyFS(dir, os.DirFS(goTool("list", "-m", "-f", "{{.Dir}}", donburi))))
	for to, from := range map[string]string{"world.go": filepath.Join(dir, "world.go"), "game.mod": "../go.mod", "game.sum": "../go.sum"} {
		content, err := os.ReadFile(from)
		check(err)
		check(os.WriteFile(filepath.Join(dir, to), bytes.ReplaceAll(content, []byte("destroyed"), []byte("recycled")), 0o600))
	}
	modfile := "-modfile=" + filepath.Join(dir, "game.mod")
	goTool("mod", "edit", modfile, "-replace", donburi+"="+dir)

	got := goTool("run", modfile, "-trimpath", "./testdata/newengine")
	for _, want := range []string{"world.destroyed is missing", "go mod edit -replace " + donburi + "=" + donburi + "@v1."} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want it to say %q", got, want)
		}
	}
}
