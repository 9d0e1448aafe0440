package state

import (
	"reflect"
	"unsafe"

	"github.com/hud-asteroids/engine/search"
)

// A search.Field was made on a grid that may be gone, so it cannot be filled again and must be
// copied. Its list of the marks to clear stays behind: that one's capacity has a meaning.

var (
	fieldType     = reflect.TypeFor[search.Field]()
	toClear, _    = fieldType.FieldByName("written")
	fieldMarks, _ = fieldType.FieldByName("marks")
)

func tagOf(owner reflect.Type, f reflect.StructField) string {
	if owner == fieldType && (f.Name == toClear.Name || f.Name == "writtenSide") {
		return "derived"
	}
	return f.Tag.Get("state")
}

// clearAllNextTime fills a field's list of marks to clear, which then stands for all of them.
func clearAllNextTime(field unsafe.Pointer) {
	list := (*[]int32)(unsafe.Add(field, toClear.Offset))
	if room := (*header)(unsafe.Add(field, fieldMarks.Offset)).len / 32; cap(*list) < room {
		*list = make([]int32, room)
	}
	*list = (*list)[:cap(*list)]
}

// addField adds what a field says of each cell. How it stores that depends on its history.
func (d *Digest) addField(f *search.Field) {
	if (*header)(unsafe.Add(unsafe.Pointer(f), fieldMarks.Offset)).len == 0 {
		return
	}
	for i := range d.Width * d.Height {
		if cost, reached := f.Cost(i%d.Width, i/d.Width); reached {
			d.AddInt(int64(i))
			d.AddInt(int64(cost))
		}
	}
}
