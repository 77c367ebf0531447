package app

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/internal/slice"
)

// formOf returns the form of a command.
func formOf(forms []Form, command string) (Form, error) {
	place := slices.IndexFunc(forms, func(f Form) bool { return f.Command == command })
	if place < 0 {
		commands := slice.Map(forms, func(f Form) string { return f.Command })
		return Form{}, fmt.Errorf("there is no analysis called %q; choose from %s", command, strings.Join(commands, ", "))
	}
	return forms[place], nil
}

// commandLine returns the command that an analysis stands for, as it would be typed in the experiment's folder.
func commandLine(forms []Form, now experiment.Snapshot, a experiment.Analysis) ([]string, error) {
	form, err := formOf(forms, a.Command)
	if err != nil {
		return nil, err
	}
	if err := checkShared(forms, now.Recipe.Options); err != nil {
		return nil, err
	}
	files := a.Options[Files]
	if form.TakesCurves && len(files) == 0 {
		files = now.Recipe.Files
	}
	options := experiment.Options{}
	isOwnCurves := func(file string) bool { return slices.Contains(now.Recipe.Files, file) }
	if slices.ContainsFunc(slices.Concat(files, a.Options[option.Curves]), isOwnCurves) {
		options = sharedWith(form, now)
	}
	maps.Copy(options, a.Options)

	paths := slices.Concat(a.Options[SavedModel], a.Options[SimulatedModel], files)
	for _, path := range paths {
		if err := experiment.CheckPath(path); err != nil {
			return nil, err
		}
	}
	flags, err := flagsOf(form, options)
	return slices.Concat([]string{a.Command}, paths, flags, []string{"--out=" + a.Results()}), err
}

// sharedWith returns the layout, and those of the experiment's own options that a form has.
func sharedWith(form Form, now experiment.Snapshot) experiment.Options {
	options := experiment.Options{}
	for o, values := range now.Recipe.Options {
		if _, isTaken := form.field(o); isTaken {
			options[o] = values
		}
	}
	if now.LayoutSHA256 != "" {
		options[option.Layout] = []string{experiment.LayoutName}
	}
	return options
}

// checkShared refuses an option that no analysis would take, since it would otherwise be passed over in silence.
func checkShared(forms []Form, options experiment.Options) error {
	for _, o := range slices.Sorted(maps.Keys(options)) {
		takes := func(form Form) bool {
			_, isTaken := form.field(o)
			return isTaken
		}
		if !slices.ContainsFunc(forms, takes) {
			return fmt.Errorf("no analysis has the option %q; correct it in %s", string(o), experiment.RecipeName)
		}
	}
	return nil
}

func flagsOf(form Form, options experiment.Options) ([]string, error) {
	var flags []string
	for _, o := range slices.Sorted(maps.Keys(options)) {
		field, isTaken := form.field(o)
		if !isTaken {
			return nil, fmt.Errorf("%s has no option %q; correct it in %s", form.Command, string(o), experiment.RecipeName)
		}
		if o == SavedModel || o == SimulatedModel || o == Files {
			continue
		}
		for _, value := range options[o] {
			if field.SplitsAtCommas && strings.ContainsAny(value, `,"`) {
				value = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
			}
			flags = append(flags, "--"+string(o)+"="+value)
		}
	}
	return flags, nil
}

// isOfReport reports whether an argument changes only how a result is drawn.
func isOfReport(argument string) bool {
	return strings.HasPrefix(argument, "--figure") || strings.HasPrefix(argument, "--title=")
}
