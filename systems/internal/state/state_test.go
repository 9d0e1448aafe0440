package state

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unsafe"
)

func TestAFieldThatIsNeitherDataNorTaggedIsNamed(t *testing.T) {
	type part struct {
		Clock *int `state:"given"`
		Rows  []struct{ Next *int }
	}
	type mistyped struct {
		Rows []int `state:"scrach"`
	}
	for typ, want := range map[reflect.Type]string{
		reflect.TypeFor[part]():        "*int at part.Rows[].Next",
		reflect.TypeFor[mistyped]():    `"scrach" does not suit mistyped.Rows`,
		reflect.TypeFor[map[int]int](): "map[int]int",
		reflect.TypeFor[[2]float32]():  "float32",
	} {
		if _, err := For(typ, Part); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v: got %v, want %s", typ, err, want)
		}
	}
}

func TestTheShapeChangesWithTheStateAlone(t *testing.T) {
	shapes := map[string]bool{}
	for _, p := range []*Plan{
		Of[struct{ A []int32 }](), Of[struct{ B []int32 }](), Of[struct{ A []int16 }](),
		Of[struct{ A [2]int32 }](), Of[struct{ A [3]int32 }](), Of[struct{ A, B []int32 }](),
	} {
		shapes[p.Shape()] = true
	}
	withScratch := Of[struct {
		A     []int32
		Spare []int `state:"scratch"`
	}]()
	if len(shapes) != 6 || !shapes[withScratch.Shape()] {
		t.Errorf("the shapes are %v, and with scratch %s", shapes, withScratch.Shape())
	}
}

func TestValuesThatDifferHaveDifferentDigestsAndSurviveCBOR(t *testing.T) {
	type value struct {
		a, b  []int8
		on    bool
		name  string
		n     uint16
		stock map[string][]int
	}
	p, _ := For(reflect.TypeFor[value](), Exact)
	seen := map[string]value{}
	for _, v := range []value{
		{}, {a: []int8{0}}, {b: []int8{0}}, {a: []int8{-1}, b: []int8{}}, {on: true}, {name: "a"}, {name: "\xff"}, {n: 256},
		{stock: map[string][]int{"a": {1}, "b": {2}}}, {stock: map[string][]int{"a": {2}, "b": {1}}},
	} {
		var d Digest
		d.Add(p, unsafe.Pointer(&v))
		if other, ok := seen[string(d.Bytes)]; ok {
			t.Errorf("%+v and %+v have one digest", v, other)
		}
		seen[string(d.Bytes)] = v

		var copied, decoded value
		p.Copy(unsafe.Pointer(&copied), unsafe.Pointer(&v))
		data, err := p.Marshal(unsafe.Pointer(&copied))
		if err == nil {
			err = (&Decoder{Allowance: 1 << 10}).Unmarshal(p, data, unsafe.Pointer(&decoded))
		}
		if err != nil || !reflect.DeepEqual(decoded, v) {
			t.Errorf("%+v came back as %+v: %v", v, decoded, err)
		}
	}
}
