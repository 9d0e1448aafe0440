package probe

import "syscall/js"

// Requests has one for each call of the page's probe(callback). Its answer goes to the callback.
func Requests() <-chan func([]byte) {
	requests := make(chan func([]byte))
	js.Global().Set("probe", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() { requests <- func(answer []byte) { args[0].Invoke(string(answer)) } }()
		return nil
	}))
	return requests
}
