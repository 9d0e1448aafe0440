package ecs

import (
	"slices"

	"github.com/yohamta/donburi"
)

// Part is a component with its value, which waits in a buffer so that it need not be boxed.
type Part struct {
	buffer     buffer
	index      int
	generation uint64
}

// Usable reports whether a Part still has its value.
func Usable(p Part) bool { return p.buffer != nil && p.buffer.holds(p.generation) }

func (p Part) write(entry *donburi.Entry) { p.buffer.write(entry, p.index) }

// bufferSize is how many lasting Parts share an allocation.
const bufferSize = 64

// BriefPart returns a Part that is usable until the next [Queue.Recycle]. Once warm, it
// allocates nothing.
func BriefPart[T any](q *Queue, c *donburi.ComponentType[T], value T) Part {
	return bufferOf(&q.brief, c).add(value)
}

// LastingPart returns a Part that stays usable. Its buffer is never reused: a full one is
// left to the garbage collector.
func LastingPart[T any](q *Queue, c *donburi.ComponentType[T], value T) Part {
	b := bufferOf(&q.lasting, c)
	if len(b.values) == bufferSize-1 {
		q.lasting[c.Id()] = nil
	}
	return b.add(value)
}

// Recycle takes back the values of all brief Parts. No change may be waiting.
func (q *Queue) Recycle() {
	for _, b := range q.brief {
		if b != nil {
			b.recycle()
		}
	}
}

// buffer holds waiting values of one component type.
type buffer interface {
	component() donburi.IComponentType
	holds(generation uint64) bool
	write(entry *donburi.Entry, index int)
	recycle()
}

type typedBuffer[T any] struct {
	c          *donburi.ComponentType[T]
	values     []T
	generation uint64
}

// bufferOf returns a component's buffer from a list by component id, after making it if need be.
func bufferOf[T any](buffers *[]buffer, c *donburi.ComponentType[T]) *typedBuffer[T] {
	*buffers = extend(*buffers, int(c.Id())+1)
	b, ok := (*buffers)[c.Id()].(*typedBuffer[T])
	if !ok {
		b = &typedBuffer[T]{c: c, values: make([]T, 0, bufferSize)}
		(*buffers)[c.Id()] = b
	}
	return b
}

func (b *typedBuffer[T]) add(value T) Part {
	b.values = append(b.values, value)
	return Part{b, len(b.values) - 1, b.generation}
}

func (b *typedBuffer[T]) component() donburi.IComponentType     { return b.c }
func (b *typedBuffer[T]) holds(generation uint64) bool          { return b.generation == generation }
func (b *typedBuffer[T]) write(entry *donburi.Entry, index int) { b.c.SetValue(entry, b.values[index]) }

func (b *typedBuffer[T]) recycle() {
	b.values = slices.Delete(b.values, 0, len(b.values))
	b.generation++
}
