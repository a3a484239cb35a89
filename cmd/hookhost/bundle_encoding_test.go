package main

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestABundleInAnotherEncodingIsRefused(t *testing.T) {
	t.Parallel()
	w := initialised(t)
	w.Write("team/base.toml", "[shell]\nwrappers = [\"caf\xe9\"]\n")
	server := httptest.NewServer(http.FileServer(http.Dir(w.Path("team"))))
	defer server.Close()
	for _, source := range []string{"team/base.toml", server.URL + "/base.toml"} {
		w.Write("hookhost.toml", "extends = [\""+source+"\"]\n")
		w.Expect(w.Try("", "sync", "--yes").Stderr, "base.toml: it is not UTF-8")
	}
}
