package secret

import (
	"strings"
	"testing"
)

func TestMask(t *testing.T) {
	const dashes = "-----"
	for text, want := range map[string]string{
		"a\n" + dashes + "BEGIN RSA PRIVATE KEY" + dashes + "\nMIIE\n" + dashes + "END RSA PRIVATE KEY" + dashes + "\nb": "a\n[redacted]\nb",
		"use ghp_" + strings.Repeat("aB3", 12) + " here":                                                                 "use [redacted] here",
		"DB_PASSWORD=two words\nMODE=dev":                                                                                "DB_PASSWORD=[redacted]\nMODE=dev",
		`{"apiKey": "abc", "name": "abc"}`:                                                                               `{"apiKey": "[redacted]", "name": "abc"}`,
		"postgres://app:hunter2@db/x":                                                                                    "postgres://app:[redacted]@db/x",
		"x Zk3q9VbT7mXw2LpR8sNc5HdY0gFj y":                                                                               "x [redacted] y",
	} {
		if got := Mask(text, Find(text)); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
	for _, text := range []string{
		"commit 3f786850e387550fdab836ed7e6dc881de23001b",
		`"integrity": "sha512-Zk3q9VbT7mXw2LpR8sNc5HdY0gFjZk3q9VbT7mXw2LpR8sNc5HdY0gFj=="`,
		"internal/sandbox/TestNothingIsReachableButTheGrants.go",
	} {
		if spans := Find(text); len(spans) > 0 {
			t.Errorf("%q became %q", text, Mask(text, spans))
		}
	}
}
