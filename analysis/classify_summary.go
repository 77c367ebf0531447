package analysis

import (
	"fmt"
	"math"

	"github.com/auxo-bio/auxo/classify"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/learn"
)

func (r *run) summariseAccuracy(e *classify.Evaluation) {
	wrong := e.Misclassified()
	switch {
	case e.BeatsBaseline():
		r.summarise("The curves predict %s %s.", e.Label, heldOutFor(e.Split))
	case e.RanksBetterThanChance():
		r.summarise("The curves say something of %s %s (AUC %s), "+
			"but the evidence that they beat guessing on single samples is not clear.",
			e.Label, heldOutFor(e.Split), phrase.Share(e.Score.AUC.Value))
	default:
		r.summarise("There is no clear evidence that the curves predict %s %s.", e.Label, heldOutFor(e.Split))
	}
	r.summarise("The model named %d of %s correctly, an accuracy of %s. Always naming the commonest class gives %s.",
		len(e.Held)-len(wrong), text.Count(len(e.Held), "held-out sample"),
		phrase.ScoreInSentence(e.Score.Accuracy), phrase.Share(e.Baseline.Accuracy.Value))
	if within := e.WithinBatches; within != nil {
		r.summarise("For %s on the plates and days that it was trained on, the accuracy is %s.",
			within.Split.Question, phrase.ScoreInSentence(within.Score.Accuracy))
	}
	if len(wrong) > 0 {
		mistakes := e.Mistakes()
		mistake := mistakes[0]
		opening := "The commonest mistake"
		if len(mistakes) > 1 && mistakes[1].Count == mistake.Count {
			opening = "One of the commonest mistakes"
		}
		ids := slice.Map(wrong, func(i int) string { return e.Cases[i].Sample.ID })
		observed := text.Short(e.Classes[mistake.Observed])
		predicted := text.Short(e.Classes[mistake.Predicted])
		r.summarise("%s is to take %s for %s (%s). The misclassified %s %s.", opening,
			observed, predicted, text.Count(mistake.Count, "sample"),
			text.Agree(len(ids), "sample is", "samples are"), text.And(ids, mostNamed))
	}
	r.detailAccuracy(e)
}

func (r *run) detailAccuracy(e *classify.Evaluation) {
	r.detail("The balanced accuracy is %s, against %s for guessing, and the AUC is %s.",
		phrase.Score(e.Score.BalancedAccuracy), phrase.Share(e.Baseline.BalancedAccuracy.Value), phrase.Score(e.Score.AUC))
	given, right := classify.Reliability(e.Held)
	r.detail("The predictions have a mean probability of %s, and %s of them are right.",
		phrase.Percent(given), phrase.Percent(right))
}

func (r *run) summariseNewClasses(answers *NewClasses, model *classify.Model) {
	r.Title = "Predicted " + text.Short(answers.Label) + " of " + text.Count(len(answers.Cases), "sample")
	names := text.Abbreviate(answers.Classes, longestLabel)
	counts := slice.Map(answers.Counts(), func(c classify.ClassCount) string {
		return fmt.Sprintf("%s for %d", names[c.Class], c.Count)
	})
	answered := slice.Count(answers.Of, func(p *classify.Prediction) bool { return p != nil })
	samples := text.Count(len(answers.Cases), "sample")
	switch answered {
	case 0:
		r.summarise("The model predicted %s for none of the %s.", answers.Label, samples)
	case len(answers.Cases):
		r.summarise("The model predicted %s for %s: %s.", answers.Label, samples, text.And(counts, mostSummaryLines))
	default:
		r.summarise("The model predicted %s for %d of %s: %s.",
			answers.Label, answered, samples, text.And(counts, mostSummaryLines))
	}
	r.summariseDoubts(answers, answered)
	if evidence, _ := model.Evidence(); evidence.Convincing() {
		r.summarise("When it was tested on %s, its balanced accuracy was %s.",
			evidence.Split.Question, phrase.ScoreInSentence(evidence.BalancedAccuracy))
	}
}

// summariseDoubts counts the samples whose answer was withheld, and those that may be of another class.
func (r *run) summariseDoubts(answers *NewClasses, answered int) {
	flagged := learn.Flagged(answers.Cases)
	if unlike := len(flagged[learn.Unlike]); unlike > 0 {
		r.summarise("It gives no answer for %s unlike any in training.", text.Count(unlike, "sample"))
	}
	ambiguous := len(flagged[learn.Ambiguous])
	doubt := "It rules out every other class for each answer."
	if ambiguous > 0 {
		doubt = fmt.Sprintf("For %s it cannot rule out another class.", text.Count(ambiguous, "sample"))
	}
	switch {
	case answered > 0 && !math.IsNaN(answers.Coverage):
		r.summarise("%s Its sets of possible classes are made to hold the true one for %s of samples.",
			doubt, phrase.Percent(answers.Coverage))
	case ambiguous > 0:
		r.summarise("%s", doubt)
	}
}
