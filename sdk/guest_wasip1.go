package sdk

import "unsafe"

// The guest side of the ABI. Input, output and queries pass through the memory
// of the Extism kernel, eight bytes at a time.

var registered, configured Policy

// Register makes policy the module's plugin. Call it from an init function.
func Register(policy Policy) { registered = policy }

//go:wasmexport configure
func configure() int32 {
	var manifest Manifest
	configured, manifest = registered.Configured([]byte(input()))
	output(encode(&manifest))
	return 0
}

//go:wasmexport judge
func judge() int32 {
	answer := Answer{Error: "the facts are not JSON"}
	if facts, ok := decode[Facts](input()); ok {
		answer = configured.Run(facts, kernelHost{})
	}
	output(encode(&answer))
	return 0
}

type kernelHost struct{}

func (kernelHost) ReadFile(query FileQuery) Reply {
	at := store(encode(&query))
	return takeReply(at, hostReadFile(at))
}

func (kernelHost) Submodules(path string) Reply {
	at := store(encode(&FileQuery{Path: path}))
	return takeReply(at, hostSubmodules(at))
}

// takeReply frees both blocks, since the kernel searches all of them for each new one.
func takeReply(query, offset uint64) Reply {
	reply, _ := decode[Reply](load(offset, kernelLength(offset)))
	kernelFree(offset)
	kernelFree(query)
	return reply
}

func input() string { return load(kernelInputOffset(), kernelInputLength()) }

func output(data []byte) { kernelOutputSet(store(data), uint64(len(data))) }

func load(offset, length uint64) string {
	words := make([]uint64, length/8+1)
	for i := range length / 8 {
		words[i] = kernelLoadU64(offset + 8*i)
	}
	// A load of one byte costs far more than a load of eight, so the tail is
	// read as the word that ends with it.
	if tail := length % 8; tail > 0 {
		words[length/8] = kernelLoadU64(offset+length-8) >> (64 - 8*tail)
	}
	return unsafe.String((*byte)(unsafe.Pointer(&words[0])), length) // WebAssembly is little-endian
}

// store copies JSON to the kernel, padded with spaces to whole words.
func store(data []byte) uint64 {
	for len(data)%8 != 0 {
		data = append(data, ' ')
	}
	offset := kernelAlloc(uint64(len(data)))
	for at := 0; at < len(data); at += 8 {
		kernelStoreU64(offset+uint64(at), *(*uint64)(unsafe.Pointer(&data[at])))
	}
	return offset
}

//go:wasmimport extism:host/env input_offset
func kernelInputOffset() uint64

//go:wasmimport extism:host/env input_length
func kernelInputLength() uint64

//go:wasmimport extism:host/env output_set
func kernelOutputSet(offset, length uint64)

//go:wasmimport extism:host/env alloc
func kernelAlloc(length uint64) uint64

//go:wasmimport extism:host/env free
func kernelFree(offset uint64)

//go:wasmimport extism:host/env length
func kernelLength(offset uint64) uint64

//go:wasmimport extism:host/env load_u64
func kernelLoadU64(offset uint64) uint64

//go:wasmimport extism:host/env store_u64
func kernelStoreU64(offset, value uint64)

//go:wasmimport extism:host/user read_file
func hostReadFile(query uint64) uint64

//go:wasmimport extism:host/user submodules
func hostSubmodules(query uint64) uint64
