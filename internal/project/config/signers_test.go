package config_test

import (
	"testing"

	"github.com/hookhost/hookhost/internal/project/config"
)

func TestASlipDoesNotLiftARequirement(t *testing.T) {
	for source, isRequired := range map[string]bool{
		"[signers]\nrequire = [\"SHA256:short\"]":         true,
		"[signers]\nrequire = \"SHA256:no list\"":         true,
		"[signers]\nrequire = [1]":                        true,
		"[signers]\r\nrequire = [\"SHA256:unclosed]\r\n":  true,
		"[signers]\nrequire = [\n\"a\"\n\"b\"\n]":         true,
		"[signers\nrequire = [\"a\"]":                     true,
		"signers.require = [oops]":                        true,
		"[signers]\nrequire = []\n[shell]\nwrappers = [x": false,
		"[signers]\ntrust = [oops]":                       false,
		"[plugins.other.config]\nrequire = [oops]":        false,
	} {
		read := config.Parse("hookhost.toml", []byte(source))
		if got := len(read.Signers.Require) > 0; got != isRequired || len(read.Problems) == 0 {
			t.Errorf("%q requires %q, with the problems %v", source, read.Signers.Require, read.Problems)
		}
	}
}
