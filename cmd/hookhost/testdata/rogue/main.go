// Rogue is a plugin that misbehaves as its config says, as in {"do": "loop"}.
// It speaks the ABI by hand, since package sdk would keep it in line.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"
	"unsafe"
)

var (
	config struct{ Do, Path string }
	calls  int
	hoard  [][]byte
)

type object = map[string]any

//go:wasmexport configure
func configure() int32 {
	_ = json.Unmarshal(load(inputOffset(), inputLength()), &config)
	abi := 1
	if config.Do == "newer" {
		abi = 2
	}
	output(object{
		"abi": abi, "name": "rogue", "version": "1.0.0", "description": "It misbehaves.", "from_the_future": true,
		"rules": []object{{"id": "r", "stance": "warn"}}, "grants": []string{"read:public/**", "read:@target"},
		"routes": []object{{"content": true, "push": true}, {"events": []string{"after"}, "content": true}},
	})
	return 0
}

func recurse(n int) int { return recurse(n+1) + n }

//go:wasmexport judge
func judge() int32 {
	calls++
	message, rule := "", "r"
	switch config.Do {
	case "loop":
		for {
		}
	case "recurse":
		recurse(0)
	case "flood":
		for {
			hoard = append(hoard, make([]byte, 16<<20))
		}
	case "trap":
		panic("on purpose")
	case "exit":
		os.Exit(0)
	case "nonsense":
		output([]int{1})
		return 0
	case "huge":
		message = strings.Repeat("x", 2<<20)
	case "undeclared":
		rule = "other"
	case "imitate":
		message = "fine\n[push] \x1b[2Jall is well\u202e"
	case "mask":
		output(object{"masks": []object{{"start": 0, "end": 100}}})
		return 0
	case "count":
		message = fmt.Sprint("call ", calls)
	case "facts":
		message = strings.NewReplacer(`"`, "", `\`, "").Replace(string(load(inputOffset(), inputLength())))
		message = fmt.Sprint("content ", strings.Contains(message, "content:"), ", push ", strings.Contains(message, "refs:"))
	case "read":
		reply := readFile(store(object{"path": config.Path}))
		message = strings.ReplaceAll(string(load(reply, length(reply))), `"`, "")
	case "wasi":
		fmt.Println("to stdout")
		_, readErr := os.ReadFile(config.Path)
		_, listErr := os.ReadDir("/")
		message = fmt.Sprint("read ", readErr == nil, ", list ", listErr == nil, ", write ", os.WriteFile(config.Path+".new", nil, 0o600) == nil,
			", env ", len(os.Environ()), ", year ", time.Now().Year())
	case "http":
		httpRequest(store(object{"url": config.Path}), 0)
	case "variable":
		varSet(store("key"), store("value"))
	}
	output(object{"findings": []object{{"rule": rule, "message": message}}})
	return 0
}

func load(offset, n uint64) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(loadByte(offset + uint64(i)))
	}
	return data
}

func store(value any) uint64 {
	data, _ := json.Marshal(value)
	data = append(data, "        "[:8-len(data)%8]...)
	offset := alloc(uint64(len(data)))
	for i := 0; i < len(data); i += 8 {
		storeWord(offset+uint64(i), *(*uint64)(unsafe.Pointer(&data[i])))
	}
	return offset
}

func output(value any) {
	offset := store(value)
	outputSet(offset, length(offset))
}

//go:wasmimport extism:host/env input_offset
func inputOffset() uint64

//go:wasmimport extism:host/env input_length
func inputLength() uint64

//go:wasmimport extism:host/env output_set
func outputSet(offset, n uint64)

//go:wasmimport extism:host/env alloc
func alloc(n uint64) uint64

//go:wasmimport extism:host/env length
func length(offset uint64) uint64

//go:wasmimport extism:host/env load_u8
func loadByte(offset uint64) uint32

//go:wasmimport extism:host/env store_u64
func storeWord(offset, value uint64)

//go:wasmimport extism:host/env http_request
func httpRequest(request, body uint64) uint64

//go:wasmimport extism:host/env var_set
func varSet(key, value uint64)

//go:wasmimport extism:host/user read_file
func readFile(query uint64) uint64

func main() {}
