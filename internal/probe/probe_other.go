//go:build !js

package probe

import (
	"bufio"
	"fmt"
	"os"
)

// Requests has one for each line on standard input. Its answer is a line on standard output.
func Requests() <-chan func([]byte) {
	requests := make(chan func([]byte))
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			requests <- func(answer []byte) { fmt.Printf("%s\n", answer) }
		}
	}()
	return requests
}
