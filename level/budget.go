package level

import "fmt"

// budget is the memory, in bytes, that reading may still take. Everything that a
// small file could multiply is paid for before it is made.
type budget int

const (
	memoryLimit = 512 << 20

	// These allow for the garbage of growing slices and maps.
	fileCost     = 16 << 10
	textCost     = 4 // a byte of a file
	cellCost     = 4
	pointCost    = 64
	stampCost    = 160     // one of LDtk's tiles
	propertyCost = 320     // also a key or an element in JSON that has no fixed form
	itemCost     = 1 << 10 // an object, a tile, or anything else
	layerCost    = 4 << 10 // also a tileset or a level

	maxNesting = 200
)

var (
	errTooLarge = fmt.Errorf("too large: reading it would take more than %d MiB", memoryLimit>>20)
	errTooDeep  = fmt.Errorf("it is nested more than %d deep", maxNesting)
)

func (b *budget) spend(count, cost int) error {
	if count > int(*b)/cost {
		return errTooLarge
	}
	*b -= budget(count * cost)
	return nil
}
