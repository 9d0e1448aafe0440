package savefile

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A reader refuses a key that it does not know, so any change of the keys needs a new version and a migration.
func TestTheKeysAreThoseOfTheVersion(t *testing.T) {
	want, err := os.ReadFile(fmt.Sprintf("testdata/keys%d.txt", Version))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Fields(string(want)), strings.Fields(documentPlan.Shape())); diff != "" {
		t.Errorf("the keys of version %d have changed:\n%s", Version, diff)
	}
}
