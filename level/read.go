package level

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Load reads a Tiled map or world or an LDtk project or level, and the project, tilesets,
// templates and levels that belong with it. Images are read later, and only to be drawn.
//
// Text may be UTF-8, or UTF-16 with a byte-order mark. A path in a file may climb with "..", use backslashes, or
// have the wrong case. It may name any file, so read a stranger's level with [Read] and [os.OpenRoot].
func Load(path string) (*File, error) { return Read(disk{}, filepath.ToSlash(path)) }

// Read is [Load] for a file system, such as an [embed.FS], which must hold all of those files.
func Read(fsys fs.FS, name string) (*File, error) {
	r := &reader{
		folder: folder{fsys}, budget: memoryLimit, objects: map[string]**Object{}, sheets: map[[2]string]*sheet{},
		tilesets: map[string]*tileset{}, templates: map[string]*template{}, reading: []string{name},
	}
	levels, err := r.levels(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for _, l := range levels {
		l.Unread = slices.Clip(r.unread)
	}
	return &File{levels, name}, nil
}

var errNotALevel = errors.New("not a Tiled map or an LDtk project")

// reader is the state of one call of [Read].
type reader struct {
	folder
	budget
	reading   []string // each file was referred to by the one before
	objects   map[string]**Object
	sheets    map[[2]string]*sheet
	tilesets  map[string]*tileset
	templates map[string]*template
	classes   classes
	unread    []string
}

// document is the top of any file that might be a level, so that one pass both reads it and tells its kind.
type document struct {
	XMLName xml.Name `json:"-"`
	tiledMap
	ldtkProject `xml:"-"`
	tiledWorld  `xml:"-"`
	Misspelt    string `xml:"-" json:"uniqueIdentifer"` // LDtk's own spelling
}

func (d *document) isTiledMap() bool {
	kind := d.XMLName.Local + d.Type
	return kind == "map" || kind == "" && d.Orientation != ""
}

func (r *reader) levels(name string) ([]*Level, error) {
	var doc document
	err := r.decode(name, &doc)
	kind := doc.XMLName.Local + doc.Type
	isTiled, isLDtk := doc.isTiledMap(), doc.Defs != nil || doc.LayerInstances != nil
	isWorld := kind == "world" || kind == "" && strings.EqualFold(path.Ext(name), ".world")
	// Other JSON may use the same keys for other things.
	if err != nil && (isTiled || isWorld || isLDtk || !errors.Is(err, errWrongType)) {
		return nil, err
	}
	switch {
	case isTiled:
		l, err := r.tiledLevel(name, &doc.tiledMap)
		return []*Level{l}, err
	case isLDtk:
		return r.ldtkLevels(name, &doc.ldtkProject)
	case isWorld:
		return r.worldLevels(name, &doc.tiledWorld)
	case kind == "tileset", kind == "template":
		return nil, fmt.Errorf("%w, but a Tiled %s: give a map that belongs with it", errNotALevel, kind)
	case doc.Misspelt != "":
		return nil, fmt.Errorf("%w, but LDtk's simplified export, which has no grid size: give the .ldtk file", errNotALevel)
	default:
		return nil, errNotALevel
	}
}

// decode reads a file as XML or as JSON, by its content.
func (r *reader) decode(name string, into any) error {
	content, err := r.read(name)
	if err != nil {
		return err
	}
	if err := r.spend(1, fileCost+textCost*len(content)); err != nil {
		return err
	}
	if content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content); err != nil {
		return err
	}
	switch start := bytes.TrimSpace(content); {
	case len(start) == 0:
		return errors.New("the file is empty")
	case bytes.IndexByte(content, 0) >= 0 || !utf8.Valid(content):
		return errors.New("not text: save the file as UTF-8, or as UTF-16 with a byte-order mark")
	case start[0] == '<':
		return decodeXML(content, into, &r.budget)
	case start[0] == '{':
		return decodeJSON(content, into, &r.budget)
	default:
		return fmt.Errorf("%w: it starts with %.20q", errNotALevel, start)
	}
}

// maxReferences is the longest chain of files. Real ones reach 4: map, template, tileset, template.
const maxReferences = 16

// follow decodes a file that another refers to, and builds on it while watching for a loop.
func (r *reader) follow(kind, name string, into any, build func(name string) error) error {
	found, err := r.find(name)
	switch {
	case err != nil:
	case slices.Contains(r.reading, found) || len(r.reading) > maxReferences:
		err = errors.New("the files refer to each other in a loop")
	default:
		r.reading = append(r.reading, found)
		if err = r.decode(found, into); err == nil {
			err = build(found)
		}
		r.reading = r.reading[:len(r.reading)-1]
	}
	if err != nil {
		return fmt.Errorf("%s %s: %w", kind, printable(name), err)
	}
	return nil
}

// goWithout notes an error in a file that the level can do without, unless it is that memory has run out.
func (r *reader) goWithout(err error) error {
	const mostNoted = 10
	if errors.Is(err, errTooLarge) {
		return err
	}
	if err != nil && len(r.unread) < mostNoted {
		r.unread = append(r.unread, err.Error())
	}
	return nil
}
