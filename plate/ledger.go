package plate

import (
	"fmt"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
)

// ledger gathers readings that come one at a time.
type ledger struct {
	*collector
	sheet   *table.Sheet
	numbers table.Numbers
	entries []*ledgerEntry
	index   map[ledgerKey]*ledgerEntry
}

type ledgerKey struct {
	plate, channel string
	well           curve.Well
}

type ledgerEntry struct {
	sample   curve.Sample
	channel  string
	times    []float64
	readings []reading
	rows     []int
}

func newLedger(c *collector, s *table.Sheet, firstRow int) ledger {
	return ledger{collector: c, sheet: s, numbers: c.numbers(s, firstRow), index: map[ledgerKey]*ledgerEntry{}}
}

// enter takes the reading in a cell, if there is one.
func (l *ledger) enter(sample curve.Sample, channel string, hours float64, row, column int) error {
	r, err := parseReading(l.sheet.Cell(row, column), l.numbers)
	if err != nil {
		return l.sheet.Errorf(code.Todo, row, column, "in well %s, %w", sample.Name, err)
	} else if r.state == missing {
		return nil
	}
	key := ledgerKey{sample.Plate, channel, sample.Well}
	e := l.index[key]
	if e == nil {
		e = &ledgerEntry{sample: sample, channel: channel}
		l.index[key], l.entries = e, append(l.entries, e)
	}
	e.times, e.readings, e.rows = append(e.times, hours), append(e.readings, r), append(e.rows, row)
	return nil
}

// close adds the curves to the file.
func (l *ledger) close() error {
	if n := len(l.entries); n > 0 && len(l.entries[n-1].times) < len(l.entries[0].times) {
		l.Notes.Warnf(code.Todo, "%s: the last wells have fewer readings than the first, so the run was stopped or the file is cut short.", l.sheet.Source())
	}
	for _, e := range l.entries {
		var series curve.Series
		for i, r := range e.readings {
			if i > 0 && e.times[i] <= e.times[i-1] {
				return l.sheet.Errorf(code.Todo, e.rows[i], 0, "time runs backwards or stands still for well %s in %q; put each run in a file of its own", e.sample.Name, e.channel)
			}
			r.appendTo(&series, e.times[i])
		}
		if err := l.add(e.sample, e.channel, series); err != nil {
			return fmt.Errorf("%s: %w", l.sheet.Source(), err)
		}
	}
	return nil
}
