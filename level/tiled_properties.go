package level

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// tiledProperties is the custom properties of anything in Tiled.
type tiledProperties struct {
	XMLProperties  []xmlProperty   `xml:"properties>property" json:"-"`
	JSONProperties json.RawMessage `xml:"-" json:"properties"`
}

type xmlProperty struct {
	Name    string        `xml:"name,attr"`
	Type    string        `xml:"type,attr"`
	Class   string        `xml:"propertytype,attr"`
	Value   *string       `xml:"value,attr"`
	Lines   string        `xml:",chardata"`
	Items   []xmlProperty `xml:"item"`
	Members []xmlProperty `xml:"properties>property"`
}

func (r *reader) properties(source *tiledProperties) (Properties, error) {
	if source.JSONProperties == nil {
		return r.xmlProperties(source.XMLProperties), r.classes.err
	}
	var loose any
	if err := r.decodeLoose(source.JSONProperties, &loose); err != nil {
		return nil, err
	}
	list, isList := loose.([]any)
	if !isList { // before Tiled 1.2 they were an object
		return r.jsonValue("class", loose).Members, nil
	}
	all := Properties{}
	for _, item := range list {
		property, _ := item.(map[string]any)
		all[textOf(property["name"])] = r.filledIn(textOf(property["propertytype"]), r.jsonValue(textOf(property["type"]), property["value"]))
	}
	return all, r.classes.err
}

func (r *reader) xmlProperties(sources []xmlProperty) Properties {
	if len(sources) == 0 {
		return nil
	}
	all := make(Properties, len(sources))
	for _, source := range sources {
		all[source.Name] = r.xmlValue(source)
	}
	return all
}

func (r *reader) xmlValue(source xmlProperty) (v Value) {
	switch source.Type {
	case "class":
		if v.Members = r.xmlProperties(source.Members); v.Members == nil {
			v.Members = Properties{}
		}
	case "list":
		for _, item := range source.Items {
			v.Items = append(v.Items, r.xmlValue(item))
		}
	default:
		v = r.scalar(source.Type, or(source.Value, source.Lines))
	}
	return r.filledIn(source.Class, v)
}

// jsonValue converts a value of a type. JSON gives no types for the members of a class.
func (r *reader) jsonValue(kind string, loose any) (v Value) {
	switch loose := loose.(type) {
	case map[string]any:
		v.Members = make(Properties, len(loose))
		for name, member := range loose {
			v.Members[name] = r.jsonValue(untyped, member)
		}
	case []any:
		for _, item := range loose {
			if typed, ok := item.(map[string]any); ok && typed["value"] != nil {
				v.Items = append(v.Items, r.filledIn(textOf(typed["propertytype"]), r.jsonValue(cmp.Or(textOf(typed["type"]), "string"), typed["value"])))
			} else {
				v.Items = append(v.Items, r.jsonValue(untyped, item))
			}
		}
	case json.Number:
		v = r.scalar(cmp.Or(kind, "object"), loose.String()) // if it has no type, it may well be an id
	default:
		v = r.scalar(kind, textOf(loose))
	}
	return v
}

const untyped = ""

func (r *reader) scalar(kind, text string) Value {
	if kind == "object" && text != "0" {
		return Value{Text: text, target: r.slot(text)}
	}
	return Value{Text: text}
}

// textOf spells a JSON string, number or bool.
func textOf(loose any) string {
	switch loose.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(loose)
	default:
		return ""
	}
}
