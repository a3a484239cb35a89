package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

type settings struct {
	trustedDomains glob.List // reading these is not reading the web
	untrustedHosts glob.List // reading these is, even if they are trusted or local

	secretPaths     glob.List // reading these may show a secret
	credentialPaths glob.List // those of secretPaths that are made for nothing else
	strayPaths      glob.List // ordinary files that hold a secret now and then
	publicPaths     glob.List // exceptions to all three
	docPaths        glob.List // exceptions to the rule "code"

	sourceTools glob.List // they read the web
	memoryTools glob.List // they save what later sessions read
	knownTools  glob.List // they do neither

	fences []fence
	// writeFencers are the labels that hold writes back.
	writeFencers []string

	// hasFineRules gives the gravest cases rules of their own: see fineRules.
	hasFineRules      bool
	distrustsComments bool
	distrustsBrowser  bool
}

func readSettings(config *sdk.Config) *settings {
	names := func(key string, defaults []string) glob.List { return slices.Concat(defaults, glob.Read(config, key)) }
	paths := func(key string, defaults []string) glob.List { return glob.Anywhere(names(key, defaults)...) }
	s := &settings{
		trustedDomains:    names("trusted_domains", defaultTrustedDomains),
		untrustedHosts:    glob.Read(config, "untrusted_hosts"),
		credentialPaths:   paths("secret_paths", defaultSecretPaths),
		strayPaths:        glob.Anywhere(strayPaths...),
		publicPaths:       paths("public_paths", defaultPublicPaths),
		docPaths:          paths("doc_paths", defaultDocPaths),
		sourceTools:       names("source_tools", defaultSourceTools),
		memoryTools:       names("memory_tools", defaultMemoryTools),
		knownTools:        names("known_tools", bookkeepingTools),
		fences:            fences(),
		writeFencers:      []string{webLabel},
		hasFineRules:      config.Bool("fine_rules"),
		distrustsComments: config.Bool("untrusted_comments"),
		distrustsBrowser:  config.Bool("untrusted_browser"),
	}
	s.secretPaths = slices.Concat(s.credentialPaths, glob.Anywhere(settingsPaths...))
	if config.Bool("secret_fences_writes") {
		s.writeFencers = append(s.writeFencers, secretLabel)
	}
	return s
}

// isSecret reports whether any of the paths is one that may hold a secret.
func (s *settings) isSecret(paths ...string) bool { return s.isPrivate(s.secretPaths, paths...) }

// isPrivate reports whether any of the paths is in a list, and not among the public ones.
func (s *settings) isPrivate(list glob.List, paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		return matchesAnyCase(list, path) && !matchesAnyCase(s.publicPaths, path)
	})
}

// matchesAnyCase tries each path as it is and in lower case, so the glob
// "makefile" matches "Makefile".
func matchesAnyCase(list glob.List, paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return list.Match(path, strings.ToLower(path)) })
}
