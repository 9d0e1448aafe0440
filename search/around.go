package search

// Around writes the [Field.Distance] of a cell and of its eight neighbours, row by row
// from the top left, for steering of your own. It is quicker than nine calls.
func (f *Field) Around(distances *[9]int, x, y int) {
	if f.form != shortForm || x < 1 || y < 1 || x >= f.width-1 || y >= f.height-1 {
		f.aroundSlowly(distances, x, y)
		return
	}
	i := f.index(x-1, y)
	above, level, below := f.marks[i-f.pitch:][:3], f.marks[i:][:3], f.marks[i+f.pitch:][:3]
	distances[0], distances[1], distances[2] = int(above[0])-1, int(above[1])-1, int(above[2])-1
	distances[3], distances[4], distances[5] = int(level[0])-1, int(level[1])-1, int(level[2])-1
	distances[6], distances[7], distances[8] = int(below[0])-1, int(below[1])-1, int(below[2])-1
}

func (f *Field) aroundSlowly(distances *[9]int, x, y int) {
	for i := range distances {
		distances[i] = f.Distance(x+i%3-1, y+i/3-1)
	}
}
