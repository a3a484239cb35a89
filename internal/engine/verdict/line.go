package verdict

import "strings"

// Line is the finding in full: its policy in brackets, what matched, and what to
// do instead.
func (f Finding) Line() string { return f.lineWith(f.Remedy) }

func (f Finding) lineWith(remedy string) string {
	line := "[" + f.Policy + "] " + strings.TrimSpace(f.Message+" "+remedy)
	if f.Reference != "" {
		line += " See " + f.Reference + "."
	}
	return line
}

// sessionLine is Line, but a warning leaves out a remedy that was written for a
// hold. That would tell the agent to stop.
func (f Finding) sessionLine() string {
	if f.Softened {
		return f.lineWith("")
	}
	return f.Line()
}

// askLine is the finding for the person who is asked. The remedy is for the agent,
// which reads it after a no.
func (f Finding) askLine() string {
	remedy := withoutAsking(f.Remedy)
	if remedy == "" || f.Softened {
		return f.lineWith("")
	}
	return f.lineWith("Advice to the agent if you say no: " + remedy)
}

// withoutAsking drops from a remedy the advice to ask the user, who is being asked.
// Of "Make a draft, or ask the user." it leaves "Make a draft."
func withoutAsking(remedy string) string {
	var kept []string
	for _, sentence := range strings.SplitAfter(remedy, ". ") {
		if strings.HasPrefix(sentence, "Ask the user") {
			continue
		}
		for _, clause := range []string{", or ask the user", ", and ask the user"} {
			if alternative, _, asks := strings.Cut(sentence, clause); asks {
				sentence = alternative + ". "
			}
		}
		kept = append(kept, sentence)
	}
	return strings.TrimSpace(strings.Join(kept, ""))
}

// Gist is the same for findings that say the same thing of different commands or
// files, which a message puts in backticks.
func (f Finding) Gist() string {
	gist := f.Name()
	for i, part := range strings.Split(f.Message, "`") {
		if i%2 == 0 {
			gist += "`" + part
		}
	}
	return gist
}
