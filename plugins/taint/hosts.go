package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

func isLoopback(host string) bool {
	return host == "localhost" || host == "::1" || host == "0.0.0.0" || strings.HasSuffix(host, ".localhost") && sdk.Known(host) ||
		strings.HasPrefix(host, "127.") && strings.Trim(host, "0123456789.") == ""
}

// namesHost reports whether a list has the URL's host, a domain above it, or
// its host and port.
func namesHost(list glob.List, url sdk.URL) bool {
	if url.Host == "" || !sdk.Known(url.Host) || strings.ContainsAny(url.Host, "{}[], ") {
		return false
	}
	authority, _, _ := strings.Cut(location(url), "/")
	return slices.ContainsFunc(list, func(entry string) bool {
		entry = strings.ToLower(entry)
		return glob.List{entry, "*." + entry}.Match(url.Host, strings.ToLower(authority))
	})
}

// location is the URL without what may be private in it: user, query, fragment.
func location(url sdk.URL) string {
	rest := url.URL
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	if _, after, ok := strings.Cut(rest, "://"); ok {
		rest = after
	}
	authority, _, _ := strings.Cut(rest, "/")
	return rest[strings.LastIndexByte(authority, '@')+1:]
}

// page names a source for the user.
func page(url sdk.URL, fallback string) string {
	if text := strings.TrimSuffix(location(url), "/"); text != "" && len(text) <= 120 && sdk.Known(text) {
		return text
	}
	return fallback
}
