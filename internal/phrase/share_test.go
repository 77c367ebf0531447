package phrase_test

import (
	"testing"

	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/learn"
)

func TestOnlyAPerfectScoreLooksPerfect(t *testing.T) {
	for value, want := range map[float64]string{
		1:         "1.000",
		0.9997:    "0.9997",
		0.99996:   "0.99996",
		0.9994:    "0.9994",
		0.998:     "0.998",
		1 - 1e-12: "0.9999999",
		-0.25:     "-0.250",
	} {
		if got := phrase.Share(value); got != want {
			t.Errorf("%v is %q, want %q", value, got, want)
		}
	}
	if got := phrase.Score(learn.Estimate{Value: 0.9997, Low: 0.9991,
		High: 0.99992}); got != "0.9997 (0.9991 to 0.99992)" {
		t.Errorf("got %q", got)
	}
	if got := phrase.Percent(0.9998); got != "99.9%" {
		t.Errorf("got %q", got)
	}
}
