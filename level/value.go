package level

import (
	"image/color"
	"math"
	"strconv"
	"strings"
)

// Properties are Tiled's custom properties or LDtk's fields, by name. A missing
// one gives the zero Value, so o.Properties["health"].Int() is always safe.
type Properties map[string]Value

// Value is one property. Its methods convert, and give zero where they cannot.
type Value struct {
	// Text is a string, enum, number, bool, colour or file name, as the file spells it.
	Text string
	// Point is the middle of the cell that an LDtk point names.
	Point Point
	// Items are those of a list or an array.
	Items []Value
	// Members are those of a class.
	Members Properties

	target **Object // filled in once every object has been read
}

// Float returns the value as a number.
func (v Value) Float() float64 {
	n, _ := v.number()
	return n
}

func (v Value) number() (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, false
	}
	return n, true
}

// Int returns the value as a whole number, rounded towards zero and kept within 32 bits.
func (v Value) Int() int { return int(min(max(v.Float(), math.MinInt32), math.MaxInt32)) }

// Bool reports whether the value is "true" or "yes", in any case, or a number other than 0.
func (v Value) Bool() bool {
	word := strings.TrimSpace(v.Text)
	return strings.EqualFold(word, "true") || strings.EqualFold(word, "yes") || v.Float() != 0
}

// Color returns the value as a colour: #RRGGBB or #AARRGGBB.
func (v Value) Color() color.NRGBA { return parseColor(v.Text) }

// Object returns the object that the value refers to, or nil. In LDtk it may be in another level.
func (v Value) Object() *Object {
	if v.target == nil {
		return nil
	}
	return *v.target
}

// find returns the property with a name, or else one whose name differs only in case.
func (p Properties) find(name string) (value Value, found bool) {
	if value, found = p[name]; found {
		return value, true
	}
	best := "" // the first in sorted order, as a map has none of its own
	for key, v := range p {
		if strings.EqualFold(key, name) && (!found || key < best) {
			best, value, found = key, v, true
		}
	}
	return value, found
}

// merged lays some properties over others, and the members of classes likewise.
func merged(under, over Properties) Properties {
	if len(under) == 0 {
		return over
	}
	all := make(Properties, len(under)+len(over))
	for name, value := range under {
		all[name] = value
	}
	for name, value := range over {
		if value.Members != nil {
			value.Members = merged(under[name].Members, value.Members)
		}
		all[name] = value
	}
	return all
}

func parseColor(text string) color.NRGBA {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return color.NRGBA{}
	}
	return color.NRGBA{A: uint8(n >> 24), R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n)}
}

// slot returns where the object with an id is kept, whether or not it has been read yet.
func (r *reader) slot(id string) **Object {
	if r.objects[id] == nil {
		r.objects[id] = new(*Object)
	}
	return r.objects[id]
}

// register makes an object the target of references to its id, unless an earlier one has that id.
func (r *reader) register(o *Object) {
	if slot := r.slot(o.ID); *slot == nil && o.ID != "" {
		*slot = o
	}
}
