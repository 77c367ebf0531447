package analysis

import (
	"math"

	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/reporter"
)

// writePoints gives the first of two signals a ratio to the second.
func (s *Reporters) writePoints(out *csvWriter) {
	out.header("id", "channel", "time_h", "od", "signal", "per_od", "activity")
	out.header("per_od_low", "per_od_high", "activity_low", "activity_high")
	last := s.Tracks[len(s.Tracks)-1]
	if last.IsRatio {
		out.estimateHeader("ratio")
	}
	out.layoutHeader(s.Columns)
	out.endRow()

	for k, track := range slice.Keep(s.Tracks, func(t Track) bool { return !t.IsRatio }) {
		for i, well := range track.Wells {
			for reading, p := range well.Points {
				out.text(well.Sample.ID, track.Name)
				out.numbers(p.Hours, p.Density, p.Signal, p.PerDensity.Best, p.Activity.Best)
				out.numbers(p.PerDensity.Low, p.PerDensity.High, p.Activity.Low, p.Activity.High)
				if last.IsRatio && k == 0 {
					out.ranges(last.Wells[i].Points[reading].PerDensity)
				} else if last.IsRatio {
					out.empty(3)
				}
				out.layout(well.Sample, s.Columns)
				out.endRow()
			}
			if out.failed() {
				return
			}
		}
	}
}

func (s *Reporters) writeWells(out *csvWriter) {
	out.header("id", "channel")
	out.estimateHeader(reporter.LevelName, reporter.FinalLevelName, reporter.ActivityName)
	out.header("mid_start_h", "mid_end_h", "unlabelled")
	out.layoutHeader(s.Columns)
	out.endRow()

	for _, track := range s.Tracks {
		for _, well := range track.cultures() {
			out.text(well.Sample.ID, track.Name)
			out.ranges(well.Level, well.FinalLevel, well.Activity)
			if math.IsNaN(well.Level.Best) {
				out.empty(2)
			} else {
				out.numbers(well.Middle.From, well.Middle.Until)
			}
			out.boolean(well.IsNegative)
			out.layout(well.Sample, s.Columns)
			out.endRow()
		}
	}
}
