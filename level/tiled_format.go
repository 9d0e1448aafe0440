package level

import (
	"encoding/json"
	"encoding/xml"
	"strconv"
)

// These types are Tiled's files, in XML and in JSON at once. A pointer tells absent from zero.

type tiledMap struct {
	Type         string         `xml:"-" json:"type"`
	Class        string         `xml:"class,attr" json:"class"`
	Orientation  string         `xml:"orientation,attr" json:"orientation"`
	RenderOrder  string         `xml:"renderorder,attr" json:"renderorder"`
	Width        int            `xml:"width,attr" json:"width"`
	Height       int            `xml:"height,attr" json:"height"`
	TileWidth    int            `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight   int            `xml:"tileheight,attr" json:"tileheight"`
	HexSide      int            `xml:"hexsidelength,attr" json:"hexsidelength"`
	StaggerAxis  string         `xml:"staggeraxis,attr" json:"staggeraxis"`
	StaggerIndex string         `xml:"staggerindex,attr" json:"staggerindex"`
	Infinite     bool           `xml:"infinite,attr" json:"infinite"`
	Background   string         `xml:"backgroundcolor,attr" json:"backgroundcolor"`
	Tilesets     []tiledTileset `xml:"tileset" json:"tilesets"`
	Layers       tiledLayers    `xml:",any" json:"layers"` // one list keeps the order of all kinds
	tiledProperties
}

type tiledLayer struct {
	XMLName   xml.Name      `json:"-"`
	Type      string        `xml:"-" json:"type"`
	Name      string        `xml:"name,attr" json:"name"`
	Class     string        `xml:"class,attr" json:"class"`
	Width     int           `xml:"width,attr" json:"width"`
	Height    int           `xml:"height,attr" json:"height"`
	Visible   *bool         `xml:"visible,attr" json:"visible"`
	Opacity   *float64      `xml:"opacity,attr" json:"opacity"`
	Tint      string        `xml:"tintcolor,attr" json:"tintcolor"`
	OffsetX   float64       `xml:"offsetx,attr" json:"offsetx"`
	OffsetY   float64       `xml:"offsety,attr" json:"offsety"`
	ParallaxX *float64      `xml:"parallaxx,attr" json:"parallaxx"`
	ParallaxY *float64      `xml:"parallaxy,attr" json:"parallaxy"`
	X         float64       `xml:"x,attr" json:"x"` // old files place an image with these
	Y         float64       `xml:"y,attr" json:"y"`
	RepeatX   bool          `xml:"repeatx,attr" json:"repeatx"`
	RepeatY   bool          `xml:"repeaty,attr" json:"repeaty"`
	Mode      string        `xml:"mode,attr" json:"mode"`
	DrawOrder string        `xml:"draworder,attr" json:"draworder"`
	Objects   []tiledObject `xml:"object" json:"objects"`
	Layers    tiledLayers   `xml:",any" json:"layers"`
	XMLData   *xmlData      `xml:"data" json:"-"`
	tiledData `xml:"-"`
	tiledPicture
	tiledProperties
}

// tiledLayers takes every element that has no other place, and keeps those that are layers.
type tiledLayers []tiledLayer

func (l *tiledLayers) UnmarshalXML(d *xml.Decoder, element xml.StartElement) error {
	if tiledKinds[element.Name.Local] == "" {
		return d.Skip()
	}
	*l = append(*l, tiledLayer{})
	return d.DecodeElement(&(*l)[len(*l)-1], &element)
}

// tiledData is the cells of a layer or of one of its chunks.
type tiledData struct {
	Encoding    string          `json:"encoding"`
	Compression string          `json:"compression"`
	Text        json.RawMessage `json:"data"`
	Chunks      []tiledChunk    `json:"chunks"`
	gids        []uint32        // from an element for each cell
}

type tiledChunk struct {
	X      int32 `json:"x"`
	Y      int32 `json:"y"`
	Width  int   `json:"width"`
	Height int   `json:"height"`
	tiledData
}

// xmlData has a type of its own, as a layer that embeds tiledData would inherit the method.
type xmlData struct{ tiledData }

func (x *xmlData) UnmarshalXML(d *xml.Decoder, element xml.StartElement) error {
	x.Encoding, x.Compression = attribute(element, "encoding"), attribute(element, "compression")
	return x.readXML(d)
}

// readXML reads the content of a <data> or a <chunk>. Reflection would be slow for a million <tile>s.
func (t *tiledData) readXML(d *xml.Decoder) error {
	for {
		token, err := d.Token()
		switch token := token.(type) {
		case xml.CharData:
			if t.gids == nil {
				t.Text = append(t.Text, token...)
			}
		case xml.EndElement:
			return nil
		case xml.StartElement:
			err = t.readChild(d, token)
		}
		if err != nil {
			return err
		}
	}
}

func (t *tiledData) readChild(d *xml.Decoder, element xml.StartElement) (err error) {
	number := func(name string) (n int64) {
		if text := attribute(element, name); text != "" && err == nil {
			n, err = strconv.ParseInt(text, 10, 33)
		}
		return n
	}
	switch element.Name.Local {
	case "tile":
		t.gids = append(t.gids, uint32(number("gid")))
	case "chunk":
		chunk := tiledChunk{X: int32(number("x")), Y: int32(number("y")), Width: int(number("width")), Height: int(number("height"))}
		if err == nil {
			err = chunk.readXML(d)
		}
		t.Chunks = append(t.Chunks, chunk)
		return err
	}
	if err != nil {
		return err
	}
	return d.Skip()
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

type tiledTileset struct {
	XMLName    xml.Name `json:"-"`
	Type       string   `xml:"-" json:"type"`
	FirstGID   uint32   `xml:"firstgid,attr" json:"firstgid"`
	Source     string   `xml:"source,attr" json:"source"`
	Name       string   `xml:"name,attr" json:"name"`
	Class      string   `xml:"class,attr" json:"class"`
	TileWidth  uint16   `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight uint16   `xml:"tileheight,attr" json:"tileheight"`
	Margin     uint16   `xml:"margin,attr" json:"margin"`
	Spacing    uint16   `xml:"spacing,attr" json:"spacing"`
	Columns    int      `xml:"columns,attr" json:"columns"`
	Alignment  string   `xml:"objectalignment,attr" json:"objectalignment"`
	RenderSize string   `xml:"tilerendersize,attr" json:"tilerendersize"`
	FillMode   string   `xml:"fillmode,attr" json:"fillmode"`
	Offset     struct {
		X float64 `xml:"x,attr" json:"x"`
		Y float64 `xml:"y,attr" json:"y"`
	} `xml:"tileoffset" json:"tileoffset"`
	Tiles    []tiledTile    `xml:"tile" json:"-"`
	WangSets []tiledWangSet `xml:"wangsets>wangset" json:"wangsets"`
	Terrains []tiledTerrain `xml:"terraintypes>terrain" json:"terrains"` // before Tiled 1.5
	// Before Tiled 1.2 both of these were objects, keyed by id.
	JSONTiles         json.RawMessage `xml:"-" json:"tiles"`
	OldTileProperties json.RawMessage `xml:"-" json:"tileproperties"`
	tiledProperties
	tiledPicture
}

type tiledTile struct {
	ID     int    `xml:"id,attr" json:"id"`
	Type   string `xml:"type,attr" json:"type"`
	Class  string `xml:"class,attr" json:"class"`
	X      uint16 `xml:"x,attr" json:"x"`
	Y      uint16 `xml:"y,attr" json:"y"`
	Width  uint16 `xml:"width,attr" json:"width"`
	Height uint16 `xml:"height,attr" json:"height"`
	Shapes struct {
		OffsetX float64       `xml:"offsetx,attr" json:"offsetx"`
		OffsetY float64       `xml:"offsety,attr" json:"offsety"`
		Objects []tiledObject `xml:"object" json:"objects"`
		tiledProperties
	} `xml:"objectgroup" json:"objectgroup"`
	TerrainText string  `xml:"terrain,attr" json:"-"`
	Terrain     [4]*int `xml:"-" json:"terrain"`
	Frames      []struct {
		ID           int    `xml:"tileid,attr" json:"tileid"`
		Milliseconds uint32 `xml:"duration,attr" json:"duration"`
	} `xml:"animation>frame" json:"animation"`
	tiledPicture
	tiledProperties
}

type tiledTerrain struct {
	Name  string `xml:"name,attr" json:"name"`
	Class string `xml:"class,attr" json:"class"`
	tiledProperties
}

type tiledWangSet struct {
	Class  string         `xml:"class,attr" json:"class"`
	Type   string         `xml:"type,attr" json:"type"`
	Colors []tiledTerrain `xml:"wangcolor" json:"colors"`
	tiledProperties
	Tiles []struct {
		ID     int    `xml:"tileid,attr" json:"tileid"`
		Text   string `xml:"wangid,attr" json:"-"`
		Colors []int  `xml:"-" json:"wangid"`
	} `xml:"wangtile" json:"wangtiles"`
}

// tiledPicture is an element in XML, and four keys of its owner in JSON.
type tiledPicture struct {
	XMLImage    *tiledImage `xml:"image" json:"-"`
	Image       string      `xml:"-" json:"image"`
	ImageWidth  uint16      `xml:"-" json:"imagewidth"`
	ImageHeight uint16      `xml:"-" json:"imageheight"`
	ColorKey    string      `xml:"-" json:"transparentcolor"`
}

type tiledImage struct {
	Source   string    `xml:"source,attr"`
	Width    uint16    `xml:"width,attr"`
	Height   uint16    `xml:"height,attr"`
	ColorKey string    `xml:"trans,attr"`
	Embedded tiledMark `xml:"data"`
}

func (p *tiledPicture) image() tiledImage {
	return or(p.XMLImage, tiledImage{p.Image, p.ImageWidth, p.ImageHeight, p.ColorKey, false})
}

type tiledTemplate struct {
	Tileset *tiledTileset `xml:"tileset" json:"tileset"`
	Object  *tiledObject  `xml:"object" json:"object"`
}

type tiledObject struct {
	ID       int          `xml:"id,attr" json:"id"`
	Template string       `xml:"template,attr" json:"template"`
	Name     *string      `xml:"name,attr" json:"name"`
	Type     string       `xml:"type,attr" json:"type"`
	Class    string       `xml:"class,attr" json:"class"`
	X        float64      `xml:"x,attr" json:"x"`
	Y        float64      `xml:"y,attr" json:"y"`
	Width    *float64     `xml:"width,attr" json:"width"`
	Height   *float64     `xml:"height,attr" json:"height"`
	Rotation *float64     `xml:"rotation,attr" json:"rotation"`
	Opacity  *float64     `xml:"opacity,attr" json:"opacity"`
	GID      uint32       `xml:"gid,attr" json:"gid"`
	Visible  *bool        `xml:"visible,attr" json:"visible"`
	Ellipse  tiledMark    `xml:"ellipse" json:"ellipse"`
	Capsule  tiledMark    `xml:"capsule" json:"capsule"`
	Point    tiledMark    `xml:"point" json:"point"`
	Polygon  *tiledPoints `xml:"polygon" json:"polygon"`
	Polyline *tiledPoints `xml:"polyline" json:"polyline"`
	Text     *struct {
		Text string `xml:",chardata" json:"text"`
	} `xml:"text" json:"text"`
	tiledProperties
}

// tiledMark is an empty element in XML, and a bool in JSON.
type tiledMark bool

func (m *tiledMark) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

type tiledPoints struct {
	Text   string `xml:"points,attr"`
	points []Point
}

func (p *tiledPoints) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &p.points) }

func or[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}
