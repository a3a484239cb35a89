package jsonc_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/internal/text/jsonc"
)

func TestCommentsAndTrailingCommasGo(t *testing.T) {
	var list []int
	err := json.Unmarshal(jsonc.Standard([]byte("[1, /* two */ 3,] // the end")), &list)
	if err != nil || len(list) != 2 || list[1] != 3 {
		t.Errorf("got %v, %v", list, err)
	}
}

func TestWhatCannotBeReadStaysAsItIs(t *testing.T) {
	for _, source := range []string{"[1 /* no end", strings.Repeat("[", 100_000), strings.Repeat("[", 4<<20)} {
		if got := jsonc.Standard([]byte(source)); string(got) != source {
			t.Errorf("%.20q became %.20q", source, got)
		}
	}
}
