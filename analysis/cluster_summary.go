package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// leastAgreement is the AMI from which clusters are said to follow a column: they share half its information.
const leastAgreement = 0.5

// Followed returns the table of the column that the clusters were scored against or, without one, of the column that
// they follow. It reports false if there is neither.
func (c *Clusters) Followed() (cluster.Crosstab, bool) {
	for _, crosstab := range c.Crosstabs {
		if crosstab.Column == c.Label || c.Label == "" && crosstab.Agreement.AMI >= leastAgreement {
			return crosstab, true
		}
	}
	return cluster.Crosstab{}, false
}

func (r *run) summariseClusters(c *Clusters) {
	sizes := text.And(slice.Map(c.Sizes(), strconv.Itoa), mostSummaryLines)
	if c.K > mostSummaryLines {
		sizes = fmt.Sprintf("%d to %d", slices.Min(c.Sizes()), slices.Max(c.Sizes()))
	}
	clusters := text.Count(c.K, "cluster")
	opening := fmt.Sprintf("By their shapes, the %d curves form %s, of %s curves", len(c.Samples), clusters, sizes)
	switch crosstab, isFollowed := c.Followed(); {
	case isFollowed:
		r.summarise("%s. %s", opening, c.describeContents(crosstab))
		r.summarise("%s", c.describeMisplaced(crosstab))
	case len(c.Crosstabs) > 0:
		r.summarise("%s. No column of the layout explains them well; the closest is %s.", opening, c.Crosstabs[0].Column)
	default:
		r.summarise("%s.", opening)
	}
	if landmarks := c.Landmarks; landmarks != nil {
		r.summarise("The clusters were found among %d landmark curves, drawn at random, and the rest joined the nearest. "+
			"Clustering another sample of %d exactly agrees with an ARI of %s, where 1 is perfect.",
			len(landmarks.Exact.Samples), landmarks.Checked, phrase.Share(landmarks.ARI))
	}
	r.detailClusters(c.Result)
}

// describeContents says which value each of the first clusters mostly holds.
func (c *Clusters) describeContents(crosstab cluster.Crosstab) string {
	var contents []string
	for k, size := range c.Sizes() {
		if values, count := crosstab.Commonest(k + 1); count > 0 {
			names := strings.Join(slice.Map(slice.First(values, mostNamed), text.Short), " or ")
			each := text.If(len(values) > 1, " each")
			contents = append(contents, fmt.Sprintf("%s in cluster %d (%d%s of %d)", names, k+1, count, each, size))
		}
	}
	listed := text.And(slice.First(contents, mostSummaryLines), mostSummaryLines)
	return fmt.Sprintf("The commonest %s is %s.", crosstab.Column, listed)
}

// describeMisplaced names the curves that lie among those of another value.
func (c *Clusters) describeMisplaced(crosstab cluster.Crosstab) string {
	misplaced := curve.IDsOf(slice.Pick(c.Samples, c.Misplaced(crosstab)))
	words := fmt.Sprintf("No curve lies in the cluster of another %s.", crosstab.Column)
	if len(misplaced) > 0 {
		words = fmt.Sprintf("%d of the %d curves %s misplaced, in the cluster of another %s: %s.",
			len(misplaced), crosstab.Agreement.Scored, text.Agree(len(misplaced), "is", "are"),
			crosstab.Column, text.And(misplaced, mostNamed))
	}
	if crosstab.Agreement.Errors > len(misplaced) {
		words += " Some clusters hold as many curves of one " + crosstab.Column + " as of another, " +
			"and do not tell them apart."
	}
	if c.Tuned {
		words += " The clustering was tuned on that column, so new curves may be placed less well."
	}
	return words
}

func (r *run) detailClusters(c *cluster.Result) {
	r.detail("The N = %d clusters are at α = %g, and have a silhouette of %.2f.", c.K, c.Alpha, c.Silhouette)
	if agreement := c.Agreement; agreement != nil {
		r.detail("Against %s, they have an ARI of %s, an AMI of %s and a V-measure of %s.",
			c.Label, phrase.Share(agreement.ARI), phrase.Share(agreement.AMI), phrase.Share(agreement.VMeasure))
	} else if len(c.Crosstabs) > 0 {
		closest := c.Crosstabs[0]
		r.detail("The layout column most like the clusters is %s (AMI %s).",
			closest.Column, phrase.Share(closest.Agreement.AMI))
	}
	if stable := c.AcrossAlpha; stable != nil {
		span := fmt.Sprintf("without a break, from %g to %g", stable.From, stable.To)
		if stable.From == stable.To {
			span = "next to the chosen one, at none"
		}
		r.detail("The clusters stay alike (ARI at least 0.9) at %s of the values of α that were tried: %s.",
			phrase.Percent(stable.Share), span)
	}
}
