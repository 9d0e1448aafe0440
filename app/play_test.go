package app_test

import "testing"

func TestPlayRefusesBadInputBeforeItOpensAWindow(t *testing.T) {
	inFolder(t, map[string]string{"a.txt": "..\n", "ragged.txt": "..\n.\n"})
	for line, want := range map[string]string{
		"play a.txt":                       "give a map with --map",
		"play --scene moon":                `"--scene" flag: want `,
		"play --size 40":                   "want WxH",
		"play --size 0x30":                 "want WxH",
		"play --size 9000x30":              "8192",
		"play --seed -1":                   `"--seed" flag: want a whole number`,
		"play --map none.map":              "none.map",
		"play --map ragged.txt":            "ragged.txt",
		"play --level moon":                "want deep-space or bastion",
		"play --level bastion --size 4x4":  "--level cannot be used with",
		"play --debug=maybe":               "want yes or no",
		"play --debug=yes --mute=on a.txt": "give a map with --map",
		"play --debug=No --mute=0 a.txt":   "give a map with --map",
		"play --pilot ace":                 `"--pilot" flag: want `,
		"play --agents 0":                  `"--agents" flag: want `,
		"play --map a.txt --size 4x4":      "--size cannot be used with --map",
	} {
		wantRefusal(t, line, want)
	}
}
