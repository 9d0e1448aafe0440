package main

func Example() {
	main()
	// Output:
	// tick 0, goal-changed:
	// oooooooooooo
	// o##########o
	// o...####...o
	// o##..##..##.
	// .###....###.
	// .##########.
	// ............
	// tick 6, blocked:
	// ......#.....
	// .##########.
	// o...####...o
	// o##..##..##o
	// o###....###o
	// o##########o
	// oooooooooooo
	// arrived after 85 ticks and 0 of the engine's searches
}
