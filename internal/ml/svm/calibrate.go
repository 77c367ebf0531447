package svm

import (
	"math"

	"github.com/auxo-bio/auxo/internal/numeric/matrix"
	"github.com/auxo-bio/auxo/internal/numeric/stats"
)

// Calibration gives each class a probability in proportion to exp(Slope · decision + Offset · lean).
// With two classes that is Platt's sigmoid.
type Calibration struct {
	Slope  float64 `json:"slope"`
	Offset float64 `json:"offset"`
	// Leans holds the logarithm of each class's size, or ±1 for two classes.
	Leans []float64 `json:"leans"`
}

// Uncalibrated returns a rough calibration for some samples' classes, which gives one on the margin
// odds of about 50 to each other class.
func Uncalibrated(classes []int, count int) Calibration {
	c := Calibration{Slope: 2, Leans: []float64{1, -1}}
	if count > 2 {
		c.Leans = make([]float64, count)
		for _, class := range classes {
			c.Leans[class]++
		}
		for class, size := range c.Leans {
			if size > 0 { // a class that could not be tested is not thereby rare
				c.Leans[class] = math.Log(size * float64(count) / float64(len(classes)))
			}
		}
	}
	return c
}

// Platt returns the sigmoid that best turns held-out scores, of about unit size, into the probability of
// class 1 of two: 1 / (1 + exp(-slope·score - offset)).
func Platt(scores []float64, classes []int) (slope, offset float64) {
	decisions := matrix.New(len(scores), 2)
	for i, score := range scores {
		decisions.Row(i)[1] = float32(score)
	}
	c, _ := Calibration{Leans: []float64{0, 1}}.fit(decisions, classes)
	return c.Slope, c.Offset
}

// Probabilities turns each row of decisions into probabilities, in place.
func (c Calibration) Probabilities(decisions matrix.Matrix) {
	p := make([]float64, decisions.Width)
	for i := range decisions.Rows {
		c.softmax(p, decisions.Row(i))
		copy(decisions.Row(i), matrix.Convert[float32](p))
	}
}

// softmax sets the probabilities of one row, and returns the logarithm of what they were divided by.
func (c Calibration) softmax(p []float64, decisions []float32) float64 {
	top, sum := math.Inf(-1), 0.0
	for class, d := range decisions {
		if p[class] = c.Slope*float64(d) + c.Offset*c.Leans[class]; p[class] > top {
			top = p[class]
		}
	}
	for class := range p {
		p[class] = math.Exp(p[class] - top)
		sum += p[class]
	}
	for class := range p {
		p[class] /= sum
	}
	return top + math.Log(sum)
}

// fit returns the calibration of least log loss on held-out decisions, and each loss, by Newton's
// method from c. The slope is never negative, since a machine that is reliably wrong is so by chance.
func (c Calibration) fit(decisions matrix.Matrix, classes []int) (Calibration, []float64) {
	at := c.objective(decisions, classes)
	for range 50 {
		det := at.curve[0]*at.curve[2] - at.curve[1]*at.curve[1]
		step := [2]float64{(at.curve[2]*at.slope[0] - at.curve[1]*at.slope[1]) / det, (at.curve[0]*at.slope[1] - at.curve[1]*at.slope[0]) / det}
		if step[0] > c.Slope {
			step = [2]float64{c.Slope, (at.slope[1] - at.curve[1]*c.Slope) / at.curve[2]}
		}
		if !(step[0]*at.slope[0]+step[1]*at.slope[1] > 1e-5) {
			break
		}
		for share := 1.0; ; share /= 2 {
			next := Calibration{c.Slope - share*step[0], c.Offset - share*step[1], c.Leans}
			if there := next.objective(decisions, classes); stats.Mean(there.losses) < stats.Mean(at.losses) {
				c, at = next, there
				break
			} else if share < 1e-6 {
				return c, at.losses
			}
		}
	}
	return c, at.losses
}

// objective is each loss, the gradient of their mean, and the upper triangle of its second derivatives.
type objective struct {
	losses []float64
	slope  [2]float64
	curve  [3]float64
}

// objective doubts every label as Platt does, by about one sample in all, so that a perfect separation
// does not give probabilities of 1.
func (c Calibration) objective(decisions matrix.Matrix, classes []int) objective {
	const ridge = 1e-9
	n, count := float64(len(classes)), float64(decisions.Width)
	doubt := 2 / (n + 2)
	o, p := objective{curve: [3]float64{ridge, 0, ridge}}, make([]float64, decisions.Width)
	for i, truth := range classes {
		row := decisions.Row(i)
		norm := c.softmax(p, row)
		wantD, wantL := (1-doubt)*float64(row[truth]), (1-doubt)*c.Leans[truth]
		var meanD, meanL, dd, dl, ll float64
		for class, share := range p {
			d, l := float64(row[class]), c.Leans[class]
			wantD, wantL = wantD+doubt/count*d, wantL+doubt/count*l
			meanD, meanL = meanD+share*d, meanL+share*l
			dd, dl, ll = dd+share*d*d, dl+share*d*l, ll+share*l*l
		}
		o.losses = append(o.losses, norm-c.Slope*wantD-c.Offset*wantL)
		o.slope = [2]float64{o.slope[0] + (meanD-wantD)/n, o.slope[1] + (meanL-wantL)/n}
		o.curve = [3]float64{o.curve[0] + (dd-meanD*meanD)/n, o.curve[1] + (dl-meanD*meanL)/n, o.curve[2] + (ll-meanL*meanL)/n}
	}
	return o
}
