package systems

import (
	"reflect"
	"slices"
	"unsafe"
)

// Emit publishes an event. Any type will do; each has a buffer of its own.
func Emit[T any](e *Engine, event T) {
	queue := queueOf[T](&e.events)
	queue.items = append(queue.items, event)
	queue.turns = append(queue.turns, e.schedule.turn)
}

// Events returns events of one type, oldest first. Reading uses nothing up.
//
// A system gets those emitted since its previous run began, so it sees each exactly
// once: in the same tick if it runs after the emitter, otherwise in the next. Between
// ticks, as in a renderer, the result is the latest tick's events and any since.
// The slice is good until the next tick starts.
func Events[T any](e *Engine) []T {
	queue, s := queueOf[T](&e.events), &e.schedule
	from, to := s.firstTurnOfTick, s.turn+1
	if s.running != nil {
		from, to = s.running.lastTurn, s.turn
	}
	first, _ := slices.BinarySearch(queue.turns, from)
	end, _ := slices.BinarySearch(queue.turns, to)
	return queue.items[first:end:end]
}

// eventBuffer is an eventQueue of any type.
type eventBuffer interface {
	eventType() reflect.Type
	dropBefore(turn uint64)
	// since returns the turns of the events from one on, and fromEnd the address of the nth last event.
	since(turn uint64) []uint64
	fromEnd(n int) unsafe.Pointer
	// push adds a zero event, and returns its address.
	push(turn uint64) unsafe.Pointer
}

type events struct {
	byType   map[reflect.Type]eventBuffer
	buffers  []eventBuffer
	capacity int
}

func (v *events) init(capacity int) {
	v.byType, v.capacity = map[reflect.Type]eventBuffer{}, capacity
}

func (v *events) dropBefore(turn uint64) {
	for _, buffer := range v.buffers {
		buffer.dropBefore(turn)
	}
}

// eventQueue holds events beside the turn that each was emitted in.
type eventQueue[T any] struct {
	items []T
	turns []uint64
}

func queueOf[T any](v *events) *eventQueue[T] {
	key := reflect.TypeFor[T]()
	queue, ok := v.byType[key].(*eventQueue[T])
	if !ok {
		queue = &eventQueue[T]{make([]T, 0, v.capacity), make([]uint64, 0, v.capacity)}
		v.byType[key] = queue
		v.buffers = append(v.buffers, queue)
	}
	return queue
}

func (q *eventQueue[T]) dropBefore(turn uint64) {
	old, _ := slices.BinarySearch(q.turns, turn)
	q.items, q.turns = slices.Delete(q.items, 0, old), slices.Delete(q.turns, 0, old)
}

func (q *eventQueue[T]) eventType() reflect.Type { return reflect.TypeFor[T]() }

func (q *eventQueue[T]) since(turn uint64) []uint64 {
	first, _ := slices.BinarySearch(q.turns, turn)
	return q.turns[first:]
}

func (q *eventQueue[T]) fromEnd(n int) unsafe.Pointer {
	return unsafe.Pointer(&q.items[len(q.items)-n])
}

func (q *eventQueue[T]) push(turn uint64) unsafe.Pointer {
	var zero T
	q.items, q.turns = append(q.items, zero), append(q.turns, turn)
	return q.fromEnd(1)
}
