package sdk

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

// fill sets every field, so that one which wire.go leaves out is noticed.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("a \"b\"\\\n\x01 é <😀> " + Unknown)
	case reflect.Int:
		v.SetInt(-7)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0))
		fill(v.Index(1))
	default:
		for _, field := range v.Fields() {
			fill(field)
		}
	}
}

func agrees[T any, P object[T]](t *testing.T) {
	var want, viaHost T
	fill(reflect.ValueOf(&want).Elem())
	if err := json.Unmarshal(encode(P(&want)), &viaHost); err != nil || !reflect.DeepEqual(viaHost, want) {
		t.Errorf("%T from a guest: %v\n%+v", want, err, viaHost)
	}
	inOrder, _ := json.Marshal(want)
	var tree any
	_ = json.Unmarshal([]byte(strings.ReplaceAll(string(inOrder), `{"`, `{"new":{"a":[1.5,null]},"`)), &tree)
	sortedAndGrown, _ := json.MarshalIndent(tree, "", " ")
	for _, text := range [][]byte{inOrder, sortedAndGrown} {
		if got, ok := decode[T, P](string(text)); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%T from the host:\n%+v", want, got)
		}
	}
}

func TestWireAgreesWithTheTags(t *testing.T) {
	agrees[Facts](t)
	agrees[Manifest](t)
	agrees[Answer](t)
	agrees[FileQuery](t)
	agrees[Reply](t)
}

func FuzzGuestJSON(f *testing.F) {
	f.Add(`{"event":"before","tool":{"name":"\ud83d\ude00"},"content":null,"commands":[{"args":["a",1],"git":{}}]}`)
	f.Add(`{"paths":["a"],"rule":[{"id":-1e3}]`)
	f.Fuzz(func(t *testing.T, text string) {
		facts, ok := decode[Facts](text)
		if json.Valid([]byte(text)) && strings.HasPrefix(text, "{") && !ok {
			t.Error("valid JSON was refused")
		}
		if !json.Valid(encode(&facts)) {
			t.Error("it wrote invalid JSON")
		}
		newConfig([]byte(text)).rejectUnread()
	})
}
