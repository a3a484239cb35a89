//go:build !wasip1

package sdk

// Register makes policy the module's plugin. Outside WebAssembly it does
// nothing, so that the same package builds for its tests.
func Register(policy Policy) {}
