package level

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

func decodeXML(content []byte, into any, b *budget) error {
	// The decoder gathers all of an element's attributes before anything can count them.
	for element := range bytes.SplitSeq(content, []byte("<")) {
		if bytes.Count(element, []byte("=")) > int(*b)/itemCost {
			return errTooLarge
		}
	}
	tokens := &meteredXML{Decoder: xml.NewDecoder(bytes.NewReader(content)), budget: b}
	tokens.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is UTF-8 by now
	err := xml.NewTokenDecoder(struct{ xml.TokenReader }{tokens}).Decode(into)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New("bad XML: " + printable(syntax.Msg))
		if strings.Contains(syntax.Msg, "EOF") {
			err = errCutOff
		}
	} else if number, ok := errors.AsType[*strconv.NumError](err); ok {
		err = fmt.Errorf("%.40q is not a value that its attribute can have", number.Num)
	} else if errors.Is(err, io.EOF) {
		err = errCutOff
	}
	if err != nil {
		line, _ := tokens.InputPos()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return nil
}

var (
	errCutOff    = errors.New("the file is cut off")
	errWrongType = errors.New("a value of the wrong type")
)

// meteredXML pays for each element before the decoder makes a struct of it.
type meteredXML struct {
	*xml.Decoder
	budget *budget
	open   []string
}

func (m *meteredXML) Token() (xml.Token, error) {
	token, err := m.RawToken()
	switch element := token.(type) {
	case xml.StartElement:
		cost := itemCost
		if depth := len(m.open); depth == maxNesting {
			return nil, errTooDeep
		} else if depth > 0 && element.Name.Local == "tile" && (m.open[depth-1] == "data" || m.open[depth-1] == "chunk") {
			cost = 4 * cellCost
		} else if tiledKinds[element.Name.Local] != "" || element.Name.Local == "tileset" {
			cost = layerCost
		}
		m.open = append(m.open, element.Name.Local)
		if err := m.budget.spend(1, cost); err != nil {
			return nil, err
		}
	case xml.EndElement:
		m.open = m.open[:max(len(m.open)-1, 0)]
	}
	return token, err
}

func decodeJSON(content []byte, into any, b *budget) error {
	if err := meterJSON(content, b); err != nil {
		return err
	}
	err := json.Unmarshal(content, into)
	line := func(offset int64) int { return 1 + bytes.Count(content[:min(int(offset), len(content))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(syntax.Error(), "unexpected end") {
			return fmt.Errorf("line %d: %w", line(syntax.Offset), errCutOff)
		}
		return fmt.Errorf("line %d: bad JSON: %w", line(syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %w", line(mismatch.Offset), plainly(err))
	}
	return err
}

// plainly words a JSON value of the wrong type without Go's names for things.
func plainly(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:]
		return fmt.Errorf("%w: %.40q cannot be this %.40s", errWrongType, key, mismatch.Value)
	}
	return err
}

// decodeLoose decodes a part of a JSON file whose size in memory its arrays do not tell.
func (b *budget) decodeLoose(raw json.RawMessage, into any) error {
	if len(raw) == 0 {
		return nil
	}
	count := func(mark string) int { return bytes.Count(raw, []byte(mark)) }
	if err := b.spend(count(",")+count("[")+2*count("{"), propertyCost); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	return plainly(decoder.Decode(into))
}

// meterJSON pays for the elements of every array, since two bytes of text can become a large struct.
func meterJSON(content []byte, b *budget) error {
	var (
		costs [maxNesting + 1]int // of an element of each open array; 0 for an object
		depth int
		key   []byte // the last string
		total int
	)
	for i := 0; i < len(content) && total <= int(*b); i++ {
		switch c := content[i]; c {
		case '"':
			end := endOfString(content, i+1)
			key, i = content[i+1:end], end
		case '[', '{':
			if depth++; depth > maxNesting {
				return errTooDeep
			}
			costs[depth] = 0
			if c == '[' && i+1 < len(content) && content[i+1] != ']' {
				costs[depth] = elementCost(key)
			}
			key = nil
			total += costs[depth]
		case ']', '}':
			depth = max(depth-1, 0)
		case ',':
			total += costs[depth]
		}
	}
	return b.spend(total, 1)
}

func elementCost(key []byte) int {
	switch string(key) {
	case "data", "intGridCsv", "properties", "__value": // kept as text for now
		return 0
	case "px", "src", "__grid", "__pivot", "d", "pattern", "realEditorValues", "params": // of fixed length, or ignored
		return 0
	case "polygon", "polyline", "wangid", "terrain", "values", "useAs":
		return pointCost
	case "gridTiles", "autoLayerTiles", "intGrid", "fieldInstances", "__tags":
		return stampCost
	case "objects", "entityInstances", "tiles", "tileIds", "wangtiles", "chunks":
		return itemCost
	default:
		return layerCost
	}
}

// endOfString returns the index of the quote that ends a string, or the content's length.
func endOfString(content []byte, i int) int {
	for {
		n := bytes.IndexByte(content[i:], '"')
		if n < 0 {
			return len(content)
		}
		text := content[i : i+n]
		if backslashes := len(text) - len(bytes.TrimRight(text, `\`)); backslashes%2 == 0 {
			return i + n
		}
		i += n + 1
	}
}
