package programs

import (
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

// typeIntoPane records the lines that `tmux send-keys` types and enters. What runs in the
// pane can't be known, so it is taken for a shell in the same folder.
func typeIntoPane(p *effect.Process, args options.Parsed) {
	if !text.Listed("send-keys send", firstOperand(args)) {
		return
	}
	var line strings.Builder
	for _, key := range args.Operands[1:] {
		switch strings.ToLower(key) {
		case "enter", "kpenter", "c-m", "c-j":
			runOption(p, line.String())
			line.Reset()
		case "c-c", "c-u":
			line.Reset()
		case "space":
			line.WriteString(" ")
		default:
			line.WriteString(key)
		}
	}
}
