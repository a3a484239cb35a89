package sandbox

import (
	"errors"
	"slices"
	"sync"

	extism "github.com/extism/go-sdk"

	"github.com/hookhost/hookhost/sdk"
)

// maxIdle returns how many instances stay alive between calls, of trusted code in this
// process, or of other code in workers. Each of the first adds 2 to 5 MB to the resident,
// and is quick to start again.
func maxIdle(trusted bool) int {
	if trusted {
		return 12
	}
	return 16
}

// Pool keeps compiled modules and live instances. It is safe for concurrent use.
type Pool struct {
	// Worker is the command that calls ServeWorker, without which only trusted
	// code can run.
	Worker []string
	// TraceFile, if set before the first call, is where workers append a trace: see trace.go.
	TraceFile string

	mu sync.Mutex
	// modules holds, by hash, a function that compiles a trusted module once.
	modules map[string]func() (*extism.CompiledPlugin, error)
	slots   []*slot // the most recently used last

	overruns overruns
}

// Plugin is code with its config, for one project. An instance is shared only
// where all three are the same, so that it never sees two projects' facts.
type Plugin struct {
	Code    Code
	Config  string // a JSON object
	Project string
}

// Configure returns what a plugin answers to its config, unchecked.
func (p *Pool) Configure(plugin Plugin) (sdk.Manifest, error) {
	s := p.acquire(plugin)
	defer p.release(s)
	err := p.prepare(s, plugin)
	if s.manifest.Error != "" {
		s.discard()
	}
	return s.manifest, err
}

// Judge shows a plugin facts, given as JSON, and returns its answer, unchecked.
func (p *Pool) Judge(plugin Plugin, facts []byte, access Access) (sdk.Answer, error) {
	s := p.acquire(plugin)
	defer p.release(s)
	wasIdle := s.instance != nil
	answer, err := p.judgeIn(s, plugin, facts, access)
	if wasIdle && errors.Is(err, errWorkerGone) {
		// The worker may have been killed before this call, by no fault of the plugin's.
		return p.judgeIn(s, plugin, facts, access)
	}
	return answer, err
}

func (p *Pool) judgeIn(s *slot, plugin Plugin, facts []byte, access Access) (sdk.Answer, error) {
	if err := p.prepare(s, plugin); err != nil {
		return sdk.Answer{}, err
	}
	if s.instance == nil { // it was discarded for the size of its config
		return sdk.Answer{}, errors.New("its config is too large")
	}
	var answer sdk.Answer
	if err := s.call(judgeExport, facts, access, &answer); err != nil {
		return answer, err
	}
	if answer.Error != "" {
		s.discard()
		return answer, errors.New("it reports: " + answer.Error)
	}
	return answer, nil
}

// Quick reports whether a plugin has an instance waiting in this process, so
// that a call costs less than handing it to another thread would.
func (p *Pool) Quick(plugin Plugin) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return plugin.Code.Trusted && p.slotIndex(slotKeyOf(plugin)) >= 0
}

// Close stops every instance and worker. One that is in use is stopped when its
// call ends, which Close doesn't wait for: it may be waiting for a compiler.
func (p *Pool) Close() {
	p.mu.Lock()
	slots := p.slots
	p.slots = nil
	p.mu.Unlock()
	for _, s := range slots {
		if s.mu.TryLock() {
			s.discard()
			s.mu.Unlock()
			continue
		}
		go func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.discard()
		}()
	}
}

// prepare makes sure that a slot's instance is started and configured.
func (p *Pool) prepare(s *slot, plugin Plugin) error {
	if s.instance != nil && !s.instance.exited() {
		return nil
	}
	s.discard()
	started, err := p.start(plugin)
	if err != nil {
		return err
	}
	s.instance = started
	s.manifest = sdk.Manifest{}
	return s.call(configureExport, []byte(plugin.Config), Access{}, &s.manifest)
}

func (p *Pool) start(plugin Plugin) (instance, error) {
	if !plugin.Code.Trusted {
		return startWorker(p.Worker, plugin, &p.overruns, p.TraceFile)
	}
	module, err := p.module(plugin.Code)
	if err != nil {
		return nil, err
	}
	return instantiate(module, nil)
}

// module compiles trusted code once, however many ask for it at the same time.
// A failure isn't kept, so that the next call tries again.
func (p *Pool) module(code Code) (*extism.CompiledPlugin, error) {
	p.mu.Lock()
	if p.modules == nil {
		p.modules = map[string]func() (*extism.CompiledPlugin, error){}
	}
	compileOnce, known := p.modules[code.Hash]
	if !known {
		compileOnce = sync.OnceValues(func() (*extism.CompiledPlugin, error) {
			if err := code.precompile(p.Worker); err != nil {
				return nil, err
			}
			return compile(code)
		})
		p.modules[code.Hash] = compileOnce
	}
	p.mu.Unlock()

	module, err := compileOnce()
	if err != nil {
		p.mu.Lock()
		delete(p.modules, code.Hash)
		p.mu.Unlock()
	}
	return module, err
}

// slotIndex returns where a slot is in p.slots, or -1. The caller holds p.mu.
func (p *Pool) slotIndex(key slotKey) int {
	return slices.IndexFunc(p.slots, func(s *slot) bool { return s.key == key })
}

// acquire returns a plugin's slot, locked, and makes it the most recently used.
func (p *Pool) acquire(plugin Plugin) *slot {
	key := slotKeyOf(plugin)
	var s *slot
	p.mu.Lock()
	if i := p.slotIndex(key); i >= 0 {
		s = p.slots[i]
		p.slots = slices.Delete(p.slots, i, i+1)
	} else {
		s = &slot{key: key}
	}
	s.users++
	p.slots = append(p.slots, s)
	p.mu.Unlock()

	s.mu.Lock()
	return s
}

// release unlocks a slot, and stops the instances that there is no room to keep.
func (p *Pool) release(s *slot) {
	s.mu.Unlock()

	p.mu.Lock()
	s.users--
	surplus := p.removeSurplus(s.key.trusted)
	p.mu.Unlock()

	// Nobody uses these, and nobody can find them, so they need no lock.
	for _, unused := range surplus {
		unused.discard()
	}
}

// removeSurplus takes out the trusted slots, or the untrusted ones, that aren't
// in use and aren't among the maxIdle most recent. The caller holds p.mu.
func (p *Pool) removeSurplus(trusted bool) []*slot {
	var surplus []*slot
	seen := 0
	for i, s := range slices.Backward(p.slots) {
		if s.key.trusted != trusted {
			continue
		}
		seen++
		if seen > maxIdle(trusted) && s.users == 0 {
			surplus = append(surplus, s)
			p.slots = slices.Delete(p.slots, i, i+1)
		}
	}
	return surplus
}
