package level

import "encoding/json"

// These types are LDtk's files.

type ldtkProject struct {
	Defs     *ldtkDefs `json:"defs"`
	GridSize int       `json:"defaultGridSize"`
	Layout   string    `json:"worldLayout"`
	Worlds   []struct {
		Name   string      `json:"identifier"`
		Layout string      `json:"worldLayout"`
		Levels []ldtkLevel `json:"levels"`
	} `json:"worlds"`
	Levels    []ldtkLevel `json:"levels"`
	ldtkLevel             // if the file is one level
}

type ldtkDefs struct {
	Layers []struct {
		UID       int     `json:"uid"`
		ParallaxX float64 `json:"parallaxFactorX"`
		ParallaxY float64 `json:"parallaxFactorY"`
		PivotX    float64 `json:"tilePivotX"`
		PivotY    float64 `json:"tilePivotY"`
		Values    []struct {
			Value int    `json:"value"`
			Name  string `json:"identifier"`
			Group int    `json:"groupUid"`
		} `json:"intGridValues"`
		Groups []struct {
			UID  int    `json:"uid"`
			Name string `json:"identifier"`
		} `json:"intGridValuesGroups"`
	} `json:"layers"`
	Entities []ldtkEntityDef `json:"entities"`
	Tilesets []ldtkTileset   `json:"tilesets"`
}

type ldtkEntityDef struct {
	UID     int      `json:"uid"`
	Tags    []string `json:"tags"`
	Fit     string   `json:"tileRenderMode"`
	Opacity *float64 `json:"tileOpacity"`
}

type ldtkTileset struct {
	UID      int    `json:"uid"`
	Name     string `json:"identifier"`
	Path     string `json:"relPath"`
	TileSize uint16 `json:"tileGridSize"`
	Tags     []struct {
		Name  string `json:"enumValueId"`
		Tiles []int  `json:"tileIds"`
	} `json:"enumTags"`
	CustomData []struct {
		Tile int    `json:"tileId"`
		Data string `json:"data"`
	} `json:"customData"`
}

type ldtkLevel struct {
	Identifier  string `json:"identifier"`
	WorldX      int    `json:"worldX"`
	WorldY      int    `json:"worldY"`
	PixelWidth  int32  `json:"pxWid"`
	PixelHeight int32  `json:"pxHei"`
	BgColor     string `json:"__bgColor"`
	BgPath      string `json:"bgRelPath"`
	BgMode      string `json:"bgPos"`
	BgPlace     *struct {
		Corner [2]float64 `json:"topLeftPx"`
		Scale  [2]float64 `json:"scale"`
		Crop   [4]float64 `json:"cropRect"`
	} `json:"__bgPos"`
	ExternalPath   string      `json:"externalRelPath"`
	Fields         []ldtkField `json:"fieldInstances"`
	LayerInstances []ldtkLayer `json:"layerInstances"`
}

type ldtkLayer struct {
	Name        string          `json:"__identifier"`
	Type        string          `json:"__type"`
	Width       int             `json:"__cWid"`
	Height      int             `json:"__cHei"`
	GridSize    uint16          `json:"__gridSize"`
	Opacity     *float64        `json:"__opacity"`
	OffsetX     float64         `json:"__pxTotalOffsetX"`
	OffsetY     float64         `json:"__pxTotalOffsetY"`
	TilesetUID  int             `json:"__tilesetDefUid"`
	TilesetPath string          `json:"__tilesetRelPath"`
	DefUID      int             `json:"layerDefUid"`
	Visible     *bool           `json:"visible"`
	Values      json.RawMessage `json:"intGridCsv"`
	OldValues   []struct {
		Index int    `json:"coordId"`
		Value uint32 `json:"v"` // one lower
	} `json:"intGrid"`
	AutoTiles []ldtkTile   `json:"autoLayerTiles"`
	GridTiles []ldtkTile   `json:"gridTiles"`
	Entities  []ldtkEntity `json:"entityInstances"`
}

type ldtkTile struct {
	Position [2]int32 `json:"px"`
	Source   [2]int32 `json:"src"`
	ID       int32    `json:"t"`
	Flip     uint8    `json:"f"`
	Opacity  *float32 `json:"a"`
}

type ldtkEntity struct {
	Class    string      `json:"__identifier"`
	DefUID   int         `json:"defUid"`
	IID      string      `json:"iid"`
	Cell     *[2]int32   `json:"__grid"`
	Pivot    [2]float64  `json:"__pivot"`
	Tags     []string    `json:"__tags"`
	Position [2]int32    `json:"px"`
	Width    int32       `json:"width"`
	Height   int32       `json:"height"`
	Fields   []ldtkField `json:"fieldInstances"`
	Tile     *struct {
		Tileset    int `json:"tilesetUid"`
		X, Y, W, H uint16
	} `json:"__tile"`
}

type ldtkField struct {
	Name  string          `json:"__identifier"`
	Value json.RawMessage `json:"__value"`
}
