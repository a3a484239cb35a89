package harness

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/secret"
)

// object is a JSON object whose shape isn't trusted: a missing or mistyped
// value reads as empty.
type object map[string]any

func decode(data []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// asObject also takes an object that was sent as a string of JSON.
func asObject(value any) object {
	if text, ok := value.(string); ok {
		value, _ = decode([]byte(text))
	}
	o, _ := value.(map[string]any)
	return o
}

// all returns the values at paths such as "cwd workspace_roots.0".
func (o object) all(paths string) []any {
	var values []any
	for path := range strings.FieldsSeq(paths) {
		var value any = map[string]any(o)
		for key := range strings.SplitSeq(path, ".") {
			list, _ := value.([]any)
			if i, err := strconv.Atoi(key); err == nil && i < len(list) {
				value = list[i]
			} else {
				inner, _ := value.(map[string]any)
				value = inner[key]
			}
		}
		if value != nil {
			values = append(values, value)
		}
	}
	return values
}

// at returns the first of those values.
func (o object) at(paths string) any { return append(o.all(paths), nil)[0] }

// texts returns each distinct string at the paths, or in a list there.
func (o object) texts(paths string) []string {
	var texts []string
	for _, value := range o.all(paths) {
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			if text, _ := item.(string); text != "" && (len(texts) > 16 || !slices.Contains(texts, text)) {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

func (o object) text(paths string) string { return append(o.texts(paths), "")[0] }

func (o object) flag(paths string) bool { return o.at(paths) == true || o.at(paths) == "true" }

func (o object) number(paths string) (int, bool) {
	number, _ := o.at(paths).(json.Number)
	n, err := strconv.Atoi(string(number))
	return n, err == nil
}

func (o object) objects(paths string) []object {
	value := o.at(paths)
	if text, ok := value.(string); ok {
		value, _ = decode([]byte(text))
	}
	items, _ := value.([]any)
	var objects []object
	for _, item := range items {
		objects = append(objects, asObject(item))
	}
	return objects
}

// mapText returns a copy of a value with each string changed, in a fixed order.
// A "type" is left, since the harness checks it.
func mapText(value any, change func(string) string) any {
	switch v := value.(type) {
	case string:
		return change(v)
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = mapText(item, change)
		}
		return list
	case map[string]any:
		changed := maps.Clone(v)
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if key != "type" {
				changed[key] = mapText(v[key], change)
			}
		}
		return changed
	}
	return value
}

func leaves(value any) []string {
	var texts []string
	mapText(value, func(text string) string {
		if text != "" {
			texts = append(texts, text)
		}
		return text
	})
	return texts
}

// flatten is the text of a tool's output, whatever its shape.
func flatten(value any) string { return strings.Join(leaves(value), "\n") }

// masked returns the output in its own shape, less the spans of its flat text.
func masked(value any, spans []sdk.Span) any {
	offset := 0
	return mapText(value, func(text string) string {
		if text == "" {
			return text
		}
		var own []sdk.Span
		for _, span := range spans {
			if span.End > offset && span.Start < offset+len(text) {
				own = append(own, sdk.Span{Start: max(span.Start, offset) - offset, End: span.End - offset})
			}
		}
		offset += len(text) + 1
		return secret.Mask(text, own)
	})
}

// Pairs is a JSON object that keeps its keys in order.
type Pairs []Pair

// Pair is a key and its value.
type Pair struct {
	Key   string
	Value any
}

// MarshalJSON implements json.Marshaler.
func (p Pairs) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for _, pair := range p {
		members = append(members, slices.Concat(Encode(pair.Key), []byte(":"), Encode(pair.Value)))
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// Encode returns compact JSON in which < > and & stay as they are.
func Encode(value any) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}
