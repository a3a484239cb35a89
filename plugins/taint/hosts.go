package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// isLoopback reports whether a host is surely this machine.
func isLoopback(host string) bool {
	switch {
	case host == "localhost", host == "::1", host == "0.0.0.0":
		return true
	case strings.HasSuffix(host, ".localhost"):
		return sdk.Known(host)
	}
	isAddress := strings.Trim(host, "0123456789.") == ""
	return isAddress && strings.HasPrefix(host, "127.")
}

// isPrivate reports whether a host is on a network of the user's own.
func isPrivate(host string) bool {
	if !sdk.Known(host) || strings.ContainsAny(host, "{}[], ") {
		return false
	}
	if first, _, isIPv6 := strings.Cut(host, ":"); isIPv6 {
		isUniqueLocal := len(first) == len("fd00") && (first[:2] == "fc" || first[:2] == "fd")
		return isUniqueLocal || first == "fe80"
	}
	labels := strings.Split(host, ".")
	if strings.Trim(host, "0123456789.") != "" {
		isReserved := len(labels) > 1 && words.Listed("local internal lan test svc", labels[len(labels)-1])
		return isReserved || strings.HasSuffix(host, ".home.arpa")
	}
	const addressParts = 4
	if len(labels) != addressParts {
		return false
	}
	second, _ := strconv.Atoi(labels[1])
	switch labels[0] {
	case "10":
		return true
	case "172":
		return 16 <= second && second < 32
	case "192":
		return second == 168
	case "169":
		return second == 254
	case "100": // shared address space, which mesh VPNs use
		return 64 <= second && second < 128
	}
	return false
}

// isThisMachine reports whether reaching a URL neither reads the web nor lets anything out.
func (s *settings) isThisMachine(url sdk.URL) bool {
	return isLoopback(url.Host) && !namesHost(s.untrustedHosts, url)
}

// isTrusted reports whether a URL is of a trusted domain, or a page of documentation.
func (s *settings) isTrusted(url sdk.URL) bool {
	return !namesHost(s.untrustedHosts, url) && (namesHost(s.trustedDomains, url) || isDocumentation(url))
}

// isWeb reports whether strangers may have written what is at a URL.
func (s *settings) isWeb(url sdk.URL) bool {
	isOwn := isLoopback(url.Host) || isPrivate(url.Host)
	return namesHost(s.untrustedHosts, url) || (!isOwn && !s.isTrusted(url))
}

func isDocumentation(url sdk.URL) bool {
	_, page, _ := strings.Cut(location(url), "/")
	mayLeadUp := strings.Contains(page, "..") || strings.Contains(strings.ToLower(page), "%2e")
	for entry := range strings.FieldsSeq(documentation) {
		host, folder, _ := strings.Cut(entry, "/")
		isInFolder := folder == "" || (strings.HasPrefix(page+"/", folder+"/") && !mayLeadUp)
		if strings.TrimPrefix(url.Host, "www.") == host && isInFolder {
			return true
		}
	}
	return false
}

// namesHost reports whether a list has the URL's host, a domain above it, or
// its host and port.
func namesHost(list glob.List, url sdk.URL) bool {
	// curl expands {a,b} and [1-9], so a host with those stands for several.
	isOneHost := url.Host != "" && sdk.Known(url.Host) && !strings.ContainsAny(url.Host, "{}[], ")
	if !isOneHost {
		return false
	}
	hostAndPort, _, _ := strings.Cut(location(url), "/")
	return slices.ContainsFunc(list, func(entry string) bool {
		domain := strings.ToLower(entry)
		return glob.List{domain, "*." + domain}.Match(url.Host, strings.ToLower(hostAndPort))
	})
}

// location is the URL without its scheme and what may be private in it:
// "https://me@example.com:8080/a?key=1" gives "example.com:8080/a".
func location(url sdk.URL) string {
	rest := url.URL
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	if _, afterScheme, ok := strings.Cut(rest, "://"); ok {
		rest = afterScheme
	}
	authority, _, _ := strings.Cut(rest, "/")
	hostStart := strings.LastIndexByte(authority, '@') + 1
	return rest[hostStart:]
}

// pageName names a page for the user: by its location, if that is known and short.
func pageName(url sdk.URL, fallback string) string {
	const longest = 120
	name := strings.TrimSuffix(location(url), "/")
	if name == "" || len(name) > longest || !sdk.Known(name) {
		return fallback
	}
	return name
}
