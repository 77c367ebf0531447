package cli

import (
	"reflect"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/auxo-bio/auxo/curve"
)

// checkValue requires a flag's value to read each accepted text as given, and to turn down each refused one.
func checkValue[T any](t *testing.T, newValue func(*T) pflag.Value, accepted map[string]T, refused ...string) {
	t.Helper()
	for text, want := range accepted {
		var got T
		if err := newValue(&got).Set(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v, want %v", text, got, err, want)
		}
	}
	for _, text := range refused {
		var got T
		if err := newValue(&got).Set(text); err == nil {
			t.Errorf("%q was accepted as %v", text, got)
		}
	}
}

func TestNumbersAreHeldToTheirRange(t *testing.T) {
	oneToNine := func(target *int) pflag.Value { return integer(target, 1, 9) }
	checkValue(t, oneToNine, map[string]int{"1": 1, "9": 9}, "0", "10", "1.5", "x", "")
	const padded = " 9 "
	checkValue(t, oneToNine, map[string]int{padded: 9})

	checkValue(t, positive, map[string]float64{"0.02": 0.02, "1e-9": 1e-9}, "0", "-1", "NaN", "Inf", "1e400", "0,5")

	share := func(target *float64) pflag.Value { return within(target, 0, 1) }
	checkValue(t, share, map[string]float64{"0": 0, "1": 1}, "-0.1", "1.5", "NaN", "")

	optionalShare := func(target **float64) pflag.Value { return optional("X", target, share) }
	checkValue(t, optionalShare, map[string]*float64{"0": new(0.0), "0.5": new(0.5)}, "2")
}

func TestTimesNeedAUnit(t *testing.T) {
	checkValue(t, hours,
		map[string]float64{"8h": 8, "30m": 0.5, "90min": 1.5, "1h30min": 1.5, "1 h 15 min": 1.25, "2d": 48, ".5h": 0.5},
		"10", "h", "0h", "-1h", "1h30", "1.2.3h", "3 parsecs", "")
	checkValue(t, duration, map[string]time.Duration{"15m": 15 * time.Minute, "1.5h": 90 * time.Minute}, "15")
}

func TestChoicesIgnoreCase(t *testing.T) {
	month := func(target *time.Month) pflag.Value { return choice(target, time.May, time.June) }
	checkValue(t, month, map[string]time.Month{"May": time.May, "JUNE": time.June}, "July", "Ju", "")

	months := func(target *[]time.Month) pflag.Value { return choices("MONTH,...", target, time.May, time.June) }
	checkValue(t, months, map[string][]time.Month{"june, may": {time.June, time.May}}, "may,july", "may,")
}

func TestListsAreReadInOrderAndAddUp(t *testing.T) {
	dims := func(target *[]int) pflag.Value { return integers(target, 1, 9) }
	checkValue(t, dims, map[string][]int{"2": {2}, "5, 2": {5, 2}}, "2,0", "2,,3", "2 3")

	got := []int{7}
	if err := dims(&got).Set("2,3"); err != nil || !reflect.DeepEqual(got, []int{7, 2, 3}) {
		t.Errorf("a second use of the flag gave %v, %v", got, err)
	}
}

func TestConditionsSplitAtTheFirstEqualsSign(t *testing.T) {
	checkValue(t, conditions, map[string][]curve.Condition{
		"medium=LB":          {{Column: "medium", Value: "LB"}},
		"strain = wild type": {{Column: "strain", Value: "wild type"}},
		"well!=H12":          {{Column: "well", Value: "H12", Not: true}},
		"strain!==1+1":       {{Column: "strain", Value: "=1+1", Not: true}},
		"note=":              {{Column: "note"}},
	}, "medium", "=LB", "")
}
