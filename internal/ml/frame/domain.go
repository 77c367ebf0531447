package frame

import (
	"math"
	"slices"

	"github.com/auxo-bio/auxo/internal/ml/modelfile"
	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/slice"
)

// Domain is a frame, and the curves for which a model that was trained in it can answer.
type Domain struct {
	Frame
	// Reach is the root mean square difference from the nearest landmark at which a curve is unlike them.
	Reach float64 `json:"reach"`
	// Retained is the share of the model's answer that is left when curves are read 2, 3, ... times as
	// seldom. It lists only the factors that the model tolerates.
	Retained []float64 `json:"retained"`

	scaling   matrix.Scaling
	landmarks matrix.Landmarks
}

const (
	// leastRetained is the share of its answer that a model must keep at a longer interval.
	leastRetained = 0.8
	// The intervals that are tried are from leastThinning to mostThinning times the training curves'.
	leastThinning = 2
	mostThinning  = 6
	// mostThinnedRows is enough to measure that share, and takes little time beside the training.
	mostThinnedRows = 500

	// leastReach is on a scale where the curves' own deviations from their mean are 1. A shorter reach would flag
	// a rerun of very clean curves.
	leastReach = 0.3
	// endlessReach marks a domain to which no curve is unfamiliar.
	endlessReach = math.MaxFloat32
)

// Domain returns the domain of a model that was trained on the whole table. The function retained gets some of the
// given rows, as they are and as if they had been read less often, and returns the share of the answer that survives.
func (t *Table) Domain(rows []int, retained func(full, thinned matrix.Matrix) (float64, error)) (*Domain, error) {
	scaling := t.Scaling(slice.Indices(t.X.Rows))
	landmarks, reach := matrix.Cover(t.X, scaling)
	d := &Domain{Frame: *t.Frame, Reach: max(leastReach, reach), scaling: scaling, landmarks: landmarks}

	rows = slice.Spaced(rows, mostThinnedRows)
	for factor := leastThinning; factor <= mostThinning; factor++ {
		share, err := retained(t.X.Take(rows), t.thinned(rows, factor))
		if err != nil {
			return d, err
		}
		if share < leastRetained || math.IsNaN(share) {
			break
		}
		d.Retained = append(d.Retained, share)
	}
	return d, nil
}

// ReachNewGroups widens the Reach so that a new group of samples, such as a new isolate, is within it if it differs as
// the table's own do. Their replicates alone would show far less. It takes the group of each row.
func (d *Domain) ReachNewGroups(t *Table, groups []int) {
	const (
		// The reach is groupMargin times the gap within which this share of the curves have one of another group. A
		// higher share would let one odd isolate among a few set it.
		usualShare  = 0.9
		groupMargin = 1.5
		// mostRows bounds the time, which grows with their square.
		mostRows = 1000
	)
	rows := slice.Spaced(slice.Indices(t.X.Rows), mostRows)
	scaled := d.scaling.Scaled(t.X.Take(rows))
	columns := scaled.Transposed()
	distances := make([]float32, len(rows))
	var gaps []float64
	for i, row := range rows {
		matrix.Squared.Distances(distances, scaled.Row(i), columns)
		strangers := slice.Keep(slice.Indices(len(rows)), func(j int) bool { return groups[rows[j]] != groups[row] })
		if len(strangers) > 0 {
			nearest := slices.Min(slice.Pick(distances, strangers))
			gaps = append(gaps, math.Sqrt(float64(nearest)/float64(scaled.Width)))
		}
	}
	if len(gaps) > 0 {
		d.Reach = max(d.Reach, groupMargin*stats.Quantile(gaps, usualShare))
	}
}

// thinned returns some rows as they would be if their curves had been read factor times as seldom.
func (t *Table) thinned(rows []int, factor int) matrix.Matrix {
	x := matrix.New(len(rows), t.Width())
	for c, ch := range t.Channels {
		times := t.Times(c)
		for i, row := range rows {
			series := t.Set.Samples[row].Series[ch.Name]
			t.put(x.Row(i), c, times, series.Thin(float64(factor)*ch.Interval))
		}
	}
	return x
}

// OpenDomain returns the domain of a model that takes any curves which cover the frame's times.
func (t *Table) OpenDomain() *Domain {
	firstRow := []int{0} // a model file needs a landmark, though none can matter
	return &Domain{
		Frame:     *t.Frame,
		Reach:     endlessReach,
		Retained:  slices.Repeat([]float64{1}, mostThinning-leastThinning+1),
		scaling:   t.Scaling(firstRow),
		landmarks: matrix.NewLandmarks(t.X.Take(firstRow)),
	}
}

// Save adds the domain's tensors to a file, whose description must hold the domain itself.
func (d *Domain) Save(f *modelfile.File) {
	f.PutScaling("domain", d.scaling)
	f.PutMatrix("domain.landmarks", d.landmarks.Rows())
}

// Load completes a domain that was read from a file's description.
func (d *Domain) Load(f *modelfile.File) error {
	if d == nil || !d.Sound() || d.Reach <= 0 {
		return modelfile.ErrDamaged
	}
	d.scaling = f.Scaling("domain", d.Width())
	landmarks := f.Matrix("domain.landmarks", d.Width())
	if err := f.Err(); err != nil {
		return err
	}
	d.landmarks = matrix.NewLandmarks(landmarks)
	return nil
}
