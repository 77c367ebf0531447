package growth_test

import (
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/growth"
)

func TestAChannelsQuantityIsNeverJustAValue(t *testing.T) {
	reading := func(value float64) []curve.Sample {
		series := curve.Series{Time: []float64{0}, Value: []float64{value}}
		return []curve.Sample{{Series: map[string]curve.Series{curve.UnnamedChannel: series}}}
	}
	for _, c := range []struct {
		channel string
		value   float64
		want    string
	}{
		{channel: curve.UnnamedChannel, value: 0.4, want: "Optical density"},
		{channel: curve.UnnamedChannel, value: 40_000, want: "Reading (input units)"},
		{channel: "600", want: "OD600"},
		{channel: "OD595", want: "OD595"},
		{channel: "Read 1:600", want: "Read 1:600 (OD)"},
		{channel: "GFP:485,528", want: "GFP:485,528 (input units)"},
	} {
		if got := growth.QuantityOf(c.channel, reading(c.value)).Name; got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
