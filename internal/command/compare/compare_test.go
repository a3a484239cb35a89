package compare

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/sdk"
)

func mayWeaken(changes Changes) bool { return slices.ContainsFunc(changes, Change.MayWeaken) }

func decoded[T any](t *testing.T, encoded string) (value T) {
	if err := json.Unmarshal([]byte(encoded), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestWhichWayAKeyCuts(t *testing.T) {
	manifest := sdk.Manifest{Keys: []sdk.ConfigKey{
		{Name: "allow", Direction: sdk.Loosens},
		{Name: "only", Direction: sdk.Loosens, EmptyIsAll: true},
		{Name: "limits.size", Direction: sdk.Loosens},
		{Name: "strict", Direction: sdk.Tightens},
		{Name: "motto", Direction: sdk.Neutral},
		{Name: "future", Direction: "sideways"},
	}}
	for _, c := range []struct {
		old, now string
		weakens  bool
	}{
		{`{"allow": "a"}`, `{"allow": ["a"]}`, false},
		{`{"allow": []}`, `{}`, false},
		{`{"allow": {"hosts": ["a", "b"]}}`, `{"allow": {"hosts": "b"}}`, false},
		{`{"allow": {"hosts": ["a"]}}`, `{"allow": {"names": ["a"]}}`, true},
		{`{"allow": {"hosts": ["a"]}}`, `{"allow": ["a"]}`, true},
		{`{"allow": [{"id": "a"}]}`, `{"allow": [{"id": "a"}, {"id": "b"}]}`, true},
		{`{}`, `{"only": ["a"]}`, false},
		{`{"only": ["a", "b"]}`, `{"only": ["a"]}`, false},
		{`{"only": ["a"]}`, `{}`, true},
		{`{"limits": {"size": 9}}`, `{"limits": {"size": 5}}`, false},
		{`{"limits": {"size": 5}}`, `{"limits": {"size": 9}}`, true},
		{`{"limits": {"size": 5}}`, `{}`, true},
		{`{"strict": false}`, `{}`, false},
		{`{}`, `{"strict": true}`, false},
		{`{"strict": true}`, `{}`, true},
		{`{"motto": "a"}`, `{"motto": "b"}`, false},
		{`{"future": ["a"]}`, `{}`, true},
		{`{}`, `{"other": false}`, true},
		{`{}`, `{"other": []}`, true},
		{`{"other": ["a", "b"]}`, `{"other": ["b", "a"]}`, true},
		{`{"other": [{"id": "a"}, {"id": "b"}]}`, `{"other": [{"id": "b"}, {"id": "a"}]}`, true},
		{`{"other": {"a": 1, "b": 2}}`, `{"other": {"b": 2, "a": 1}}`, false},
	} {
		var changes Changes
		old := run{manifest: manifest, values: decoded[map[string]any](t, c.old)}
		changes.ofValues("team", old, run{manifest: manifest, values: decoded[map[string]any](t, c.now)})
		if mayWeaken(changes) != c.weakens {
			t.Errorf("%s to %s: %+v", c.old, c.now, changes)
		}
	}
}

func TestWhichRoutesLoseCalls(t *testing.T) {
	const old = `{"programs": ["a", "b"], "urls": true, "content": true}`
	for now, weakens := range map[string]bool{
		`{"programs": ["c", "b", "a"], "content": true, "push": true}`: false,
		`{"events": ["before", "after"], "content": true}`:             false,
		`{"programs": ["a"], "content": true}`:                         true,
		`{"programs": ["a", "b"]}`:                                     true,
		`{"events": ["after"], "content": true}`:                       true,
		`{"args": ["x"], "content": true}`:                             true,
		`{"commit": {}, "content": true}`:                              true,
		`{"remote": true, "content": true}`:                            true,
	} {
		var changes Changes
		changes.ofRoutes("team", []sdk.Route{decoded[sdk.Route](t, old)}, []sdk.Route{decoded[sdk.Route](t, now)})
		if mayWeaken(changes) != weakens {
			t.Errorf("%s: %+v", now, changes)
		}
	}
}

func TestWhoVouchesForAPin(t *testing.T) {
	const first, second, other = "oci://r/team:1@sha256:1", "oci://r/team:2@sha256:2", "oci://r/other:2@sha256:2"
	pin := func(source, hash, signer string) lock.Pin {
		return lock.Pin{Source: source, SHA256: hash, Signer: signer}
	}
	for _, c := range []struct {
		old, now lock.Pin
		weakens  bool
	}{
		{pin(first, "1", ""), pin(second, "2", ""), false},
		{pin(first, "1", ""), pin(second, "2", "key"), false},
		{pin(first, "1", "key"), pin(other, "2", "key"), false},
		{pin(first, "1", ""), pin("vendored.wasm", "1", ""), false},
		{pin(first, "1", "key"), pin(second, "2", "another"), true},
		{pin(first, "1", "key"), pin(first, "1", ""), true},
		{pin(first, "1", ""), pin(other, "2", ""), true},
		{pin(first, "1", ""), pin(other, "1", ""), true},
		{pin("a.wasm", "1", ""), pin("a.wasm", "2", "key"), true},
	} {
		var changes Changes
		changes.ofPins(c.old, c.now, false)
		if mayWeaken(changes) != c.weakens {
			t.Errorf("%+v to %+v: %+v", c.old, c.now, changes)
		}
	}
}

func TestADowngradeIsSeenInATagWithABuild(t *testing.T) {
	var changes Changes
	changes.ofVersion(OfBundle, lock.Pin{Version: "v2.0.0_abc"}, lock.Pin{Version: "1.0.0_def"})
	if !mayWeaken(changes) {
		t.Errorf("the changes are %+v", changes)
	}
}
