package stitch

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// These say how near to its last reading a curve must restart, to count as carrying on.
const (
	// pauseDrift is the share of its last reading by which a culture may grow or settle during a pause.
	pauseDrift = 0.15
	// nearerToEnd is the most that the distance from the last reading may be, as a share of that from the first.
	// A fresh plate would restart near the first.
	nearerToEnd = 0.5
	// plainlyNearerToEnd is the same share where nothing but the readings suggests one run, and so is stricter.
	plainlyNearerToEnd = 0.3
	// stepsInPause is how many usual steps, in time or in signal, a pause may span without being remarkable.
	stepsInPause = 3
)

// seam is one curve on both sides of a restart. Each side has a reading.
type seam struct {
	before curve.Series
	after  curve.Series
}

// Seams is the curves of one channel that two parts share. It is nil if they share none.
type Seams []seam

// SeamsByChannel returns the curves that have readings both in this part and in the next.
func (p *Part) SeamsByChannel(next *Part) map[string]Seams {
	seams := map[string]Seams{}
	index := p.sampleIndex()
	for _, sample := range next.Samples {
		i, shared := index[scan.KeyOf(sample)]
		if !shared {
			continue
		}
		for channel, after := range sample.Series {
			before := p.Samples[i].Series[channel]
			if before.Len() > 0 && after.Len() > 0 {
				seams[channel] = append(seams[channel], seam{before: before, after: after})
			}
		}
	}
	return seams
}

// FirstSeams returns the seams of the first channel that has any.
func (p *Part) FirstSeams(next *Part) Seams {
	seams := p.SeamsByChannel(next)
	for _, channel := range p.Channels {
		if seams[channel] != nil {
			return seams[channel]
		}
	}
	return nil
}

// distances says where curves restart, as sums over the curves in the unit of their readings.
type distances struct {
	// fromEnd and fromStart are how far the curves restart from their last readings, and from their first.
	fromEnd   float64
	fromStart float64
	// drift is how far they might move during a pause.
	drift float64
}

func (seams Seams) distances() distances {
	var d distances
	for _, s := range seams {
		last := s.before.Value[s.before.Len()-1]
		restart := s.after.Value[0]
		d.fromEnd += math.Abs(restart - last)
		d.fromStart += math.Abs(restart - s.before.Value[0])
		d.drift += pauseDrift * math.Abs(last)
	}
	return d
}

// CarryOn reports whether the curves restart about where they ended.
func (seams Seams) CarryOn() bool {
	d := seams.distances()
	return d.fromEnd <= max(d.drift, nearerToEnd*d.fromStart)
}

// PlainlyCarryOn is like CarryOn, but false of curves that have not left their start, since a new plate would look
// the same.
func (seams Seams) PlainlyCarryOn() bool {
	d := seams.distances()
	return d.fromEnd < plainlyNearerToEnd*d.fromStart
}

// jump reports whether the curves restart further off than their own last steps explain.
func (seams Seams) jump() bool {
	unexplained := seams.distances().fromEnd
	for _, s := range seams {
		last := s.before.Len() - 1
		lastStep := s.before.Value[last] - s.before.Value[max(0, last-1)]
		unexplained -= stepsInPause * math.Abs(lastStep)
	}
	return unexplained > 0 && !seams.CarryOn()
}

// overlap reports whether each later curve begins with a reading that the earlier one has, other than its first.
func (seams Seams) overlap() bool {
	for _, s := range seams {
		i, shared := slices.BinarySearch(s.before.Time, s.after.Time[0])
		if !shared || i == 0 || s.before.Value[i] != s.after.Value[0] {
			return false
		}
	}
	return seams != nil
}

// interval returns the usual time between reads, or 0 if each side has only one. There must be a seam.
func (seams Seams) interval() float64 {
	for _, side := range []curve.Series{seams[0].before, seams[0].after} {
		if side.Len() > 1 {
			return side.Interval()
		}
	}
	return 0
}
