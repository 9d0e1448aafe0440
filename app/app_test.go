package app_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/hud-asteroids/engine/app"
)

// asProgram, in the environment, turns the test binary into the real program.
const asProgram = "APP_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		app.Main(app.Options{})
	}
	os.Exit(m.Run())
}

// outcome is all that a user sees of a command.
type outcome struct {
	code           int
	stdout, stderr string
}

// run runs a command line, which it splits at spaces.
func run(t *testing.T, line string) outcome {
	t.Helper()
	return runWith(t, app.Options{}, strings.Fields(line)...)
}

func runWith(t *testing.T, opts app.Options, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := app.Run(t.Context(), args, &stdout, &stderr, opts)
	return outcome{code, stdout.String(), stderr.String()}
}

// inFolder moves the test to a new folder that holds some files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// wantRefusal checks for exit code 2, no result, and one line that holds a text.
func wantRefusal(t *testing.T, line, want string) {
	t.Helper()
	got := run(t, line)
	if got.code != 2 || got.stdout != "" || strings.Count(got.stderr, "\n") != 1 || !strings.Contains(got.stderr, want) {
		t.Errorf("%s: got %+v, want code 2 and one line with %q", line, got, want)
	}
}

func TestBadUsageNamesItsCause(t *testing.T) {
	inFolder(t, map[string]string{"a.txt": "..\n", "ragged.txt": "..\n.\n", "s": "version 1\n0 maps/A.TXT 2 1 0 0 1 0 1\n"})
	const path = "path a.txt --from 0,0 --to 1,0 "
	for line, want := range map[string]string{
		"pth":                                 `game: unknown command "pth": did you mean "path"?`,
		"frobnicate":                          "game --help lists the commands",
		"path":                                "path needs a map file",
		"path a.txt b.txt":                    "path takes one map file",
		"path a.txt --to 1,0":                 "path needs --from",
		"path none.map --from 0,0 --to 1,0":   "none.map: ",
		"path ragged.txt --from 0,0 --to 1,0": "ragged.txt:2: the row is 1 wide",
		path + "--speed 3":                    "unknown flag: --speed",
		path + "--from 1":                     `"1" for "--from" flag: want a cell as X,Y`,
		path + "--to 1,2,3":                   `"--to" flag: want a cell`,
		path + "--to 1,99999999999999999999":  `"--to" flag: want a cell`,
		path + "--to":                         "flag needs an argument: --to",
		path + "--moves 6":                    `"--moves" flag: want 4 or 8`,
		path + "--algo magic":                 `"--algo" flag: unknown algorithm "magic": want one of auto, bfs`,
		path + "--agent-size 0":               `"--agent-size" flag: want a whole number from 1 to 8192`,
		path + "--png none/a.png":             "--png: open none/a.png: ",
		path + "--png --json":                 `"--png" flag: want a file name`,
		path + "--png ./a.txt":                "--png would overwrite a.txt",
		path + "--trace t --cpuprofile t":     "--trace would overwrite t",
		path + "--cpuprofile none/p":          "--cpuprofile: open none/p: ",
		path + "--memprofile none/p":          "--memprofile: open none/p: ",
		path + "--trace none/p":               "--trace: open none/p: ",
		path + "--pprof 65536":                `"--pprof" flag: want PORT or HOST:PORT`,
		path + "--pprof localhost":            `"--pprof" flag: want PORT or HOST:PORT`,
		"scen s --cpuprofile a.txt":           "--cpuprofile would overwrite a.txt",
		"sim -cpuprofile p":                   "-cpuprofile needs two dashes: --cpuprofile",
		"sim -ticks=5":                        "-ticks needs two dashes: --ticks",
		"sim -x":                              "unknown shorthand flag: 'x'",
		"scen s --map a.txt --trace a.txt":    "--trace would overwrite a.txt",
	} {
		wantRefusal(t, line, want)
	}
	if content, _ := os.ReadFile("a.txt"); string(content) != "..\n" {
		t.Errorf("the map became %q", content)
	}
}

func TestEveryCommandHasExamplesAndProfilingFlags(t *testing.T) {
	opts := app.Options{Name: "mine"}
	_, listing, _ := strings.Cut(runWith(t, opts, "--help").stdout, "Available Commands:")
	listing, _, _ = strings.Cut(listing, "\n\n")
	commands := regexp.MustCompile(`(?m)^  (\w+)`).FindAllStringSubmatch(listing, -1)
	if len(commands) < 3 {
		t.Fatalf("too few commands in %q", listing)
	}
	for _, match := range commands {
		if match[1] == "help" {
			continue
		}
		got := runWith(t, opts, match[1], "--help")
		for _, want := range []string{"Examples:\n  mine " + match[1], "--cpuprofile", "--memprofile", "--trace", "--pprof"} {
			if got.code != 0 || !strings.Contains(got.stdout, want) {
				t.Errorf("the help of %s lacks %q: %+v", match[1], want, got)
			}
		}
	}
}

func TestVersion(t *testing.T) {
	want := outcome{stdout: "mine version v1.2.3\n"}
	if got := runWith(t, app.Options{Name: "mine", Version: "v1.2.3"}, "--version"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
