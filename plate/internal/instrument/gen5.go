package instrument

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/plate/internal/collect"
	"github.com/auxo-bio/auxo/plate/internal/scan"
)

// A Gen5 export is a run of titled blocks. A kinetic block has a header of Time, perhaps a temperature, and wells.
// Blocks with one title are one channel, split because the plate is wide.
func init() {
	register(collect.Format{Name: "BioTek Gen5", Find: findGen5})
}

const (
	// gen5TimeColumns is how far into a header its Time may be, since a block can be indented.
	gen5TimeColumns = 3
	// gen5PairCells is the length of a row that is a label and its value. A row of a table is longer.
	gen5PairCells = 2
)

var (
	// gen5Title matches a read's name and wavelengths, such as 600 or GFP:485/20,528/20.
	gen5Title = regexp.MustCompile(`^(.+:)?(\d{3}(/\d+)?(,\d{3}(/\d+)?)?|Lum)( ?\[\d+\])?$`)
	// gen5Temperature captures the read in "T° 600", with the degree sign in whatever state it arrived.
	gen5Temperature = regexp.MustCompile(`^T[^ -~]\S* ?(.*)$|^T\?+ (.*)$`)
	gen5KineticKey  = regexp.MustCompile(`^kineticread|^t\d{3}$|^t(read|od)\d+$`)
	gen5PlateKey    = regexp.MustCompile(`^platenumber$`)
)

func findGen5(s *table.Sheet) collect.Reader {
	var read collect.Reader
	headers, isGen5 := surveyGen5(s)
	switch {
	case len(headers) > 0 && isGen5:
		read = func(c *collect.Collector) error { return readGen5(c, s, headers) }
	case len(headers) == 0 && (isGen5 || marginsHave(s, gen5KineticKey)):
		read = findTurnedGen5(s)
	}
	if read == nil {
		return nil
	}
	return func(c *collect.Collector) error {
		if err := read(c); err != nil {
			return err
		}
		return joinGen5Loops(c, s)
	}
}

// surveyGen5 returns the rows that head kinetic blocks, and whether the sheet has anything that only Gen5 writes.
func surveyGen5(s *table.Sheet) (headers []int, isGen5 bool) {
	for row := range s.Rows() {
		if len(headers) == 0 && row > preambleRows {
			break
		}
		switch text.Key(s.Cell(row, 0)) {
		case "softwareversion", "proceduredetails", "fieldgroup":
			isGen5 = true
		}
		column := gen5TimeColumn(s, row)
		if column < 0 {
			continue
		}
		headers = append(headers, row)
		if gen5Temperature.MatchString(s.Cell(row, column+1)) || gen5Title.MatchString(scan.TitleAbove(s, row)) {
			isGen5 = true
		}
	}
	return headers, isGen5
}

// gen5TimeColumn returns the Time column if the row heads a kinetic block, and otherwise -1.
func gen5TimeColumn(s *table.Sheet, row int) int {
	for column := range min(gen5TimeColumns, s.Width(row)) {
		if strings.EqualFold(s.Cell(row, column), "Time") && slices.ContainsFunc(s.Row(row)[column+1:], scan.IsWell) {
			return column
		}
	}
	return -1
}

// gen5TemperatureOf reports whether a cell labels a temperature, and returns the read that it names, if any.
func gen5TemperatureOf(cell string) (read string, isTemperature bool) {
	m := gen5Temperature.FindStringSubmatch(cell)
	if m == nil {
		return "", false
	}
	return m[1] + m[2], true
}

// findTurnedGen5 returns the reader of blocks with a well to each row, or with a grid for each read, or nil.
func findTurnedGen5(s *table.Sheet) collect.Reader {
	tables := tablesAcross(s)
	if len(tables) == 0 {
		return findStack(s)
	}
	return titledReader(s, tables, func(top int) (plate, channel string) {
		if row := findRowUpward(s, top, gen5PlateKey); row >= 0 {
			plate = lastCell(s, row)
		}
		read, _ := gen5TemperatureOf(s.First(top + 1))
		return plate, cmp.Or(read, nearestTitle(s, top), collect.UnnamedChannel)
	})
}

// readGen5 reads the kinetic blocks under the given headers, and notes the other blocks.
func readGen5(c *collect.Collector, s *table.Sheet, headers []int) error {
	numbers := c.Numbers(s, headers[0])
	plate := ""
	afterKineticBlock := false
	var otherBlocks []string
	for row := 0; row < s.Rows(); row++ {
		cells := s.Filled(row)
		switch {
		case len(headers) > 0 && row == headers[0]:
			headers = headers[1:]
			block := gen5Block{
				Clock:  collect.Clock{Sheet: s, Column: gen5TimeColumn(s, row), Numbers: numbers},
				header: row,
				end:    s.Rows(),
			}
			if len(headers) > 0 {
				block.end = headers[0]
			}
			if err := block.read(c, plate); err != nil {
				return err
			}
			row = block.lastRow()
			afterKineticBlock = true
		case len(cells) == gen5PairCells && rowStartsWith(s, row, gen5PlateKey):
			plate = cells[1]
		case len(cells) <= gen5PairCells:
		case afterKineticBlock && scan.IsColonTime(cells[0]) && table.Numeric(lastCell(s, row)):
			return s.Errorf(code.UnreadableExport, row, 0,
				"this row of readings is cut off from its block; remove what stands between them")
		case scan.TitleAbove(s, row) != "" && (cells[0] == "1" || scan.IsWell(lastCell(s, row))):
			otherBlocks = append(otherBlocks, scan.TitleAbove(s, row))
			afterKineticBlock = false
		}
	}
	if len(otherBlocks) > 0 {
		c.Notes.Skipf(code.NotKinetic,
			"%s: blocks that are not kinetic tables: %s.", s.Source(), text.List(otherBlocks))
	}
	return nil
}

// gen5Block is a kinetic block. Its readings are below the row of its header, and above the row end.
type gen5Block struct {
	collect.Clock
	header int
	end    int
}

func (b *gen5Block) read(c *collect.Collector, plate string) error {
	wells, channel, err := b.readHeader(c)
	if err != nil {
		return err
	}
	b.findRows(wells[0])
	if len(b.Rows) == 0 {
		c.Notes.Warnf(code.NoReadings, "%s: block %q has no readings.", b.Sheet.Position(b.header, b.Column), channel)
		return nil
	}
	if err := b.ReadTimes(c); err != nil {
		return err
	}
	return b.AddCurves(c, b.NamedColumns(b.header, wells, plate, channel))
}

// lastRow returns the last row of a block that has been read.
func (b *gen5Block) lastRow() int {
	if len(b.Rows) == 0 {
		return b.header
	}
	return b.Rows[len(b.Rows)-1]
}

// readHeader returns the columns of the wells, and the channel. That is the block's title if it is one of Gen5's own,
// and otherwise the read that the temperature names.
func (b *gen5Block) readHeader(c *collect.Collector) (wells []int, channel string, err error) {
	s := b.Sheet
	channel = scan.TitleAbove(s, b.header)
	for column := b.Column + 1; column < s.Width(b.header); column++ {
		name := s.Cell(b.header, column)
		read, isTemperature := gen5TemperatureOf(name)
		switch {
		case scan.IsWell(name):
			wells = append(wells, column)
		case read != "" && !gen5Title.MatchString(channel):
			channel = read
		case isTemperature || name == "" || scan.IsAside(name):
		case len(wells) == 0 && table.Numeric(name):
			return nil, "", s.Errorf(code.UnreadableExport, b.header, column,
				"the commas in the read's name have split the header; export the file with tabs, or as xlsx")
		default:
			c.Notes.Warnf(code.ColumnsNotRead,
				"%s: column %q is not a well, and was not read.", s.Position(b.header, column), name)
		}
	}
	return wells, cmp.Or(channel, collect.UnnamedChannel), nil
}

// findRows sets the block's rows of readings. Only the top of another table ends it: remarks between reads do not,
// nor do the rows that pad a stopped run.
func (b *gen5Block) findRows(firstWell int) {
	s := b.Sheet
	for row := b.header + 1; row < b.end; row++ {
		cells := s.Filled(row)
		hasTime := scan.LooksLikeTime(s.Cell(row, b.Column))
		hasNumbers := len(cells) > 1 && scan.HasNumber(s, row, b.Column)
		// Readings straight after a read are taken even without a time, which is then an error.
		continuesBlock := hasNumbers && row == b.lastRow()+1 && len(cells) > gen5PairCells && cells[0] != "1"
		switch {
		case hasTime && s.Width(row) > firstWell, continuesBlock && !s.IsSummary(row):
			b.Rows = append(b.Rows, row)
		case rowStartsWith(s, row, gen5PlateKey):
			return
		case !hasTime && len(cells) > 1 && (hasNumbers || scan.IsWell(lastCell(s, row))):
			return
		}
	}
}
