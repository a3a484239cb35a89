package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/plugins/internal/pattern"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// These are as for [words.Match].
const (
	testWords       = "test|tests|testing|testdb|unittest|e2e|tmp|temp|scratch"
	productionWords = "prod|production|prd|live"
	loopbackHosts   = "localhost|*.localhost|::1|0.0.0.0|host.docker.internal"
	localClusters   = "kind-*|k3d-*|minikube|docker-desktop|docker-for-desktop|rancher-desktop|orbstack|colima|microk8s"
)

// An allowance is what is disposable: what a team has named, and what shows it by its name.
type allowance struct {
	named [kindCount]glob.List
	// distrustsLoopback is for those whose loopback may be a tunnel.
	distrustsLoopback bool
}

// readAllowance takes `allow` as a table by kind, or as one list for every kind.
func readAllowance(config *sdk.Config) allowance {
	a := allowance{distrustsLoopback: config.Bool("hold_loopback")}
	if !config.IsTable("allow") {
		list := glob.Read(config, "allow")
		for k := range a.named[:hints] {
			a.named[k] = list
		}
		return a
	}
	table := config.Table("allow")
	for k, key := range kindKeys[:files] {
		a.named[k] = glob.Read(table, key)
	}
	a.named[files] = a.named[databases]
	return a
}

// covers reports whether all that the aim has of any one kind is disposable. A name
// that says it is production's is so only if the team has named it.
func (a allowance) covers(target aim) bool {
	isProduction := slices.ContainsFunc(slices.Concat(target.values[:]...), isProductionName)
	if target.isScratch && !isProduction {
		return true
	}
	for k, values := range target.values {
		isKept := func(value string) bool {
			showsIt := !isProduction && a.showsDisposable(target, kind(k), value)
			return !showsIt && !a.named[k].Match(value)
		}
		if len(values) > 0 && !slices.ContainsFunc(values, isKept) {
			return true
		}
	}
	return false
}

func (a allowance) showsDisposable(target aim, k kind, value string) bool {
	switch k {
	case hosts:
		return isLoopback(value) && !target.isFarAway && !a.distrustsLoopback
	case contexts:
		return words.Match(localClusters, value) || isTestName(value)
	case files, hints:
		return false
	}
	return isTestName(value)
}

func isLoopback(host string) bool {
	isAddress := strings.HasPrefix(host, "127.") && strings.Trim(host, "0123456789.") == ""
	return isAddress || (sdk.Known(host) && words.Match(loopbackHosts, host))
}

// wordsOf splits a name such as "Shop_test2" into "shop" and "test2".
func wordsOf(name string) []string {
	isSeparator := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	return strings.FieldsFunc(strings.ToLower(name), isSeparator)
}

// hasWord reports whether a name has one of some words, perhaps with a number after it.
func hasWord(name, wanted string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool {
		return words.Match(wanted, strings.TrimRight(word, "0123456789"))
	})
}

func isTestName(name string) bool { return hasWord(toolWords(name), testWords) }

// isProductionName is true of "shop-prod", but not of "non-prod" or "pre_production".
func isProductionName(name string) bool {
	previous := ""
	for _, word := range wordsOf(name) {
		if hasWord(word, productionWords) && previous != "non" && previous != "pre" {
			return true
		}
		previous = word
	}
	return false
}

// isForTests reports whether a command is a step of the project's own tests, as in
// `make test`, or is given their settings, as by `dotenv -e .env.test`.
func isForTests(call *sdk.Call, use *pattern.Use) bool {
	const testScripts = "test|tests|e2e"
	cmd := use.Command
	if isProductionName(cmd.Text + " " + strings.Join(slices.Concat(cmd.Via, cmd.Env), " ")) {
		return false
	}
	if cmd.Stored && slices.ContainsFunc(cmd.Via, func(script string) bool { return hasWord(script, testScripts) }) {
		return true
	}
	if namesTestDatabase(cmd.Text) {
		return true
	}
	namesSettings := func(arg string) bool { return strings.Contains(arg, ".env.test") }
	return slices.ContainsFunc(call.Commands, func(other sdk.Command) bool {
		isLoader := other.Wraps || other.Name == "source" || other.Name == "."
		return isLoader && slices.ContainsFunc(other.Args, namesSettings)
	})
}

// namesTestDatabase reports whether a command's text has a variable such as $TEST_DATABASE_URL.
func namesTestDatabase(text string) bool {
	return slices.ContainsFunc(strings.Split(text, "$")[1:], func(rest string) bool {
		name := strings.TrimPrefix(rest, "{")
		if end := strings.IndexAny(name, "} \"'/:"); end >= 0 {
			name = name[:end]
		}
		return hasWord(name, "test") && hasWord(name, "db|database|dsn")
	})
}
