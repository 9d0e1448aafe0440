package mapfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hud-asteroids/engine/search"
)

// These limits leave room for the largest map, and end an endless file quickly.
const (
	maxLineBytes = 8 * search.MaxSide
	maxTextBytes = 96 << 20
)

var errTooLarge = fmt.Errorf("the file is too large: the limit is %d MiB of text", maxTextBytes>>20)

// lines yields a text file's lines, and words errors about the current one.
type lines struct {
	name    string
	scanner *bufio.Scanner
	size    int    // bytes consumed
	number  int    // of the current line, from 1
	text    []byte // the current line without trailing space, valid until the next
	err     error  // why reading stopped early
}

func newLines(name string, r io.Reader) *lines {
	l := &lines{name: name, scanner: bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))}
	l.scanner.Buffer(nil, maxLineBytes)
	l.scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line := splitLine(data, atEOF)
		l.size += advance
		return advance, line, nil
	})
	return l
}

// splitLine ends a line at LF, CRLF or a lone CR.
func splitLine(data []byte, atEOF bool) (advance int, line []byte) {
	end := bytes.IndexAny(data, "\r\n")
	if end < 0 {
		if atEOF && len(data) > 0 {
			return len(data), data
		}
		return 0, nil
	}
	// A file converted to CRLF twice has two CRs before each LF.
	rest := bytes.TrimLeft(data[end:], "\r")
	if len(rest) == 0 && !atEOF {
		return 0, nil
	}
	rest = bytes.TrimPrefix(rest, []byte("\n"))
	return len(data) - len(rest), data[:end]
}

// next moves to the next line. If it returns false, l.err says whether the
// file simply ended.
func (l *lines) next() bool {
	if l.err != nil {
		return false
	}
	if !l.scanner.Scan() {
		l.err = inFile(l.name, l.scanner.Err())
		if errors.Is(l.err, bufio.ErrTooLong) {
			l.number++
			l.err = l.errorf("the line is too long: a map is at most %d cells a side", search.MaxSide)
		}
		return false
	}
	l.number++
	l.text = bytes.TrimRight(l.scanner.Bytes(), " \t\u00a0")
	switch {
	case l.size > maxTextBytes:
		l.err = l.errorf("%w", errTooLarge)
	case bytes.IndexByte(l.text, 0) >= 0:
		l.err = l.errorf("not text: save the file as UTF-8, or as UTF-16 with a byte-order mark")
	}
	return l.err == nil
}

// nextFilled is next, but passes over blank lines.
func (l *lines) nextFilled() bool {
	for l.next() {
		if len(l.text) > 0 {
			return true
		}
	}
	return false
}

func (l *lines) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", l.name, max(l.number, 1), fmt.Errorf(format, args...))
}

// endedEarly explains a missing line: by the failure to read it, if any.
func (l *lines) endedEarly(missing string) error {
	switch {
	case l.err != nil:
		return l.err
	case l.number == 0:
		return l.errorf("the file is empty")
	default:
		return l.errorf("the file is cut off: %s", missing)
	}
}

// alphabet is the set of characters that stand for cells in a format.
type alphabet struct {
	known  [256]bool
	legend string
}

func newAlphabet(cells, legend string) *alphabet {
	a := &alphabet{legend: legend}
	for _, c := range []byte(cells) {
		a.known[c] = true
	}
	return a
}

// checkRow makes sure that the current line is a row of width known cells.
func (l *lines) checkRow(cells *alphabet, width int) error {
	for x, c := range l.text {
		if !cells.known[c] {
			char, _ := utf8.DecodeRune(l.text[x:])
			return l.errorf("unknown cell %q in column %d: cells are %s", char, x+1, cells.legend)
		}
	}
	if len(l.text) != width {
		return l.errorf("the row is %d wide, but the map is %d wide", len(l.text), width)
	}
	return nil
}

// side parses a map's width or height.
func (l *lines) side(what, text string) (int, error) {
	return l.integer(what, text, 1, search.MaxSide)
}

func (l *lines) integer(what, text string, lowest, highest int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < lowest || n > highest {
		return 0, l.errorf("%s is %.40q, but must be a whole number from %d to %d", what, text, lowest, highest)
	}
	return n, nil
}
