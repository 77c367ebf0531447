package phrase

import (
	"math"
	"testing"

	"github.com/auxo-bio/auxo/learn"
)

func TestOnlyWhatIsKnownIsWorded(t *testing.T) {
	unknown := math.NaN()
	for _, c := range []struct{ got, want string }{
		{Score(learn.Estimate{Value: 0.5, Low: 0.25, High: 0.75}), "0.500 (0.250 to 0.750)"},
		{Score(learn.Estimate{Value: 1, Low: 1, High: 1}), "1.000"},
		{Score(learn.Estimate{Value: 0.5, Low: unknown, High: unknown}), "0.500"},
		{Score(learn.Estimate{Value: math.Inf(-1)}), ""},
		{Quantity(learn.Estimate{Value: 12.345, Low: 8, High: 16}), "12.3 (8 to 16)"},
		{Quantity(learn.Estimate{Value: 12, Low: unknown, High: 16}), "12 (up to 16)"},
		{Quantity(learn.Estimate{Value: 12, Low: 8, High: math.Inf(1)}), "12 (from 8)"},
		{Quantity(learn.Estimate{Value: 12, Low: unknown, High: unknown}), "12"},
		{Quantity(learn.Estimate{Value: unknown, Low: 8, High: 16}), "between 8 and 16"},
		{Quantity(learn.Estimate{Value: unknown, Low: unknown, High: unknown}), ""},
		{Percent(0.12345), "12.3%"},
		{Percent(unknown), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
