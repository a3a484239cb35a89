package main

import (
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
)

func TestWhatIsDisposable(t *testing.T) {
	const (
		byKind = `{"allow": {"contexts": ["dev-*"], "namespaces": ["preview-*"], "databases": ["cache"], "hosts": ["ci"]}}`
		asList = `{"allow": ["dev-*"]}`
	)
	files := map[string]string{"package.json": `{"scripts": {"test:e2e": "dropdb shop", "reset": "dropdb shop"}}`}
	for _, c := range []struct {
		config, line string
		isHeld       bool
	}{
		{"", "dropdb shop", true},
		{"", "dropdb shop_test", false},
		{"", "dropdb latest", true},
		{"", "dropdb -h localhost shop", false},
		{"", "dropdb -h localhost shop_production", true},
		{"", "dropdb -h 127.0.0.1.example.com shop", true},
		{"", "ssh db dropdb -h localhost shop", true},
		{"", "docker exec shop-test-db dropdb shop", false},
		{"", "npm run test:e2e", false},
		{"", "npm run reset", true},
		{"", "dotenv -e .env.test -- dropdb shop", false},
		{"", "kubectl --context kind-shop delete ns shop", false},
		{"", "docker run bitnami/kubectl:1 delete ns shop", true},
		{`{"hold_loopback": true}`, "dropdb -h localhost shop", true},
		{`{"off": ["kubectl"]}`, "kubectl delete ns shop", false},
		{byKind, "kubectl --context dev-1 delete ns shop", false},
		{byKind, "kubectl delete ns preview-1 preview-2", false},
		{byKind, "kubectl delete ns preview-1 shop", true},
		{byKind, "kubectl delete ns dev-1", true},
		{byKind, "dropdb cache", false},
		{byKind, "ssh ci dropdb shop", false},
		{asList, "kubectl delete ns dev-1", false},
		{asList, "kubectl config use-context dev-1; kubectl delete ns shop", true},
		{"", "kubectl --kubeconfig test.yaml delete ns shop", true},
		{"", "kubectl --kubeconfig prod.yaml delete ns test", true},
	} {
		if findings := newBench(t, c.config, files).judge(t, c.line); (len(findings) > 0) != c.isHeld {
			t.Errorf("%s, with %s: %+v", c.line, c.config, findings)
		}
	}
}

func TestWrongConfig(t *testing.T) {
	policytest.Refuses(t, policy, []policytest.Refusal{
		{Config: `{"off": ["kubctl"]}`, Key: "off", Says: "did you mean `kubectl`"},
		{Config: `{"allow": {"host": ["a"]}}`, Key: "allow.host", Says: "did you mean `hosts`"},
	})
}
