package curve_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/curve/option"
)

func asField(s option.Setting) string { return "[" + string(s.Option) + "]" }

func TestEachFrontEndWordsTheOptions(t *testing.T) {
	unit := option.TimeUnit.Set("h").Among("s", "min", "h", "d")
	m := curve.Messagef("%d%% of %s: give %v, or %v.", 50, "--until", unit, option.Stitch.Set("no"))

	for want, got := range map[string]string{
		`50% of --until: give "time-unit=h", or "stitch=no".`: m.Text,
		`50% of --until: give --time-unit h, or --stitch=no.`: m.Word(option.AsFlag),
		`50% of --until: give [time-unit], or [stitch].`:      m.Word(asField),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if want := []option.Setting{unit, option.Stitch.Set("no")}; !reflect.DeepEqual(m.Settings, want) {
		t.Errorf("got the settings %v", m.Settings)
	}
}

func TestASuggestedValueIsSafeInAShell(t *testing.T) {
	got := curve.Messagef("%v", option.Group.Set("day's $(run)")).Word(option.AsFlag)
	if want := `--group 'day'\''s $(run)'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestANoteKeepsAllTheWellsThatItsTextCounts(t *testing.T) {
	wells := strings.Fields("A1 A2 A3 A4 A5 A6 A7 A8 A9 A10")
	var notes curve.Notes
	for range 2 {
		notes.Warnf(code.OneReading, "Read once: %v.", curve.IDs(wells))
	}
	notes.Skipf(code.OneReading, "Something else.")

	warnings := notes.OfKind(curve.Warning)
	if len(notes) != 2 || len(warnings) != 1 {
		t.Fatalf("got %v", notes)
	}
	note := warnings[0]
	listsSome := strings.HasSuffix(note.Text, "A8 and 2 more.")
	if note.Code != code.OneReading || !slices.Equal(note.Samples, wells) || !listsSome {
		t.Errorf("got %+v", note)
	}
}

func TestJoinedMessagesKeepTheirOptions(t *testing.T) {
	parts := []curve.Message{curve.Messagef("100%% sure."), curve.Messagef("Give %v.", option.Blank)}
	if got := curve.JoinMessages(parts, " % ").Word(asField); got != "100% sure. % Give [blank]." {
		t.Errorf("got %q", got)
	}
}

func TestAnErrorKeepsItsDataThroughEveryWrapping(t *testing.T) {
	cause := curve.Errorf(code.PastLimit, "%v are too long (%w); give %v",
		curve.IDs{"B2"}, context.Canceled, option.Interval)
	err := fmt.Errorf("outer: %w (end)", curve.Wrapf("%w, or %v", fmt.Errorf("a.csv: %w", cause), option.Until))

	e := curve.AsError(err)
	const want = "outer: a.csv: B2 are too long (context canceled); give [interval], or [until] (end)"
	if e.Word(asField) != want {
		t.Errorf("got %q", e.Word(asField))
	}
	if e.Code != code.PastLimit || len(e.Settings) != 2 || !slices.Equal(e.Samples, []string{"B2"}) {
		t.Errorf("got %+v", *e)
	}
	if e.Text != err.Error() {
		t.Errorf("the text is %q", e.Text)
	}
	if !errors.Is(e, context.Canceled) || !errors.Is(err, cause) {
		t.Error("the causes are lost")
	}
	foreign := curve.AsError(context.Canceled)
	if foreign.Code != code.Other || foreign.Word(asField) != "context canceled" {
		t.Errorf("got %+v", *foreign)
	}
}

func TestBlameOffersWhatExistsAsTheOptionsChoices(t *testing.T) {
	set := &curve.Set{
		Channels: []string{"OD", "GFP"},
		Columns:  []string{"medium"},
		Samples:  []curve.Sample{{ID: "a", Meta: map[string]string{"medium": "LB"}}},
	}
	_, _, noColumn := set.Column("colour")
	_, noChannel := set.Channel("RFP")
	_, noValue := set.Match([]curve.Condition{{Column: "medium", Value: "M9"}})

	for _, c := range []struct {
		err     error
		code    code.Code
		choices string
	}{
		{noColumn, code.NoSuchColumn, "medium id plate well"},
		{noChannel, code.NoSuchChannel, "OD GFP"},
		{noValue, code.NoSuchValue, "LB"},
	} {
		e := curve.AsError(curve.Blame(option.Label, c.err))
		want := []option.Setting{option.Label.Among(strings.Fields(c.choices)...)}
		namesFlag := strings.HasPrefix(e.Word(option.AsFlag), "--label: ")
		if e.Code != c.code || !reflect.DeepEqual(e.Settings, want) || !namesFlag {
			t.Errorf("got %+v", *e)
		}
	}
}
