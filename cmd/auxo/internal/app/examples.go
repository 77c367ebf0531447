package app

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/cmd/auxo/internal/experiment"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/forecast"
)

// example is an experiment made of the demo's files.
type example struct {
	Key string `json:"key"`
	// Label starts with a capital of ASCII.
	Label string `json:"label"`

	// plate is empty for the study of isolates, which has no curves.
	plate string
	// layout is empty if it needs none.
	layout string
	// calibration is empty if it needs none.
	calibration string
	// analyses are set up, and wait to be run.
	analyses []experiment.Analysis
}

// exampleOf returns the example with one of the demo's plates, such as that called dose.
func exampleOf(key, label, plate string, analyses ...experiment.Analysis) example {
	return example{
		Key:      key,
		Label:    label,
		plate:    "demo_" + plate + ".csv",
		layout:   "demo_" + plate + "_layout.csv",
		analyses: analyses,
	}
}

func prepared(command string, options experiment.Options) experiment.Analysis {
	return experiment.Analysis{Name: command, Command: command, Options: options}
}

var examples = []example{
	{Key: "mutants", Label: "Mutants in three media", plate: "demo_plate.csv", layout: "demo_layout.csv"},
	exampleOf("doses", "A dilution series", "dose"),
	exampleOf("synergy", "Two drugs together", "dose",
		prepared("dose", experiment.Options{option.Dose: {"amoxicillin", "inhibitor"}})),
	exampleOf("diauxie", "Growth on two sugars", "diauxie", prepared("traits", nil)),
	exampleOf("phage", "Lysis by phage", "phage",
		prepared("traits", nil), prepared("dose", experiment.Options{option.Dose: {"MOI"}})),
	exampleOf("reporter", "Fluorescent reporters", "reporter", prepared("reporter", experiment.Options{
		option.Signal:   {"GFP", "mCherry"},
		option.Negative: {"strain=unlabelled"},
		option.Control:  {"IPTG (µM)=0"},
	})),
	exampleOf("inducer", "An inducer's doses", "reporter", prepared("dose", experiment.Options{
		option.Dose:     {"IPTG (µM)"},
		option.Signal:   {"GFP"},
		option.Negative: {"strain=unlabelled"},
	})),
	exampleOf("nutrient", "A nutrient's doses", "nutrient",
		prepared("dose", experiment.Options{option.Dose: {"acetate (mM)"}})),
	exampleOf("screen", "A screen of substrates", "screen",
		prepared("screen", experiment.Options{option.Control: {"substrate=negative control"}})),
	exampleOf("calibration", "A reader that saturates", "dense").calibratedBy("demo_calibration.csv"),
	{
		Key:   "communities",
		Label: "Communities of eight species",
		plate: "demo_communities.csv",
		analyses: []experiment.Analysis{
			prepared("forecast", experiment.Options{option.From: {forecast.FromInitial}}),
			prepared("infer", experiment.Options{option.Model: {forecast.CommunityModel}}),
		},
	},
	{Key: "isolates", Label: "Resistance from genomes"},
}

// calibratedBy returns the example with an analysis of traits that takes one of the demo's files for its calibration.
func (e example) calibratedBy(file string) example {
	e.calibration = file
	options := experiment.Options{option.Calibration: {path.Join(experiment.InputsFolder, file)}}
	e.analyses = append(e.analyses, prepared("traits", options))
	return e
}

func (s *Server) createExample(r *http.Request) (created, error) {
	place := slices.IndexFunc(examples, func(e example) bool { return e.Key == r.PathValue("example") })
	if place < 0 {
		return created{}, fmt.Errorf("there is no example called %q", r.PathValue("example"))
	}
	chosen := examples[place]
	name, err := s.options.Shelf.Create(r.Context(), "Example of "+strings.ToLower(chosen.Label[:1])+chosen.Label[1:])
	if err != nil {
		return created{}, err
	}
	folder, err := s.options.Shelf.Folder(name)
	if err != nil {
		return created{}, err
	}
	if chosen.plate == "" {
		return created{Folder: name}, fillWithIsolates(r.Context(), folder)
	}
	return created{Folder: name}, chosen.fill(r.Context(), folder)
}

func (e example) fill(ctx context.Context, folder experiment.Folder) error {
	files := analysis.DemoFiles(analysis.DefaultSeed)
	fileNamed := func(name string) analysis.File {
		return files[slices.IndexFunc(files, func(file analysis.File) bool { return file.Name == name })]
	}
	plate, err := addInput(ctx, folder, fileNamed(e.plate))
	if err != nil {
		return err
	}
	if e.calibration != "" {
		if _, err := addInput(ctx, folder, fileNamed(e.calibration)); err != nil {
			return err
		}
	}
	now, err := folder.Read()
	if err != nil {
		return err
	}
	now.Recipe.Files = []string{plate}
	now.Recipe.Analyses = e.analyses
	if now, err = folder.SaveRecipe(ctx, now.Revision, now.Recipe); err != nil || e.layout == "" {
		return err
	}
	_, err = folder.SaveLayout(ctx, now.Revision, fileNamed(e.layout))
	return err
}

// addInput copies a file into an experiment, and returns its path there.
func addInput(ctx context.Context, folder experiment.Folder, file analysis.File) (string, error) {
	var content bytes.Buffer
	if err := file.Write(&content); err != nil {
		return "", err
	}
	return folder.AddInput(ctx, path.Base(file.Name), &content)
}

func fillWithIsolates(ctx context.Context, folder experiment.Folder) error {
	optionOf := map[string]option.Option{
		"gene_presence_absence.csv": option.Features,
		"mic.csv":                   option.Traits,
		"breakpoints.csv":           option.Breakpoints,
		"amrfinder.tsv":             option.Known,
	}
	options := experiment.Options{}
	for _, file := range analysis.DemoIsolates(analysis.DefaultSeed) {
		added, err := addInput(ctx, folder, file)
		if err != nil {
			return err
		}
		o := cmp.Or(optionOf[path.Base(file.Name)], option.GFF)
		options[o] = append(options[o], added)
	}
	now, err := folder.Read()
	if err != nil {
		return err
	}
	now.Recipe.Analyses = []experiment.Analysis{prepared("genome", options)}
	_, err = folder.SaveRecipe(ctx, now.Revision, now.Recipe)
	return err
}
