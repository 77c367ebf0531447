package cli

import (
	"encoding/hex"
	"errors"
	"image/color"
	"regexp"
	"strings"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/report"
)

func addStyleFlags(flags *pflag.FlagSet, style *report.Style) {
	flags.Var(millimetres(&style.Width), string(option.FigureWidth),
		"width of every figure, such as 89 for one column of a journal")
	flags.Var(millimetres(&style.Height), string(option.FigureHeight),
		"height of every figure (default: what its panels need)")
	flags.Var(renaming(&style.Labels), string(option.FigureLabel), "show another label in the figures; may be repeated")
	flags.Var(list("VALUE,...", &style.Order, word), string(option.FigureOrder),
		"put these values of the layout first in the figures")
	flags.Var(list("VALUE,...", &style.Hide, word), string(option.FigureHide),
		"leave the conditions with these values, such as M9 or iptg=no, out of the figures that compare them")
	flags.Var(colouring(&style.Colours), string(option.FigureColour),
		"give a value of the layout this colour, such as 'wt=#000000'; may be repeated")
	flags.BoolVar(&style.Log, "figure-log", false, "draw mean curves and dot plots on logarithmic axes")
}

func millimetres(target *float64) pflag.Value {
	size := within(target, report.MinFigureSize, report.MaxFigureSize)
	return value{"MM", func(s string) error { return size.Set(strings.TrimSuffix(strings.ToLower(s), "mm")) }}
}

func word(target *string) pflag.Value {
	return parsed("VALUE", target, func(s string) (string, error) { return s, nil })
}

// renaming reads OLD=NEW, and adds it to those of any earlier use of the flag.
func renaming(target *map[string]string) pflag.Value {
	return value{"OLD=NEW", func(s string) error {
		old, renamed, found := strings.Cut(s, "=")
		if !found || old == "" {
			return errors.New("write it like 'Optical density=OD600'")
		}
		if *target == nil {
			*target = map[string]string{}
		}
		(*target)[strings.TrimSpace(old)] = strings.TrimSpace(renamed)
		return nil
	}}
}

// colourAssignment matches a value, and the red, green and blue of its colour.
var colourAssignment = regexp.MustCompile(`^(.+)=\s*#?([[:xdigit:]]{6})$`)

// colouring reads VALUE=#RRGGBB, and adds it to those of any earlier use of the flag.
func colouring(target *map[string]color.NRGBA) pflag.Value {
	return value{"VALUE=#RRGGBB", func(s string) error {
		parts := colourAssignment.FindStringSubmatch(s)
		if parts == nil {
			return errors.New("write it like 'wild type=#0072b2'")
		}
		primaries, _ := hex.DecodeString(parts[2]) // the pattern has checked them
		if *target == nil {
			*target = map[string]color.NRGBA{}
		}
		(*target)[strings.TrimSpace(parts[1])] = color.NRGBA{R: primaries[0], G: primaries[1], B: primaries[2], A: 0xff}
		return nil
	}}
}
