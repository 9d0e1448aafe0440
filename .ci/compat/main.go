// Compat holds a checkout to what a release's manual shows. It lists each break that the
// checkout's CHANGELOG.md does not name, and exits with 1 if there is one.
//
//	compat api RELEASE CHECKOUT            compares the Go API of two folders
//	compat words RELEASE CHECKOUT < LOST   judges lost flags, JSON keys and printed words
//
// Each line of LOST is the word, a space and where it was lost.
//
// A name is shown if it is in a code span or a code block of the release's README.md or docs/*.md, or in a program
// or Example under docs. Config.Seed shows the field of that type, while a bare Seed or x.Seed shows every field
// and method of that name. A type may move to another package and leave an alias, as long as it keeps its shown
// fields and methods.
//
// Only lines that were added to CHANGELOG.md since the release count. To excuse an exit code, name the command.
// Nothing excuses a save file that loses a value. Behaviour, map files and snapshots are left to the ordinary
// tests.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

func main() {
	if err := run(os.Args[1:], os.Stdin); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string, input io.Reader) error {
	if len(args) != 3 || args[0] != "api" && args[0] != "words" {
		return errors.New("usage: compat api|words RELEASE CHECKOUT")
	}
	release, checkout := args[1], args[2]
	manual, err := readManual(release)
	if err != nil {
		return err
	}
	changelog, err := readChangelog(release, checkout)
	if err != nil {
		return err
	}
	var breaks []string
	if args[0] == "api" {
		breaks, err = apiBreaks(release, checkout, manual, changelog)
	} else {
		breaks, err = wordBreaks(input, manual, changelog)
	}
	if err != nil || len(breaks) == 0 {
		return err
	}
	return fmt.Errorf("the release's manual shows these, so keep them, or give each a code span of its own in CHANGELOG.md, with the upgrade step:\n%s",
		strings.Join(breaks, "\n"))
}

func wordBreaks(input io.Reader, manual, changelog mentions) (breaks []string, err error) {
	lost, err := io.ReadAll(input)
	for line := range strings.Lines(string(lost)) {
		if word, _, _ := strings.Cut(line, " "); manual.words[word] && !changelog.words[word] {
			breaks = append(breaks, strings.TrimSpace(line))
		}
	}
	return breaks, err
}
