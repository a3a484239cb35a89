package tomldoc

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// The limits on recovery, each attempt of which decodes the file again.
const (
	maxSyntaxErrors = 20
	maxValueLines   = 500     // how far a value of several lines is followed
	maxDecoded      = 2 << 20 // bytes, over all attempts
)

// recoveringReader decodes a file by blanking each statement that is wrong and
// trying again. A statement is a table's header, or a key with its value. Given
//
//	a = 1
//	b = oops
//	c = 3
//
// it reports line 2, blanks it, and returns a and c.
type recoveringReader struct {
	path     string
	lines    []string
	problems []Problem
	decoded  int // bytes, over all attempts
}

// span is the lines from start up to end, counted from 0.
type span struct{ start, end int }

// read returns the values that can be read, or nil if it has to give up.
func (r *recoveringReader) read() map[string]any {
	var lastBlanked span
	for len(r.problems) < maxSyntaxErrors && r.decoded < maxDecoded {
		values, err := r.decode(r.lines)
		if err == nil {
			return values
		}
		faulty := r.faultyStatement(err)
		lostHeader := isHeader(r.lines[faulty.start])

		// A broken value of several lines fails line by line, but is one problem.
		continuesLast := len(r.problems) > 0 && faulty.start <= lastBlanked.end && !lostHeader
		if !continuesLast {
			message := Explain(err, strings.Join(r.lines, "\n"))
			r.problems = append(r.problems, Problem{File: r.path, Line: faulty.start + 1, Text: message})
		}

		// The keys under a lost header must not fall to the table before it.
		if lostHeader {
			faulty.end = r.nextHeader(faulty.end)
		}
		lines := r.lines[faulty.start:faulty.end]
		if strings.Join(lines, "") == "" {
			return nil // blanking these would change nothing
		}
		clear(lines)
		lastBlanked = faulty
	}
	return nil
}

func (r *recoveringReader) decode(lines []string) (map[string]any, error) {
	source := strings.Join(lines, "\n")
	r.decoded += len(source)
	values := map[string]any{}
	err := toml.Unmarshal([]byte(source), &values)
	return values, err
}

// faultyStatement returns the first statement that can't stand alone, or else
// the one at which the whole file fails with fileErr, as a repeated key does.
func (r *recoveringReader) faultyStatement(fileErr error) span {
	failingLine := errorLine(fileErr)
	for start := 0; start < len(r.lines); {
		statement, standsAlone := r.statementAt(start)
		if !standsAlone || r.failsBy(statement.end, failingLine) {
			return statement
		}
		start = statement.end
	}
	return span{start: 0, end: len(r.lines)}
}

// failsBy reports whether the file's error is within its first count lines.
// Where the decoder named no line, those lines are decoded to find out.
func (r *recoveringReader) failsBy(count, failingLine int) bool {
	if failingLine != noLine {
		return failingLine <= count
	}
	if r.decoded >= maxDecoded {
		return false
	}
	_, err := r.decode(r.lines[:count])
	return err != nil
}

// statementAt returns the statement that begins at a line: the fewest lines that
// decode by themselves. If none do, it returns that one line, and false.
func (r *recoveringReader) statementAt(start int) (span, bool) {
	lastEnd := min(start+maxValueLines, len(r.lines))
	for end := start + 1; end <= lastEnd && r.decoded < 2*maxDecoded; end++ {
		lines := r.lines[start:end]
		if len(lines) > 1 && !mayCloseValue(lines[len(lines)-1]) {
			continue
		}
		_, err := r.decode(lines)
		if err == nil {
			return span{start: start, end: end}, true
		}
		if !moreLinesMayMend(lines, err) {
			break
		}
	}
	return span{start: start, end: start + 1}, false
}

// mayCloseValue reports whether an array, a table or a string may end on a line.
func mayCloseValue(line string) bool { return strings.ContainsAny(line, `]}"'`) }

// moreLinesMayMend reports whether lines, which fail with err, may be only the
// beginning of a key's value.
func moreLinesMayMend(lines []string, err error) bool {
	hasValue := strings.Contains(lines[0], "=")
	failsAtTheEnd := errorLine(err) >= len(lines)-1
	return hasValue && (failsAtTheEnd || isUnfinishedValue(err))
}

// nextHeader returns the first header at or after a line, or the end of the file.
func (r *recoveringReader) nextHeader(line int) int {
	for line < len(r.lines) && !isHeader(r.lines[line]) {
		line++
	}
	return line
}

// isHeader tells `[table]` from `["a", "b"]`, a line of a nested array.
func isHeader(line string) bool {
	line = strings.TrimSpace(line)
	name := strings.TrimLeft(line, "[ ")
	quoted := strings.HasPrefix(name, `"`) || strings.HasPrefix(name, "'")
	return strings.HasPrefix(line, "[") && !quoted
}

// noLine is the line of an error that names none. Lines count from 1.
const noLine = 0

func errorLine(err error) int {
	decodeErr, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return noLine
	}
	line, _ := decodeErr.Position()
	return line
}

// isUnfinishedValue reports whether the input ended inside a string, an array or
// an inline table. go-toml says so only in its message.
func isUnfinishedValue(err error) bool {
	message := err.Error()
	return strings.Contains(message, "terminated") || strings.Contains(message, "incomplete")
}
