package level

import "fmt"

// budget is the memory, in bytes, that reading may still take. Everything that a
// small file could multiply is paid for before it is made.
type budget int

const (
	memoryLimit = 512 << 20

	fileCost     = 16 << 10
	textCost     = 2  // a byte of a file
	looseCost    = 16 // a byte of JSON that has no fixed form, such as a property's value
	cellCost     = 4
	pointCost    = 16
	propertyCost = 192
	stampCost    = 96
	itemCost     = 512 // anything else: a layer, an object, a tile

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
