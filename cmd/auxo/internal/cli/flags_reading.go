package cli

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/plate"
)

// The help of --interval, whose effect differs by command.
const (
	thinInterval    = "thin the curves to this interval, such as 30m"
	learnerInterval = "time between the points that the model takes, such as 30m " +
		"(default the curves' coarsest, for at most 300 points)"
)

// addReading adds the flags that say how to read an experiment and which part to use. It returns the layout's path.
func addReading(flags *pflag.FlagSet, reading *analysis.Reading, intervalHelp string) (layout *string) {
	layout = flags.String("layout", "", "read what is in each well from `FILE`: a table keyed by well or id, or grids")
	flags.StringArrayVar(&reading.Channels, "channel", nil,
		"use the channel with this `NAME`, or this part of one (repeatable)")
	flags.Var(conditions(&reading.Where), "where",
		"keep only the matching samples or, with != for =, the others (repeatable)")
	flags.Var(conditions(&reading.Blank), "blank",
		"treat the matching samples as blanks too, such as well=H12 (repeatable)")
	flags.Var(hours(&reading.Since), "since", "drop the readings before this time, such as 2h")
	flags.Var(hours(&reading.Until), "until", "drop the readings after this time, such as 24h")
	flags.Var(hours(&reading.Interval), "interval", intervalHelp)
	addFormat(flags, &reading.Format)
	return layout
}

// addLooking adds the flags of a command that only looks at the files.
func addLooking(flags *pflag.FlagSet, reading *analysis.Reading) {
	flags.Var(hours(&reading.Interval), "interval", "time between reads, for a file that has no times")
	addFormat(flags, &reading.Format)
}

func addFormat(flags *pflag.FlagSet, format *plate.Options) {
	timeUnit := parsed("UNIT", &format.TimeUnit, parseTimeUnit)
	flags.Var(enumerated{timeUnit, []string{"s", "min", "h", "d"}}, "time-unit",
		"unit of times for which the file states none: s, min, h or d")
	flags.StringVar(&format.TimeColumn, "time-column", "", "take the times from column `COL`, if its header is unusual")
	flags.StringSliceVar(&format.ID, "id", nil, "identify each curve of a tidy table by the columns `COL,...`")
	flags.StringVar(&format.Sheet, "sheet", "", "read only the worksheet `NAME`")
	flags.Var(enumerated{parsed("MARK", &format.Decimal, parseDecimalMark), []string{"point", "comma"}}, "decimal",
		"point or comma, where a number such as 1,234 could be read both ways")
	flags.Var(parsed("A1-H12", &format.Wells, curve.ParseWells), "wells",
		"the wells of a file that names none, along the rows, or with /down after them")
	flags.Var(choice(&format.Stitch, plate.StitchAuto, plate.StitchAlways, plate.StitchNever), "stitch",
		"whether sheets, loops and files of the same wells are one run: --stitch, or --stitch=no (default auto)")
	flags.Lookup("stitch").NoOptDefVal = plate.StitchAlways.String()
	flags.Var(duration(&format.Pause), "pause",
		"how long each restart held up a stitched run, where the files do not tell, such as 15m")
}

func parseTimeUnit(s string) (time.Duration, error) {
	unit, ok := plate.ParseTimeUnit(s)
	if !ok {
		return 0, errors.New("choose from s, min, h, d")
	}
	return unit, nil
}

func parseDecimalMark(s string) (plate.DecimalMark, error) {
	switch s {
	case "point", ".":
		return plate.Point, nil
	case "comma", ",":
		return plate.Comma, nil
	default:
		return 0, errors.New("choose from point, comma")
	}
}

func addBackground(flags *pflag.FlagSet, background *growth.Correction) {
	flags.Var(value{"HOW", func(s string) error { return setBackground(background, s) }}, "background",
		"what to subtract: auto (any blanks; without them an estimate, for traits and the log scale), "+
			"min (each well's lowest reading), none, or a number (default auto)")
	flags.Var(positive(&background.Inoculum), "inoculum",
		"the starting density above the background, as this reader would measure it, if known")
}

func setBackground(background *growth.Correction, s string) error {
	level, isNumber := parseFinite(s)
	background.Level = 0 // the flag may have been given before
	switch word := strings.ToLower(s); {
	case word == "auto":
		background.Background = growth.Auto
	case word == "min":
		background.Background = growth.Minimum
	case word == "none" || isNumber:
		background.Background = growth.Fixed
		background.Level = level
	default:
		return errors.New("choose from auto, min, none, or give a number")
	}
	return nil
}

// addCalibration is for the commands that measure traits.
func (a *invocation) addCalibration(flags *pflag.FlagSet) {
	flags.StringVar(&a.calibration, "calibration", "",
		"correct the reader's saturation by the dilution series or the paired readings in `FILE`")
}
