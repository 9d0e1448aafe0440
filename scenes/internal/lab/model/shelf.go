package model

import (
	"io/fs"
	"maps"
	"slices"
)

// Shelf is where maps are kept between runs. Every window or tab shares it.
type Shelf interface {
	Keys() ([]string, error)
	Read(key string) ([]byte, error)
	// Write stores all of the data or none.
	Write(key string, data []byte) error
	Remove(key string) error
	// Bookmark returns the key that this tab set before it was reloaded, or "".
	Bookmark() string
	SetBookmark(key string) error
}

// MemoryShelf is a Shelf that lasts as long as the program. Its zero value is empty.
type MemoryShelf struct {
	items    map[string][]byte
	bookmark string
}

// Keys lists the items.
func (s *MemoryShelf) Keys() ([]string, error) { return slices.Collect(maps.Keys(s.items)), nil }

// Read returns an item.
func (s *MemoryShelf) Read(key string) ([]byte, error) {
	data, ok := s.items[key]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return data, nil
}

// Write stores an item.
func (s *MemoryShelf) Write(key string, data []byte) error {
	if s.items == nil {
		s.items = map[string][]byte{}
	}
	s.items[key] = data
	return nil
}

// Remove forgets an item.
func (s *MemoryShelf) Remove(key string) error {
	delete(s.items, key)
	return nil
}

// Bookmark returns the key that was last set.
func (s *MemoryShelf) Bookmark() string { return s.bookmark }

// SetBookmark notes a key.
func (s *MemoryShelf) SetBookmark(key string) error {
	s.bookmark = key
	return nil
}
