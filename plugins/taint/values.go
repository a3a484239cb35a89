package main

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/filters"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/secret"
)

// This file finds the secret values in a text. How much it takes for one depends on
// where the text is from.

const (
	// stockPasswords come with a local service, or stand where a value was hidden.
	stockPasswords = `postgres mysql mariadb redis mongo rabbitmq guest admin minio minioadmin elastic keycloak neo4j
		root user test testing local development devpass enabled disabled basic bearer oauth token hidden masked unset`
	// aboutSecrets are last words of the names that describe a secret, or that are public.
	aboutSecrets = `name file dir type header issuer audience endpoint uri host region provider algorithm mode method
		helper process store source scope scopes prefix sha sha256 checksum fingerprint version arn user username`
)

// valuesIn returns the secrets in the text of a file that is a place for them.
func valuesIn(file, text string) []string {
	if name := path.Base(file); name == ".pgpass" || name == "pgpass.conf" {
		return postgresPasswords(text)
	}
	text = withoutCertificates(text)
	if word, ok := onlyWord(text); ok && isStrong(word) {
		return []string{word}
	}
	secretLines := filters.KeepLines(text, func(line string) bool { return !isAboutASecret(settingName(line)) })
	return merge(credentialsIn(text), likelyValues(secretLines))
}

// variablesIn returns the secrets among printed variables. Those have many ids that
// look random, so only a name or a well-known shape tells a secret.
func variablesIn(text string) []string {
	secretLines := filters.KeepLines(onePerLine(text), mayGiveSecret)
	return merge(credentialsIn(text), likelyValues(secretLines))
}

// mayGiveSecret reports whether a line sets a secret's name, or has a URL.
func mayGiveSecret(line string) bool {
	return namesSecret(settingName(line)) || strings.Contains(line, "://")
}

// onePerLine gives a line of its own to each string of a list or a map that is printed in one.
func onePerLine(text string) string {
	return strings.NewReplacer(`","`, "\"\n\"", `", "`, "\"\n\"", `', '`, "'\n'", `["`, "\n\"").Replace(text)
}

// sureValuesIn returns the secrets in text that may be anything, such as source code.
func sureValuesIn(text string) []string {
	secretLines := filters.KeepLines(text, func(line string) bool { return !isAboutASecret(settingName(line)) })
	return merge(credentialsIn(text), textsOf(secretLines, secret.Settings(secretLines)))
}

// answersIn returns the secrets in what a secret manager printed: a bare value, a
// table, or JSON, which may hold more JSON in a string.
func answersIn(text string) []string {
	if word, ok := onlyWord(text); ok {
		return merge(likelyValues("secret="+word), sureValuesIn(text))
	}
	var settings []string
	for _, field := range sdk.Fields(text) {
		if strings.EqualFold(field.Key, "value") {
			settings = append(settings, "secret="+field.Value)
		}
	}
	for line := range strings.Lines(text) {
		cells := strings.Fields(strings.NewReplacer("│", " ", "|", " ").Replace(line))
		if len(cells) >= 2 && namesSecret(cells[0]) && isStrong(cells[1]) {
			settings = append(settings, "secret="+cells[1])
		}
	}
	settings = append(settings, strings.ReplaceAll(text, `\"`, `"`))
	return merge(valuesIn("", strings.Join(settings, "\n")), generatedLines(text))
}

// generatedLines returns the lines that are one generated word, other than a git object's id.
func generatedLines(text string) []string {
	const objectIDLength = 40
	var values []string
	for line := range strings.Lines(text) {
		word, ok := onlyWord(line)
		isObjectID := len(word) == objectIDLength && strings.Trim(word, hexDigits) == ""
		if ok && !isObjectID && secret.IsGenerated(word) {
			values = append(values, word)
		}
	}
	return values
}

func credentialsIn(text string) []string { return textsOf(text, secret.Credentials(text)) }

func textsOf(text string, found []secret.Credential) []string {
	var values []string
	for _, credential := range found {
		values = append(values, text[credential.Start:credential.End])
	}
	return values
}

func likelyValues(text string) []string {
	return slices.DeleteFunc(secret.Values(text), func(value string) bool {
		isPlace := strings.HasPrefix(value, "/") || strings.Contains(value, "://")
		return words.Listed(stockPasswords, strings.ToLower(value)) || (isPlace && !secret.IsGenerated(value))
	})
}

// postgresPasswords reads lines of the form host:port:database:user:password.
func postgresPasswords(text string) []string {
	const fieldCount = 5
	var values []string
	for line := range strings.Lines(text) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", fieldCount)
		if len(fields) == fieldCount && !strings.HasPrefix(line, "#") {
			values = append(values, likelyValues("password="+fields[fieldCount-1])...)
		}
	}
	return values
}

// withoutCertificates drops the PEM blocks that are public.
func withoutCertificates(text string) string {
	isPublic := false
	return filters.KeepLines(text, func(line string) bool {
		if strings.HasPrefix(line, "-----BEGIN ") {
			isPublic = strings.Contains(line, "CERTIFICATE") || strings.Contains(line, "PUBLIC KEY") ||
				strings.Contains(line, "PARAMETERS")
		}
		isKept := !isPublic && !strings.HasPrefix(line, "ssh-")
		isPublic = isPublic && !strings.HasPrefix(line, "-----END ")
		return isKept
	})
}

// settingName returns the NAME of `export NAME=value` or `"NAME": value`, or "".
func settingName(line string) string {
	end := strings.IndexAny(line, "=:")
	before := strings.Fields(line[:max(end, 0)])
	if len(before) == 0 {
		return ""
	}
	return strings.Trim(before[len(before)-1], `"'{[`)
}

func namesSecret(name string) bool { return secret.IsName(name) && !isAboutASecret(name) }

// isAboutASecret is true of names such as TOKEN_HEADER and client-certificate-data.
func isAboutASecret(name string) bool {
	name = strings.ToLower(name)
	lastWord := name[strings.LastIndexAny(name, "_-.")+1:]
	isCertificate := strings.Contains(name, "certificate") && lastWord == "data"
	isImageSigner := name == "gpg_key"                                                  // a fingerprint, in many container images
	isReference := words.Match("*existingsecret*|*secretname|*secretref|*keyref", name) // as in Helm's values
	return isCertificate || isImageSigner || isReference || (lastWord != name && words.Listed(aboutSecrets, lastWord))
}

// onlyWord returns a text that is one word and no setting, as a token's file is.
func onlyWord(text string) (string, bool) {
	word := strings.Trim(strings.TrimSpace(text), `"`)
	return word, word != "" && !strings.ContainsAny(strings.TrimRight(word, "="), " \t\r\n={:")
}

// isStrong reports whether a value is unlikely to turn up in other text by chance.
func isStrong(value string) bool {
	const (
		shortest       = 8
		shortestPhrase = 20
		letters        = "abcdefghijklmnopqrstuvwxyz"
	)
	lower := strings.ToLower(value)
	isWords := strings.Trim(lower, letters+"_-. ") == ""
	isMixed := strings.ContainsAny(lower, letters) && !isWords
	return len(value) >= shortestPhrase || (len(value) >= shortest && isMixed)
}

// merge returns the values of some lists, sorted and each once.
func merge(lists ...[]string) []string {
	values := slices.Concat(lists...)
	slices.Sort(values)
	return slices.Compact(values)
}

// distinctParts returns what tells a value from all others: the value itself, or the
// last full lines of a private key, whose first lines are like those of any other.
func distinctParts(value string) []string {
	const (
		shortestLine = 40
		mostLines    = 3
	)
	if !strings.HasPrefix(value, "-----") {
		return []string{value}
	}
	lines := strings.Fields(strings.ReplaceAll(value, `\n`, "\n"))
	lines = slices.DeleteFunc(lines, func(line string) bool { return len(line) < shortestLine })
	return lines[max(len(lines)-mostLines, 0):]
}

// shownOf returns those of a file's values that a text shows.
func shownOf(values []string, text string) []string {
	isShown := func(part string) bool { return strings.Contains(text, part) }
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		return !slices.ContainsFunc(distinctParts(value), isShown)
	})
}
