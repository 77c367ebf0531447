package analysis

import (
	"context"
	"io"
	"math"
	"path/filepath"

	"github.com/auxo-bio/auxo/calibration"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/text"
)

// Calibration is the section of a Result with the correction of the reader's saturation.
type Calibration struct {
	*calibration.Curve
	// Name is that of its file.
	Name string
}

func (r *run) readCalibration(ctx context.Context, source Source, reading Reading) error {
	if !source.given() {
		return nil
	}
	fitted, hash, err := parse(ctx, source, func(name string, content io.Reader) (*calibration.Curve, error) {
		return calibration.Read(name, content, byte(reading.Format.Decimal))
	})
	if err != nil {
		return err
	}
	const format = "calibration"
	r.addInput(source, format, hash, format+", "+text.Count(len(fitted.Points), "reading"))
	r.Calibration = &Calibration{Curve: fitted, Name: filepath.Base(source.Name)}
	for _, reading := range fitted.LeftOut {
		r.Notes.Warnf(code.BadCalibration, "The sample that reads %s in %s lies far from the curve of the others, and "+
			"was left out. Check it for a slip.", phrase.Number(reading), r.Calibration.Name)
	}
	return nil
}

// calibrated returns all the samples, and how to correct them, once any calibration has been applied to a channel.
// A calibration holds for one wavelength, and so for the first channel that measures cells.
func (r *run) calibrated(
	ctx context.Context, channel string, how growth.Correction,
) (*curve.Set, growth.Correction, error) {
	all := r.curves.all
	if r.Calibration == nil || channel != r.curves.growthChannels()[0] {
		return all, how, nil
	}
	if !growth.InDensityUnits(all.Samples, channel) {
		return nil, how, r.failed(curve.Errorf(code.NotADensity,
			"%v corrects optical densities, and %s cannot be that; choose another with %v",
			option.Calibration, curve.NameChannels(channel), option.Channel.Among(all.Channels...)))
	}
	mediumOf, err := r.mediaOf(ctx, channel, how)
	if err != nil {
		return nil, how, err
	}
	set := all.Map(func(s curve.Series) curve.Series { return s }) // each sample gets a map of its own
	selected := r.curves.selectedIDs()
	var pastRange curve.IDs
	for _, sample := range set.Samples {
		if readings, has := sample.Series[channel]; has && readings.Len() > 0 {
			sample.Series[channel] = r.Calibration.Apply(readings, mediumOf[sample.ID])
			if sample.Series[channel].Len() < readings.Len() && selected[sample.ID] {
				pastRange = append(pastRange, sample.ID)
			}
		}
	}
	how.Inoculum, _ = r.Calibration.Density(how.Inoculum)
	r.describeCalibration(channel, pastRange)
	return set, how, nil
}

// mediaOf returns what the medium adds to each sample's readings, by its id. The reader is linear at that level, so
// an error in it hardly matters. Where nothing shows it, it is the calibration's own.
func (r *run) mediaOf(ctx context.Context, channel string, how growth.Correction) (map[string]float64, error) {
	var corrected *growth.Channel
	var err error
	if growth.IsEndpoint(r.curves.all.Samples, channel) {
		corrected, err = growth.CorrectEndpoints(r.curves.all, channel, how)
	} else {
		corrected, err = growth.SubtractMedium(ctx, r.curves.all, channel, how)
	}
	if err != nil {
		return nil, r.failed(err)
	}
	media := map[string]float64{}
	for _, c := range corrected.Cultures {
		level := c.Background
		if math.IsNaN(level) {
			level = r.Calibration.Background
		}
		media[c.Sample.ID] = level
	}
	return media, nil
}

func (r *run) describeCalibration(channel string, pastRange curve.IDs) {
	c := r.Calibration
	basis := "paired readings, and are in the other instrument's units"
	if c.Source == calibration.Dilutions {
		basis = "a dilution series, and are what the reader would show if it did not saturate"
	}
	highest, _ := c.Density(c.Highest())
	const method = "The densities%s were corrected by %s. The highest calibrated reading, %s above the medium, is %s."
	where := r.curves.inChannel(channel)
	r.describe(method, where, basis, phrase.Number(c.Highest()), phrase.Number(highest))
	r.Notes.Assumef(code.Calibrated, method, where, basis, phrase.Number(c.Highest()), phrase.Number(highest))
	if len(pastRange) > 0 {
		r.Notes.Warnf(code.PastCalibration, "%s (%s) read above %s, the highest reading that %s covers. Those readings "+
			"were left out, so the yield, maximum and area of such a well are empty. Calibrate with denser samples.",
			text.Count(len(pastRange), "well"), pastRange, phrase.Number(c.Highest()), c.Name)
	}
}
