package inline

import (
	"encoding/base64"
	"encoding/hex"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
)

// The few functions with which code builds paths and commands. What any other
// returns is unknown.

// callResult returns what a function or a receiver's method gives.
func callResult(receiver value, function string, args []value) value {
	// Many take their subject either way: path.resolve() and resolve(path).
	subject := receiver
	if len(args) > 0 {
		subject = args[0]
	}
	switch function {
	case "split":
		return splitValue(receiver.text(), texts(args))
	case "join":
		return joined(receiver, args)
	case "format":
		return formatted(receiver.text(), "{}", "{", args)
	case "Path":
		return joinedPath(args)
	case "joinpath":
		return joinedPath(slices.Concat([]value{receiver}, args))
	case "resolve":
		if len(args) > 1 {
			return joinedPath(args)
		}
		return subject
	case "dirname":
		return parent(subject, 1)
	case "home", "homedir":
		return pathValue("~")
	case "getenv", "get":
		if subject.text() == "HOME" {
			return pathValue("~")
		}
	case "expanduser", "expand_path", "absolute", "abspath", "realpath", "normpath", "fileURLToPath", "str", "list",
		"which":
		if len(args) <= 1 {
			return subject
		}
	case "decode", "toString":
		return receiver
	case "b64decode", "atob", "decode64", "decode_base64", "base64_decode":
		return decoded(subject, "base64")
	case "fromhex", "unhexlify", "hex2bin":
		return decoded(subject, "hex")
	case "from": // Buffer.from(text, "base64")
		if len(args) == 2 {
			return decoded(subject, args[1].text())
		}
	}
	return unknownValue()
}

// property returns a member that is not called, as in Path("a/b").parent.
func property(receiver value, name string) value {
	if name == "parent" && receiver.isPath {
		return parent(receiver, 1)
	}
	return unknownValue()
}

// element returns a member's element, as in os.environ["HOME"] and path.parents[1].
func element(receiver value, name, index string) value {
	if text.Listed("environ ENV $ENV", name) && index == "HOME" {
		return pathValue("~")
	}
	levels, err := strconv.ParseUint(index, 10, 4)
	if name != "parents" || err != nil {
		return unknownValue()
	}
	return parent(receiver, int(levels)+1)
}

// parent returns the folder some levels above an absolute path. Of a relative one
// it can't be told, since resolve() and abspath() leave it as it is here.
func parent(of value, levels int) value {
	dir := of.text()
	isAbsolute := strings.HasPrefix(dir, "/") || strings.Index(dir, ":") == 1
	if !isAbsolute || !sdk.Known(dir) {
		return pathValue(sdk.Unknown)
	}
	for range levels {
		dir = path.Dir(dir)
	}
	return pathValue(dir)
}

// splitValue reads text.split(), text.split(",") and shlex.split(text).
func splitValue(receiver string, args []string) value {
	isFunction := receiver == sdk.Unknown
	switch {
	case isFunction && len(args) == 1 && strings.ContainsFunc(args[0], unicode.IsLetter):
		return wordsValue(strings.Fields(args[0]))
	case isFunction:
		return unknownValue()
	case len(args) == 0 || args[0] == sdk.Unknown: // JavaScript's /\s+/
		return wordsValue(strings.Fields(receiver))
	}
	return wordsValue(strings.SplitN(receiver, args[0], maxTokens))
}

// joined reads path.join(a, b), " ".join(words) and words.join(" ").
func joined(receiver value, args []value) value {
	switch {
	case len(args) > 1:
		return joinedPath(args)
	case len(args) == 0:
		return unknownValue()
	case receiver.isList:
		return joinedWords(receiver.words, args[0].text())
	case args[0].isList:
		return joinedWords(args[0].words, receiver.text())
	}
	return unknownValue()
}

func joinedWords(words []string, separator string) value {
	size := 0
	for _, word := range words {
		size += len(word) + len(separator)
	}
	if size > maxStringSize || len(words) == 0 {
		return unknownValue()
	}
	return stringValue(strings.Join(words, separator))
}

func joinedPath(parts []value) value { return pathValue(joinedWords(texts(parts), "/").text()) }

// formatted fills a format's plain holes, such as "%s". From the first that is
// not plain, which begins with opener, the rest is unknown.
func formatted(format, hole, opener string, args []value) value {
	filled := ""
	for {
		start := strings.Index(format, opener)
		switch {
		case start < 0:
			return stringValue(filled + format)
		case len(args) == 0 || !strings.HasPrefix(format[start:], hole) || len(filled) > maxStringSize:
			return stringValue(filled + format[:start] + sdk.Unknown)
		}
		filled += format[:start] + args[0].text()
		format = format[start+len(hole):]
		args = args[1:]
	}
}

func decoded(encoded value, encoding string) value {
	var data []byte
	var err error
	switch encoding {
	case "base64":
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded.text(), "=\n"))
	case "hex":
		data, err = hex.DecodeString(encoded.text())
	default:
		return unknownValue()
	}
	if err != nil {
		return unknownValue()
	}
	return stringValue(mark.Plain(string(data)))
}
