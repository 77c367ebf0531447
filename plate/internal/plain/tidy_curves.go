package plain

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// addCurves gives the collector each curve's readings, with the layout values that the table holds for it.
func (t *tidyTable) addCurves(c *collect.Collector) error {
	readingColumns, layoutColumns := t.classifyColumns(c)
	if len(readingColumns) == 0 {
		return t.Sheet.Errorf(code.NoReadings, t.HeaderRow, 0,
			"no column holds readings; call the one that does value (the columns are: %s)", text.List(t.Header))
	}
	readingColumns = t.withoutMeans(c, readingColumns)
	c.AddColumns(slice.Pick(t.Header, layoutColumns)...)
	wells := t.wells()
	wellsAcross := t.wellsOfHeaders(slice.Pick(t.Header, readingColumns))
	if len(readingColumns) == 1 || slices.ContainsFunc(wells, func(well curve.Well) bool { return well.Row > 0 }) {
		wellsAcross = nil
	}
	replicatesAcross := wellsAcross == nil && areReplicates(slice.Pick(t.Header, readingColumns)) &&
		!slices.Contains(slice.Pick(t.Header, layoutColumns), replicateLabel)
	if replicatesAcross {
		c.AddColumns(replicateLabel)
	}
	var sharedTimes []float64 // To save memory, successive curves share their times if those are equal.
	for i, tc := range t.curves {
		sample := curve.Sample{Name: tc.name, Plate: tc.plate, Meta: t.layoutValues(tc, layoutColumns)}
		if wells != nil {
			sample.Well = wells[i]
		}
		for j, column := range readingColumns {
			series, err := t.readSeries(tc, column)
			if err != nil {
				return err
			}
			if !slices.Equal(series.Time, sharedTimes) {
				sharedTimes = slices.Clip(series.Time)
			}
			series.Time = sharedTimes
			channel := t.channelName(tc, column, len(readingColumns) > 1)
			own := sample
			switch {
			case wellsAcross != nil:
				own = t.wellOfPlate(tc, sample, t.Header[column], wellsAcross[j])
				channel = cmp.Or(tc.channel, collect.UnnamedChannel)
			case replicatesAcross:
				own = replicateOf(sample, t.Header[column])
				channel = cmp.Or(tc.channel, collect.UnnamedChannel)
			}
			if err := c.Add(own, channel, series); err != nil {
				return t.Sheet.Wrap(t.Rows[tc.indices[0]], column, err)
			}
		}
		tc.indices = nil // This makes room for the readings.
	}
	return nil
}

// wellsOfHeaders returns the well that each of some headers names, or nil. One late letter and a count, as in
// S1 to S25, numbers the species of a community, unless the table says that it is of plates.
func (t *tidyTable) wellsOfHeaders(headers []string) []curve.Well {
	const rowsOfUsualPlate = 8
	wells := scan.WellsOf(headers)
	rows := slice.SortedDistinct(slice.Map(wells, func(well curve.Well) int { return well.Row }))
	rows = slices.DeleteFunc(rows, func(row int) bool { return row == 0 })
	if len(rows) == 1 && rows[0] > rowsOfUsualPlate && scan.FindColumn(t.Header, "plate") < 0 {
		return nil
	}
	return wells
}

// withoutMeans returns some columns of readings without their mean, if the others are replicates.
func (t *tidyTable) withoutMeans(c *collect.Collector, columns []int) []int {
	isMean := func(column int) bool { return scan.NamesSummary(t.Header[column]) }
	means := slice.Keep(columns, isMean)
	others := slices.DeleteFunc(slices.Clone(columns), isMean)
	if len(means) == 0 || !areReplicates(slice.Pick(t.Header, others)) {
		return columns
	}
	c.Notes.Skipf(code.ColumnsNotRead,
		"%s: the mean of the replicates (%s).", t.Sheet.Source(), text.List(slice.Pick(t.Header, means)))
	return others
}

// wellOfPlate returns one well's sample, where the wells are columns and the rows that have one id are a whole plate.
func (t *tidyTable) wellOfPlate(tc *tidyCurve, plate curve.Sample, name string, well curve.Well) curve.Sample {
	sample := curve.Sample{Name: name, Well: well, Plate: tc.plate, Meta: maps.Clone(plate.Meta)}
	if len(t.idColumns) > 0 {
		sample.Plate = strings.TrimSpace(tc.plate + " " + tc.name)
	}
	return sample
}

// numberedReplicate matches the key of a column such as 2, rep2 or OD_2. R2 could as well be a species or a resource.
var numberedReplicate = regexp.MustCompile(`^(od)?\d$|^(od\d{3}|bio|tech)?rep(l|licate)?(\d|[a-h])$`)

// areReplicates reports whether several columns of readings are replicates, and not channels.
func areReplicates(headers []string) bool {
	isOther := func(header string) bool {
		return !scan.KeyMatches(numberedReplicate, header)
	}
	return len(headers) > 1 && !slices.ContainsFunc(headers, isOther)
}

// replicateOf returns one of a sample's replicates.
func replicateOf(sample curve.Sample, replicate string) curve.Sample {
	sample.Name += ":" + replicate
	sample.Well = curve.Well{}
	sample.Meta = maps.Clone(sample.Meta)
	sample.Meta[replicateLabel] = replicate
	return sample
}

// isValueColumn reports whether a column holds the readings of every channel. SkanIt's Reading only counts them.
func (t *tidyTable) isValueColumn(column int) bool {
	name := t.Header[column]
	isCount := isCounter(name) && slices.ContainsFunc(t.Header, scan.NamesReadings) &&
		scan.Counts(slice.SortedDistinct(scan.RoughNumbers(t.cellsOf(column))))
	return scan.KeyMatches(valueKey, name) && !isCount && t.holdsNumbers(column)
}

// classifyColumns tells the columns of readings from those that describe a curve, and warns of those that do neither.
func (t *tidyTable) classifyColumns(c *collect.Collector) (readings, layout []int) {
	hasValueColumn := slices.ContainsFunc(slice.Indices(len(t.Header)), t.isValueColumn)
	wellNames := slice.Keep(t.Header, scan.IsWell)
	hasWellsAcross := len(wellNames) > 1 && t.wellsOfHeaders(wellNames) != nil
	var skipped []string
	for column, name := range t.Header {
		switch {
		case name == "" || t.onlyLocatesReading(column):
		case slices.Contains(t.idColumns, column):
			layout = append(layout, column)
		case t.isValueColumn(column):
			readings = append(readings, column)
		case !hasValueColumn && (scan.KeyMatches(channelKey, name) || (hasWellsAcross && scan.IsWell(name))):
			readings = append(readings, column)
		case t.firstVarying(column) == nil:
			layout = append(layout, column)
		case !hasValueColumn && !scan.NamesTime(name) && !scan.IsAside(name) && !isCounter(name) &&
			t.holdsNumbers(column):
			readings = append(readings, column)
		default:
			skipped = append(skipped, name)
		}
	}
	if len(skipped) > 0 {
		c.Notes.Warnf(code.ColumnsNotRead,
			"%s: columns that change within a curve, and were not read: %s.", t.Sheet.Source(), text.List(skipped))
	}
	return readings, layout
}

// onlyLocatesReading reports whether a column is the time, plate, well, channel or id, and no more. A column such as
// strain that was chosen for the ids still describes the curve.
func (t *tidyTable) onlyLocatesReading(column int) bool {
	switch column {
	case t.Column, t.plateColumn, t.wellColumn, t.channelColumn:
		return true
	}
	if slices.Contains(scan.PositionColumns(t.Header), column) && t.idsSpellWells() {
		return true
	}
	isWholeID := len(t.idColumns) == 1 && column == t.idColumns[0]
	return isWholeID && (text.Key(t.Header[column]) == "id" || !t.idsDescribe)
}

// wells returns the well of each curve, from the column of wells or else from the names. It may return nil.
func (t *tidyTable) wells() []curve.Well {
	if t.wellColumn < 0 {
		return scan.WellsOf(slice.Map(t.curves, func(tc *tidyCurve) string { return tc.name }))
	}
	wells := make([]curve.Well, len(t.curves))
	for i, tc := range t.curves {
		wells[i], _ = curve.ParseWell(t.cell(tc.indices[0], t.wellColumn))
	}
	return wells
}

// layoutValues returns a curve's values in the columns, by their headers.
func (t *tidyTable) layoutValues(tc *tidyCurve, columns []int) map[string]string {
	values := map[string]string{}
	for _, column := range columns {
		if value, _ := t.valueOf(tc, column); value != "" {
			values[t.Header[column]] = value
		}
	}
	return values
}

func (t *tidyTable) readSeries(tc *tidyCurve, column int) (curve.Series, error) {
	series := curve.Series{
		Time:  make([]float64, 0, len(tc.indices)),
		Value: make([]float64, 0, len(tc.indices)),
	}
	for _, i := range tc.indices {
		reading, err := scan.ParseReading(t.cell(i, column), t.Numbers)
		if err != nil {
			return series, t.Sheet.Wrap(t.Rows[i], column, curve.Wrapf("in curve %q, %w", tc.name, err))
		}
		reading.AppendTo(&series, t.Hours[i])
	}
	return series, nil
}

// channelName names a curve's readings in a column, which may be one of several columns of readings.
func (t *tidyTable) channelName(tc *tidyCurve, column int, oneOfSeveral bool) string {
	header := t.Header[column]
	switch {
	case tc.channel != "" && oneOfSeveral:
		return tc.channel + " " + header
	case tc.channel != "":
		return tc.channel
	case scan.KeyMatches(valueKey, header) && !oneOfSeveral:
		return collect.UnnamedChannel
	}
	return header
}
