package author

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// CasesName is the file of an author's cases.
const CasesName = "cases.toml"

// Case is a project, and the calls of one session in it.
type Case struct {
	Name string `toml:"name"`
	// Files are the project's, by their paths, and Config is the plugin's.
	Files  map[string]string `toml:"files"`
	Config map[string]any    `toml:"config"`
	// Branch, if set, makes the project a repository, with Files committed on that branch.
	Branch string `toml:"branch"`
	// Uncommitted are files that are written after that.
	Uncommitted map[string]string `toml:"uncommitted"`

	// The session is Earlier, which are commands that have succeeded, then Steps, and
	// then the call in the case's own table. Each may be left out.
	Earlier []string `toml:"earlier"`
	Steps   []Step   `toml:"step"`
	Step
}

// Title names a case in a report.
func (c Case) Title() string {
	steps := c.steps()
	return cmp.Or(c.Name, steps[len(steps)-1].title())
}

// steps returns the session, without Earlier. It is never empty.
func (c Case) steps() []Step {
	if len(c.Steps) > 0 && c.isEmpty() {
		return c.Steps
	}
	return append(slices.Clone(c.Steps), c.Step)
}

// check reports what is missing from a case, or doesn't fit together.
func (c Case) check() error {
	steps := c.steps()
	for i, step := range steps {
		if err := step.check(); err != nil {
			return c.inStep(i, err)
		}
	}
	if !steps[len(steps)-1].expectsAnything() {
		return errors.New("its last call needs `expect`, which is [] if that breaks no rule")
	}
	return nil
}

// inStep says which step an error is about, if there are several.
func (c Case) inStep(index int, err error) error {
	if len(c.Steps) == 0 {
		return err
	}
	return fmt.Errorf("step %d: %w", index+1, err)
}

// ReadCases reads a file of cases.
func ReadCases(path string) ([]Case, error) {
	data, err := disk.Read(path, tomldoc.MaxFile)
	if disk.Absent(err) {
		return nil, fault.New("there is no "+path, "`hookhost plugin new` writes one to start from")
	}
	if err != nil {
		return nil, err
	}
	cases, err := decodeCases(path, data)
	if err != nil {
		return nil, err
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s: it has no [[case]]", path)
	}
	for i, c := range cases {
		if err := c.check(); err != nil {
			return nil, fmt.Errorf("%s: case %d: %w", path, i+1, err)
		}
	}
	return cases, nil
}

func decodeCases(path string, data []byte) ([]Case, error) {
	// A checkout on Windows must not put carriage returns into the cases' texts.
	source := tomldoc.Text(data)
	var file struct {
		Cases []Case `toml:"case"`
	}
	err := toml.NewDecoder(strings.NewReader(source)).DisallowUnknownFields().Decode(&file)
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := wrong.Position()
		cause := tomldoc.Explain(wrong, source)
		return nil, fmt.Errorf("%s:%d: %s %s", path, line, cause, strings.Join(wrong.Key(), "."))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file.Cases, nil
}
