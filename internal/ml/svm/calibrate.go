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

// RoughSlope is the slope of a calibration that has not been fitted.
const RoughSlope = 2

// Uncalibrated returns a rough calibration for some samples' classes, which gives one on the margin
// odds of about 50 to each other class.
func Uncalibrated(classes []int, count int) Calibration {
	if count <= 2 {
		return Calibration{Slope: RoughSlope, Leans: []float64{1, -1}}
	}
	leans := make([]float64, count)
	for _, class := range classes {
		leans[class]++
	}
	for class, size := range leans {
		if size > 0 { // a class that could not be tested is not thereby rare
			leans[class] = math.Log(size * float64(count) / float64(len(classes)))
		}
	}
	return Calibration{Slope: RoughSlope, Leans: leans}
}

// Calibrate returns the calibration of least log loss on some held-out decisions, and each sample's loss.
func Calibrate(decisions matrix.Matrix, classes []int) (Calibration, []float64) {
	return Uncalibrated(classes, decisions.Width).fit(decisions, classes)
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
	top := math.Inf(-1)
	for class, d := range decisions {
		p[class] = c.Slope*float64(d) + c.Offset*c.Leans[class]
		if p[class] > top {
			top = p[class]
		}
	}
	sum := 0.0
	for class := range p {
		p[class] = math.Exp(p[class] - top)
		sum += p[class]
	}
	for class := range p {
		p[class] /= sum
	}
	return top + math.Log(sum)
}

const (
	// maxNewtonSteps ends a fit that does not settle.
	maxNewtonSteps = 50
	// minDecrement is the least promised fall in the mean loss that is worth another step.
	minDecrement = 1e-5
	// minStepShare is the shortest part of a step that is tried before the fit gives up.
	minStepShare = 1e-6
	// ridge is added to the diagonal of the second derivatives, so that they can always be inverted.
	ridge = 1e-9
)

// fit returns the calibration of least log loss on held-out decisions, and each loss, by Newton's
// method from c. The slope is never negative, since a machine that is reliably wrong is so by chance.
func (c Calibration) fit(decisions matrix.Matrix, classes []int) (Calibration, []float64) {
	here := c.objective(decisions, classes)
	for range maxNewtonSteps {
		slopeStep, offsetStep := here.newtonStep(c.Slope)
		decrement := slopeStep*here.bySlope + offsetStep*here.byOffset
		if !(decrement > minDecrement) { // true of NaN too
			break
		}
		// The step is halved until it lowers the loss.
		for share := 1.0; ; share /= 2 {
			next := Calibration{Slope: c.Slope - share*slopeStep, Offset: c.Offset - share*offsetStep, Leans: c.Leans}
			there := next.objective(decisions, classes)
			if stats.Mean(there.losses) < stats.Mean(here.losses) {
				c = next
				here = there
				break
			}
			if share < minStepShare {
				return c, here.losses
			}
		}
	}
	return c, here.losses
}

// objective is each sample's loss, and the first and second derivatives of their mean.
type objective struct {
	losses []float64

	bySlope  float64
	byOffset float64

	bySlopeTwice  float64
	byBoth        float64
	byOffsetTwice float64
}

// newtonStep returns what to take from the slope and from the offset. It takes no more than the whole slope.
func (o objective) newtonStep(slope float64) (slopeStep, offsetStep float64) {
	determinant := o.bySlopeTwice*o.byOffsetTwice - o.byBoth*o.byBoth
	slopeStep = (o.byOffsetTwice*o.bySlope - o.byBoth*o.byOffset) / determinant
	offsetStep = (o.bySlopeTwice*o.byOffset - o.byBoth*o.bySlope) / determinant
	if slopeStep > slope {
		return slope, (o.byOffset - o.byBoth*slope) / o.byOffsetTwice
	}
	return slopeStep, offsetStep
}

// objective doubts every label as Platt does, by about one sample in all, so that a perfect separation
// does not give probabilities of 1.
func (c Calibration) objective(decisions matrix.Matrix, classes []int) objective {
	n := float64(len(classes))
	count := float64(decisions.Width)
	doubt := 2 / (n + 2)
	o := objective{bySlopeTwice: ridge, byOffsetTwice: ridge}
	p := make([]float64, decisions.Width)
	for i, truth := range classes {
		row := decisions.Row(i)
		norm := c.softmax(p, row)
		// The wanted values are means over the doubted label, and the others over the probabilities.
		wantDecision := (1 - doubt) * float64(row[truth])
		wantLean := (1 - doubt) * c.Leans[truth]
		var meanDecision, meanLean float64
		var decisionSquared, product, leanSquared float64
		for class, share := range p {
			decision := float64(row[class])
			lean := c.Leans[class]
			wantDecision += doubt / count * decision
			wantLean += doubt / count * lean
			meanDecision += share * decision
			meanLean += share * lean
			decisionSquared += share * decision * decision
			product += share * decision * lean
			leanSquared += share * lean * lean
		}
		o.losses = append(o.losses, norm-c.Slope*wantDecision-c.Offset*wantLean)
		o.bySlope += (meanDecision - wantDecision) / n
		o.byOffset += (meanLean - wantLean) / n
		o.bySlopeTwice += (decisionSquared - meanDecision*meanDecision) / n
		o.byBoth += (product - meanDecision*meanLean) / n
		o.byOffsetTwice += (leanSquared - meanLean*meanLean) / n
	}
	return o
}
