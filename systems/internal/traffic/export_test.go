package traffic

import "slices"

// Tactics returns the tactics' names.
func Tactics() (names []string) {
	for _, each := range tactics {
		names = append(names, each.name)
	}
	return names
}

// Without plays a scene with one tactic left out.
func Without(name string, play func() int) int {
	all := tactics
	defer func() { tactics = all }()
	tactics = slices.DeleteFunc(slices.Clone(all), func(each tactic) bool { return each.name == name })
	return play()
}
