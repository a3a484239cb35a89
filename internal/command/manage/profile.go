package manage

import (
	"embed"
	"fmt"
	"strings"

	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// A profile is a commented config to start from, in profiles/NAME.toml.
//
//go:embed profiles
var profiles embed.FS

// Profiles returns the names that `--profile` takes.
func Profiles() []string {
	entries, _ := profiles.ReadDir("profiles")
	var names []string
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".toml"))
	}
	return names
}

// An Offer is a profile that `init` offers.
type Offer struct {
	Profile string
	Summary string
}

// Offers returns them, the one to recommend first.
func Offers() []Offer {
	return []Offer{
		{"everyday", "Quiet. It saves what can be saved, and asks only about what can't be undone."},
		{"relaxed", "Feature branches are free, and the rest waits for you."},
		{"strict", "For agents that nobody watches. What would ask is denied."},
		{"none", "Each policy's own stances, under which every push waits for you."},
	}
}

// ReadProfile returns the profile of a name. That of "none" is an empty config.
func ReadProfile(name string) (project.Profile, error) {
	if name == "none" {
		return project.Profile{Name: name}, nil
	}
	config, err := profiles.ReadFile("profiles/" + name + ".toml")
	if err != nil {
		cause := fmt.Sprintf("there is no profile %.40q", name)
		return project.Profile{}, fault.New(cause, "--profile takes "+strings.Join(Profiles(), ", ")+" or none")
	}
	return project.Profile{Name: name, Config: string(config)}, nil
}
