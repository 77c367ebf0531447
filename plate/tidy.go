package plate

import (
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
)

// tidyTable is a table with one reading, or one per channel, to a row.
type tidyTable struct {
	*plainTable
	// A role that no column plays is -1.
	ids                  []int
	plate, well, channel int
	curves               []*tidyCurve
}

// tidyCurve is the rows of one sample in one channel, as indices of the table's rows.
type tidyCurve struct {
	plate, name, channel string
	at                   []int
}

func countDistinct(times []float64) int {
	distinct := map[float64]struct{}{}
	for _, t := range times {
		distinct[t] = struct{}{}
	}
	return len(distinct)
}

func (t *plainTable) isTidy(o Options) bool {
	distinct := countDistinct(t.hours)
	repeats := distinct < len(t.hours)
	valued := slices.ContainsFunc(t.header, matchesKey(valueHeader)) || slices.ContainsFunc(t.header, matchesKey(channelHeader))
	id := idColumn(t.header)
	// Curves read one after another have no time in common, but their names still repeat.
	grouped := func(column int) bool {
		levels := curve.Levels(slice.Map(t.rows, func(row int) string { return t.sheet.Cell(row, column) }))
		return len(levels) > 1 && 2*len(levels) <= len(t.rows) && !slices.ContainsFunc(levels, func(name string) bool { return table.Numeric(name) && strings.ContainsAny(name, ".,") })
	}
	culture := slices.IndexFunc(t.header, matchesKey(cultureHeader))
	return len(o.ID) > 0 || id >= 0 && (valued || repeats || grouped(id)) || valued && 2*distinct <= len(t.hours) || culture >= 0 && grouped(culture)
}

func (t *plainTable) readTidy(c *collector) error {
	tidy := tidyTable{
		plainTable: t,
		plate:      findColumn(t.header, plateKeys...),
		well:       findColumn(t.header, wellKeys...),
		channel:    findColumn(t.header, "channel", "wavelength", "measure"),
	}
	for _, step := range []func(*collector) error{tidy.findIDs, tidy.group, tidy.checkCultures, tidy.order, tidy.addCurves} {
		if err := step(c); err != nil {
			return err
		}
	}
	return nil
}

func (t *tidyTable) cell(i, column int) string { return t.sheet.Cell(t.rows[i], column) }

func (t *tidyTable) findIDs(c *collector) error {
	if err := checkHeader(t.sheet, t.headerRow, t.header); err != nil {
		return err
	}
	for _, name := range c.options.ID {
		column := text.Find(t.header, name)
		if column < 0 {
			return t.sheet.Errorf(code.Todo, t.headerRow, 0, "there is no column %q for --id; the columns are: %s", name, text.List(t.header))
		}
		t.ids = append(t.ids, column)
	}
	if len(t.ids) == 0 {
		if t.ids = []int{idColumn(t.header)}; t.ids[0] < 0 {
			return t.sheet.Errorf(code.Todo, t.headerRow, 0, "the rows hold several curves, and no column is called id or well; name the columns that identify a curve with --id COL,... (the columns are: %s)",
				text.List(t.header))
		}
	}
	return nil
}

// group sorts the rows into curves.
func (t *tidyTable) group(*collector) error {
	type key struct {
		sampleKey
		channel string
	}
	index := map[key]*tidyCurve{}
	plates, channels := spellings{}, spellings{}
	byWell := len(t.ids) == 1 && t.ids[0] == t.well
	parts := make([]string, len(t.ids))
	for i := range t.rows {
		for p, column := range t.ids {
			parts[p] = t.cell(i, column)
		}
		name, plate, channel := strings.Join(parts, ":"), plates.first(t.cell(i, t.plate)), channels.first(t.cell(i, t.channel))
		if strings.Trim(name, ":") == "" {
			return t.sheet.Errorf(code.Todo, t.rows[i], t.ids[0], "this row names no curve; fill in its %s", t.header[t.ids[0]])
		}
		if t.channel >= 0 && channel == "" && len(channels) > 1 {
			return t.sheet.Errorf(code.Todo, t.rows[i], t.channel, "this row names no channel; fill it in")
		}
		if plate != "" { // as convert writes the ids of several plates
			name = strings.TrimPrefix(name, plate+":")
		}
		k := key{keyOf(plate, name, byWell), channel}
		if index[k] == nil {
			index[k] = &tidyCurve{plate: strings.Clone(plate), name: strings.Clone(k.name), channel: strings.Clone(channel)}
			if len(t.curves) > 0 { // it is likely as long as the last
				index[k].at = make([]int, 0, len(t.curves[len(t.curves)-1].at))
			}
			t.curves = append(t.curves, index[k])
		}
		index[k].at = append(index[k].at, i)
	}
	t.mergeCases()
	return nil
}

// spellings maps each way of capitalising a name to the first that was seen.
type spellings map[string]string

func (s spellings) first(name string) string {
	if _, seen := s[name]; !seen {
		lower := strings.ToLower(strings.TrimSuffix(name, "."))
		if _, seen := s[lower]; !seen {
			s[lower] = name
		}
		s[name] = s[lower]
	}
	return s[name]
}

// mergeCases joins curves such as "WT" and "wt" that have no time in common, and so are one curve
// typed two ways.
func (t *tidyTable) mergeCases() {
	first := map[[3]string]*tidyCurve{}
	t.curves = slices.DeleteFunc(t.curves, func(next *tidyCurve) bool {
		key := [3]string{next.plate, strings.ToLower(next.name), next.channel}
		kept := first[key]
		if kept == nil {
			first[key] = next
			return false
		}
		both := slices.Concat(kept.at, next.at)
		if countDistinct(t.timesAt(both)) < len(both) {
			return false
		}
		if len(next.at) > len(kept.at) {
			kept.name = next.name
		}
		slices.Sort(both)
		kept.at = both
		return true
	})
}

// checkCultures refuses a curve that is several cultures, read in turn.
func (t *tidyTable) checkCultures(*collector) error {
	for column, name := range t.header {
		if column != t.well && !matchesKey(cultureHeader)(name) {
			continue
		}
		for _, tc := range t.curves {
			if _, only := t.describe(tc, column); !only && !slices.Contains(t.ids, column) {
				return t.sheet.Errorf(code.Todo, t.headerRow, column, "curve %q has more than one %s; name the columns that identify a curve, as in --id %s,%s", tc.name, name, t.header[t.ids[0]], name)
			}
		}
	}
	return nil
}

// sortColumns tells the columns of readings from those that describe a curve.
func (t *tidyTable) sortColumns(c *collector) (values, meta []int) {
	hasValue := slices.ContainsFunc(t.header, matchesKey(valueHeader))
	var skipped []string
	for column, name := range t.header {
		switch {
		case name == "" || column == t.column || column == t.plate || column == t.well || column == t.channel:
		case len(t.ids) == 1 && column == t.ids[0] && (text.Key(name) == "id" || len(c.options.ID) == 0):
		case slices.Contains(t.ids, column):
			meta = append(meta, column)
		case matchesKey(valueHeader)(name) && t.holdsNumbers(column), !hasValue && matchesKey(channelHeader)(name):
			values = append(values, column)
		case !t.variesWithinCurves(column):
			meta = append(meta, column)
		case !hasValue && !namesTime(name) && !isAside(name) && t.holdsNumbers(column):
			values = append(values, column)
		default:
			skipped = append(skipped, name)
		}
	}
	if len(skipped) > 0 {
		c.Notes.Warnf(code.Todo, "%s: columns that change within a curve, and were not read: %s.", t.sheet.Source(), text.List(skipped))
	}
	return values, meta
}

// describe returns a curve's value in a column, and whether it is the only one there.
func (t *tidyTable) describe(tc *tidyCurve, column int) (value string, only bool) {
	for _, i := range tc.at {
		switch cell := t.cell(i, column); {
		case undescribed(cell) || strings.EqualFold(cell, value):
		case value == "":
			value = strings.Clone(cell)
		default:
			return value, false
		}
	}
	return value, true
}

func (t *tidyTable) variesWithinCurves(column int) bool {
	return slices.ContainsFunc(t.curves, func(tc *tidyCurve) bool {
		_, only := t.describe(tc, column)
		return !only
	})
}

func (t *tidyTable) addCurves(c *collector) error {
	values, meta := t.sortColumns(c)
	if len(values) == 0 {
		return t.sheet.Errorf(code.Todo, t.headerRow, 0, "no column holds readings; call the one that does value (the columns are: %s)", text.List(t.header))
	}
	c.Set.Columns = slice.Map(meta, func(column int) string { return t.header[column] })
	wells := wellsOf(slice.Map(t.curves, func(tc *tidyCurve) string { return tc.name }))
	var clock []float64 // the last curve's, which the next may share
	for n, tc := range t.curves {
		sample := curve.Sample{Name: tc.name, Plate: tc.plate, Meta: map[string]string{}}
		if t.well >= 0 {
			sample.Well, _ = curve.ParseWell(t.cell(tc.at[0], t.well))
		} else if wells != nil {
			sample.Well = wells[n]
		}
		for _, column := range meta {
			if value, _ := t.describe(tc, column); value != "" {
				sample.Meta[t.header[column]] = value
			}
		}
		for _, column := range values {
			series, err := t.series(tc, column)
			if err != nil {
				return err
			}
			if !slices.Equal(series.Time, clock) {
				clock = slices.Clip(series.Time)
			}
			series.Time = clock
			if err := c.add(sample, t.channelName(tc, column, len(values) > 1), series); err != nil {
				return t.sheet.Errorf(code.Todo, t.rows[tc.at[0]], t.ids[0], "%w", err)
			}
		}
		tc.at = nil // makes room for the readings
	}
	return nil
}

func (t *tidyTable) series(tc *tidyCurve, column int) (curve.Series, error) {
	series := curve.Series{Time: make([]float64, 0, len(tc.at)), Value: make([]float64, 0, len(tc.at))}
	for _, i := range tc.at {
		read, err := parseReading(t.cell(i, column), t.numbers)
		if err != nil {
			return series, t.sheet.Errorf(code.Todo, t.rows[i], column, "in curve %q, %w", tc.name, err)
		}
		read.appendTo(&series, t.hours[i])
	}
	return series, nil
}

func (t *tidyTable) channelName(tc *tidyCurve, column int, several bool) string {
	name := t.header[column]
	switch {
	case tc.channel != "" && several:
		return tc.channel + " " + name
	case tc.channel != "":
		return tc.channel
	case matchesKey(valueHeader)(name) && !several:
		return unnamedChannel
	}
	return name
}
