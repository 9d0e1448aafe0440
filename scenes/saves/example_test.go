package saves_test

import (
	"fmt"
	"log"
	"os"

	"github.com/hud-asteroids/engine/scenes/saves"
)

func Example() {
	folder, _ := os.MkdirTemp("", "saves") // so that the example leaves the user's own folder alone
	defer func() { _ = os.RemoveAll(folder) }()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		defer func(before string) { _ = os.Setenv(variable, before) }(os.Getenv(variable))
		_ = os.Setenv(variable, folder)
	}

	store, err := saves.Open("mygame")
	if err == nil {
		err = store.Replace(nil, []byte("level 3")) // nil: it replaces no earlier save
	}
	if err != nil {
		log.Print(err)
		return
	}
	all, err := store.List()
	fmt.Println(string(all[0].Data), err)
	// Output: level 3 <nil>
}
