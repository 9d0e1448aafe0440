//go:build e2e

package e2e

import (
	"net/url"
	"strconv"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// otherWindow opens a small window of another program, beside the game's.
func (g *game) otherWindow() (*xgb.Conn, xproto.Window) {
	g.t.Helper()
	x, err := xgb.NewConnDisplay(g.display)
	check(g.t, err)
	g.t.Cleanup(x.Close)
	window, err := xproto.NewWindowId(x)
	check(g.t, err)
	root := xproto.Setup(x).DefaultScreen(x).Root
	check(g.t, xproto.CreateWindowChecked(x, 0, window, root, 1800, 0, 9, 9, 0, xproto.WindowClassInputOutput, 0, 0, nil).Check())
	check(g.t, xproto.MapWindowChecked(x, window).Check())
	return x, window
}

// drop plays a file manager's part in dropping a file on the game, by the XDND protocol.
func (g *game) drop(path string) {
	g.t.Helper()
	x, source := g.otherWindow()
	target, err := strconv.ParseUint(g.window, 10, 32)
	check(g.t, err)
	atom := func(name string) xproto.Atom {
		reply, err := xproto.InternAtom(x, false, uint16(len(name)), name).Reply()
		check(g.t, err)
		return reply.Atom
	}
	send := func(to xproto.Window, event []byte) {
		check(g.t, xproto.SendEventChecked(x, false, to, 0, string(event)).Check())
	}
	tell := func(message string, a, b, c, d uint32) {
		send(xproto.Window(target), xproto.ClientMessageEvent{
			Format: 32, Window: xproto.Window(target), Type: atom(message),
			Data: xproto.ClientMessageDataUnionData32New([]uint32{uint32(source), a, b, c, d}),
		}.Bytes())
	}
	const version = 5
	xproto.SetSelectionOwner(x, source, atom("XdndSelection"), xproto.TimeCurrentTime)
	tell("XdndEnter", version<<24, uint32(atom("text/uri-list")), 0, 0)
	tell("XdndPosition", 0, 600<<16|300, 0, uint32(atom("XdndActionCopy")))
	tell("XdndDrop", 0, 0, 0, 0)

	var request xproto.SelectionRequestEvent
	g.waitFor("the game to ask for the file", func(report) (asked bool) {
		event, _ := x.PollForEvent()
		request, asked = event.(xproto.SelectionRequestEvent)
		return asked
	})
	list := (&url.URL{Scheme: "file", Path: path}).String() + "\r\n"
	xproto.ChangeProperty(x, xproto.PropModeReplace, request.Requestor, request.Property, request.Target, 8, uint32(len(list)), []byte(list))
	send(request.Requestor, xproto.SelectionNotifyEvent{
		Time: request.Time, Requestor: request.Requestor, Selection: request.Selection, Target: request.Target, Property: request.Property,
	}.Bytes())
}
