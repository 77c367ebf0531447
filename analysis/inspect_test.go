package analysis

import (
	"fmt"
	"strings"
	"testing"
)

func TestCurvesAreNotTakenForMICsOrBreakpoints(t *testing.T) {
	t.Parallel()
	tableOf := func(header string, row func(i int) string) string {
		lines := []string{header}
		for i := range 40 {
			lines = append(lines, row(i))
		}
		return strings.Join(lines, "\n") + "\n"
	}
	reading := func(i int) string { return fmt.Sprintf("s%d,%d,0.%d", i/10, i%10*1800, 10+i) }
	withMIC := func(i int) string { return fmt.Sprint(reading(i), ",", 1<<(i/10)) }
	test := func(i int) string { return fmt.Sprintf("s%d,%d,%d", i, 1+i%3, 1<<(i%5)) }
	for _, c := range []struct{ content, format string }{
		{content: tableOf("name,Time (s),OD", reading), format: "tidy table"},
		{content: tableOf("strain,Time (s),OD,MIC", withMIC), format: "tidy table"},
		{content: tableOf("strain,day,AMP_MIC", test), format: "table of strains"},
		{content: "drug,S<=,R>\nCRO,1,4\nTET,4,4\n", format: "breakpoints"},
	} {
		found, err := Inspect(t.Context(), fromText("a.csv", c.content), Reading{})
		if err != nil || found.Format != c.format {
			t.Errorf("%.30q: got %+v and %v, want %s", c.content, found, err, c.format)
		}
	}
}
