package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"

	extism "github.com/extism/go-sdk"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// Code is a module, named by its hash.
type Code struct {
	Hash string
	// Bytes returns the module. For trusted code it is called only if the cache
	// lacks the module.
	Bytes func() ([]byte, error)
	// Trusted code runs in this process. Any other runs in a worker.
	Trusted bool
	// Cache is the folder to keep compiled modules in, or "" for none.
	Cache string
}

// ErrWrongHash says that a module's bytes aren't the pinned ones.
var ErrWrongHash = errors.New("its bytes don't match the pinned hash")

func (c Code) checkedBytes() ([]byte, error) {
	wasm, err := c.Bytes()
	if err != nil {
		return nil, err
	}
	if text.SHA256(wasm) != c.Hash {
		return nil, ErrWrongHash
	}
	return wasm, nil
}

// wasmMagic is how every module begins.
const wasmMagic = "\x00asm"

// CheckModule tells WebAssembly from other files, without compiling it.
func CheckModule(wasm []byte) error {
	switch {
	case len(wasm) > store.MaxModule:
		return fmt.Errorf("it is larger than the limit of %s", text.Size(store.MaxModule))
	case !bytes.HasPrefix(wasm, []byte(wasmMagic)):
		return fault.New("it is not a WebAssembly module", "build one with `hookhost plugin build`")
	}
	return nil
}

// IsCompiled reports whether the cache has the module's machine code. Damage to that
// shows only when it is loaded, and it is then compiled again.
func (c Code) IsCompiled() bool {
	folder, hasCache := cacheFolderOf(c)
	return hasCache && folder.isPublished()
}

// precompile has a compiler put the module in the cache, if it isn't there.
// command is that of a worker.
func (c Code) precompile(command []string) error {
	folder, hasCache := cacheFolderOf(c)
	if !hasCache {
		return nil
	}
	return folder.precompile(command, c)
}

// compile returns a module from the cache, into which it first compiles it if
// need be. Any trouble with the cache costs only time.
func compile(code Code) (*extism.CompiledPlugin, error) {
	folder, hasCache := cacheFolderOf(code)
	if hasCache {
		if module, err := folder.load(); err == nil {
			return module, nil
		}
	}
	wasm, err := code.checkedBytes()
	if err != nil {
		return nil, err
	}
	if err := CheckModule(wasm); err != nil {
		return nil, err
	}
	if hasCache {
		if module, err := folder.build(wasm); err == nil {
			return module, nil
		}
	}
	module, err := link(wasm, runtimeConfig())
	if err != nil {
		return nil, fmt.Errorf("it is not a valid WebAssembly module: %s", firstLine(err.Error()))
	}
	return module, nil
}

// link makes a module ready to be instantiated, with nothing in its reach but
// the two queries. It compiles whatever the config's cache lacks.
func link(wasm []byte, config wazero.RuntimeConfig) (*extism.CompiledPlugin, error) {
	manifest := extism.Manifest{
		Wasm: []extism.Wasm{extism.WasmData{Data: wasm}},
		// The zeros turn off Extism's variables, and leave no room for an HTTP response.
		Memory: &extism.ManifestMemory{MaxPages: maxPages, MaxVarBytes: 0, MaxHttpResponseBytes: 0},
	}
	options := extism.PluginConfig{RuntimeConfig: config, EnableWasi: true}
	return extism.NewCompiledPlugin(compileContext(), manifest, options, queryFunctions())
}

func runtimeConfig() wazero.RuntimeConfig {
	return wazero.NewRuntimeConfig().WithMemoryLimitPages(maxPages).WithDebugInfoEnabled(false)
}

// compileContext has wazero compile on every core.
func compileContext() context.Context {
	return experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0))
}
