package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/text/fault"
)

// OffSwitch is a setting that keeps a harness from running hookhost's entries.
type OffSwitch struct {
	// Key is its path in a file, such as "hooksConfig.enabled".
	Key string
	// Alias, if set, is an older name for it.
	Alias string
	// Value is the value that turns the hooks off.
	Value any
	// Names is set if the setting can be a list. It reports whether the list picks
	// out the entries.
	Names func(list []string, in Installation) bool
	// ReadFrom says which files the harness heeds it in.
	ReadFrom Reach
	// SparesManaged says that an administrator's entries still run.
	SparesManaged bool
	// SparesPlugin, if set, reports whether the entries of a plugin still run.
	SparesPlugin func(Plugin) bool
}

func (o OffSwitch) spares(in Installation) bool {
	if in.Plugin != nil {
		return o.SparesPlugin != nil && o.SparesPlugin(*in.Plugin)
	}
	return o.SparesManaged && in.Managed
}

// Reach is the files in which a setting counts.
type Reach int

// The reaches of an [OffSwitch].
const (
	// StrongestLayer is the last of Setup.Layers that has the setting, so one file can
	// turn on again what a weaker one turned off.
	StrongestLayer Reach = iota
	// StrongestManagedLayer is the same, among an administrator's files alone.
	StrongestManagedLayer
	// StrongestUnsharedLayer is the same, without the files that are Layer.Shared.
	StrongestUnsharedLayer
	// AnyLayer is all of Setup.Layers: none can undo another.
	AnyLayer
	// OwnersLayers is the user's files for the user's entries, and the project's
	// for the project's.
	OwnersLayers
	// HooksFile is the file that holds the entries.
	HooksFile
	// TheEntry is the entry that runs before a tool.
	TheEntry
)

// OffVariable is a variable that keeps a harness from running hookhost's entries.
type OffVariable struct {
	Name string
	// SparesUser says that the user's entries still run.
	SparesUser bool
	// Key, if set, is where the settings can set it too, such as "env.NAME".
	Key string
}

// source is settings, and the file that they came from.
type source struct {
	file     string
	managed  bool
	settings object
}

// CheckSwitches reports a setting or a variable that turns an installation off, with
// its remedy. A variable is seen only if hookhost was started with it too.
func (d *Dialect) CheckSwitches(in Installation) error {
	for _, offSwitch := range d.OffSwitches {
		if offSwitch.spares(in) {
			continue
		}
		if from, isOff := offSwitch.findIn(d.sourcesOf(offSwitch.ReadFrom, in), in); isOff {
			return from.turnsHooksOff(offSwitch.keyIn(from.settings))
		}
	}
	for _, variable := range d.OffVariables {
		if err := d.checkVariable(variable, in); err != nil {
			return err
		}
	}
	return nil
}

func (d *Dialect) checkVariable(variable OffVariable, in Installation) error {
	if variable.SparesUser && in.User {
		return nil
	}
	if isTruthy(in.Env.Get(variable.Name)) {
		return fault.New("the variable "+variable.Name+" turns hooks off", "unset it")
	}
	if variable.Key == "" {
		return nil
	}
	for _, from := range slices.Backward(d.sourcesOf(StrongestLayer, in)) {
		value := from.settings.at(variable.Key)
		if isTruthy(fmt.Sprint(value)) {
			return from.turnsHooksOff(variable.Key)
		}
		if value != nil {
			break
		}
	}
	return nil
}

func isTruthy(value string) bool {
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(strings.TrimSpace(value)))
}

func (s source) turnsHooksOff(key string) error {
	remedy := "remove it"
	if s.managed {
		remedy = "ask your administrator to remove it"
	}
	return fault.New(fmt.Sprintf("`%s` in %s turns hookhost's hook off", key, s.file), remedy)
}

// sourcesOf reads the files within a reach, the weakest first.
func (d *Dialect) sourcesOf(reach Reach, in Installation) []source {
	var sources []source
	switch reach {
	case HooksFile:
		return []source{{file: in.File, settings: readSettings(in.File)}}
	case TheEntry:
		for _, entry := range in.Entries {
			if entry.Event == d.BeforeTool() {
				sources = append(sources, source{file: in.File, settings: entry.Fields})
			}
		}
		return sources
	}
	for _, layer := range d.Layers {
		if !reach.includes(layer, in) {
			continue
		}
		for _, pattern := range d.pathsOf(layer, in) {
			for _, file := range expand(pattern) {
				sources = append(sources, source{file: file, managed: layer.Managed, settings: readSettings(file)})
			}
		}
	}
	return sources
}

func (r Reach) includes(layer Layer, in Installation) bool {
	switch r {
	case StrongestManagedLayer:
		return layer.Managed
	case StrongestUnsharedLayer:
		return !layer.Shared
	case OwnersLayers:
		return (layer.In == InUserFolder) == in.User
	}
	return true
}

// findIn returns the source that has the switch off, if one does and counts.
func (o OffSwitch) findIn(sources []source, in Installation) (from source, isOff bool) {
	for _, from := range slices.Backward(sources) {
		key := o.keyIn(from.settings)
		value := from.settings.at(key)
		if value == nil {
			continue
		}
		isListed := o.Names != nil && o.Names(from.settings.texts(key), in)
		if value == o.Value || isListed {
			return from, true
		}
		if o.ReadFrom != AnyLayer {
			break
		}
	}
	return source{}, false
}

// keyIn returns the name by which some settings know the switch.
func (o OffSwitch) keyIn(settings object) string {
	if settings.has(o.Key) {
		return o.Key
	}
	return cmp.Or(o.Alias, o.Key)
}
