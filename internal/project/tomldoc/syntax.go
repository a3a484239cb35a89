package tomldoc

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/hookhost/hookhost/internal/disk"
)

// Text returns a file's content as UTF-8 with "\n" for each line's end, however Windows has saved it.
func Text(data []byte) string { return strings.ReplaceAll(string(disk.Text(data)), "\r\n", "\n") }

// NotUTF8 is what is said of a file in an encoding such as Windows-1252.
const NotUTF8 = "it is not UTF-8; save the file as UTF-8"

// Explain words an error of go-toml's in source. That names a character outside ASCII by
// its first byte, so that a no-break space from a web page is reported as "Â".
func Explain(err error, source string) string {
	line, offset := placeOf(err, source)
	if !utf8.ValidString(line) {
		return NotUTF8
	}
	if char, size := utf8.DecodeRuneInString(line[offset:]); size > 1 {
		return fmt.Sprintf("the character %#U can't stand here; type plain spaces and quotes", char)
	}
	return strings.TrimPrefix(err.Error(), "toml: ")
}

// placeOf returns the line of an error, and the error's offset in it. The line is "" if it names none.
func placeOf(err error, source string) (line string, offset int) {
	decodeErr, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return "", 0
	}
	number, column := decodeErr.Position() // each counts from 1
	lines := strings.Split(source, "\n")
	if number > len(lines) {
		return "", 0
	}
	line = lines[number-1]
	return line, min(column-1, len(line))
}
