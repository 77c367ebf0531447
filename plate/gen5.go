package plate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/internal/file/table"
	"github.com/auxo-bio/auxo/internal/text"
)

// A Gen5 export is a run of titled blocks. A kinetic block has a header of Time, perhaps a
// temperature, and wells. Blocks with one title are one channel, split because the plate is wide.
func init() { register(format{name: "BioTek Gen5", find: findGen5}) }

var (
	// gen5Title is a read's name and wavelengths, such as 600 or GFP:485/20,528/20.
	gen5Title = regexp.MustCompile(`^(.+:)?(\d{3}(/\d+)?(,\d{3}(/\d+)?)?|Lum)( ?\[\d+\])?$`)
	// gen5Temperature is "T° 600", with the degree sign in whatever state it arrived.
	gen5Temperature = regexp.MustCompile(`^T[^ -~]\S* ?(.*)$|^T\?+ (.*)$`)
	gen5Kinetic     = regexp.MustCompile(`^kineticread|^t\d{3}$|^t(read|od)\d+$`)
	gen5Plate       = regexp.MustCompile(`^platenumber$`)
)

func findGen5(s *table.Sheet, _ Options) func(*collector) error {
	var headers []int
	signed := false
	for row := range s.Rows() {
		if len(headers) == 0 && row > 10*headerSearchRows {
			break
		}
		switch text.Key(s.Cell(row, 0)) {
		case "softwareversion", "proceduredetails", "fieldgroup":
			signed = true
		}
		if column := gen5TimeColumn(s, row); column >= 0 {
			headers = append(headers, row)
			signed = signed || gen5Temperature.MatchString(s.Cell(row, column+1)) || gen5Title.MatchString(titleAbove(s, row))
		}
	}
	read := func(c *collector) error { return readGen5(c, s, headers) }
	if len(headers) == 0 && (signed || bears(s, gen5Kinetic)) {
		read = findOtherGen5(s)
	} else if !signed {
		return nil
	}
	if read == nil {
		return nil
	}
	return func(c *collector) error {
		if err := read(c); err != nil {
			return err
		}
		return joinGen5Loops(c, s)
	}
}

// findOtherGen5 finds blocks with a well to each row, or with a grid for each read.
func findOtherGen5(s *table.Sheet) func(*collector) error {
	if read := readTitled(s, tablesAcross(s), func(top int) (plate, channel string) {
		if row := rowAbove(s, top, gen5Plate); row >= 0 {
			plate = s.Filled(row)[len(s.Filled(row))-1]
		}
		if m := gen5Temperature.FindStringSubmatch(s.First(top + 1)); m != nil {
			channel = m[1] + m[2]
		}
		return plate, cmp.Or(channel, titleOver(s, top), unnamedChannel)
	}); read != nil {
		return read
	}
	return findStack(s)
}

// gen5TimeColumn returns the Time column if the row heads a kinetic block, and otherwise -1.
func gen5TimeColumn(s *table.Sheet, row int) int {
	for column := range min(3, s.Width(row)) {
		if strings.EqualFold(s.Cell(row, column), "Time") && slices.ContainsFunc(s.Row(row)[column+1:], isWell) {
			return column
		}
	}
	return -1
}

func readGen5(c *collector, s *table.Sheet, headers []int) error {
	numbers := c.numbers(s, headers[0])
	plate, afterBlock := "", false
	var unread []string
	for row := 0; row < s.Rows(); row++ {
		cells := s.Filled(row)
		switch key := text.Key(cells[0]); {
		case len(headers) > 0 && row == headers[0]:
			headers = headers[1:]
			end := s.Rows()
			if len(headers) > 0 {
				end = headers[0]
			}
			last, err := readGen5Block(c, clock{sheet: s, column: gen5TimeColumn(s, row), numbers: numbers}, row, end, plate)
			if err != nil {
				return err
			}
			row, afterBlock = last, true
		case len(cells) == 2 && key == "platenumber":
			plate = cells[1]
		case len(cells) > 2 && colonTime.MatchString(cells[0]) && table.Numeric(cells[len(cells)-1]) && afterBlock:
			return s.Errorf(code.Todo, row, 0, "this row of readings is cut off from its block; remove what stands between them")
		case len(cells) > 2 && titleAbove(s, row) != "" && (cells[0] == "1" || isWell(cells[len(cells)-1])):
			unread, afterBlock = append(unread, titleAbove(s, row)), false
		}
	}
	if len(unread) > 0 {
		c.Notes.Skipf(code.Todo, "%s: blocks that are not kinetic tables: %s.", s.Source(), text.List(unread))
	}
	return nil
}

// readGen5Block reads the block under a header, and returns its last row, which is before end.
func readGen5Block(c *collector, k clock, header, end int, plate string) (int, error) {
	s := k.sheet
	channel := titleAbove(s, header)
	var columns []int
	for column := k.column + 1; column < s.Width(header); column++ {
		name := s.Cell(header, column)
		switch m := gen5Temperature.FindStringSubmatch(name); {
		case isWell(name):
			columns = append(columns, column)
		case m != nil && m[1]+m[2] != "" && !gen5Title.MatchString(channel):
			channel = m[1] + m[2]
		case m != nil || name == "" || isAside(name):
		case len(columns) == 0 && table.Numeric(name):
			return 0, s.Errorf(code.Todo, header, column, "the commas in the read's name have split the header; export the file with tabs, or as xlsx")
		default:
			c.Notes.Warnf(code.Todo, "%s: column %q is not a well, and was not read.", s.Position(header, column), name)
		}
	}
	if channel == "" {
		channel = unnamedChannel
	}
	if k.rows = gen5Rows(s, k.column, columns[0], header, end); len(k.rows) == 0 {
		c.Notes.Warnf(code.Todo, "%s: block %q has no readings.", s.Position(header, k.column), channel)
		return header, nil
	}
	if err := k.read(c); err != nil {
		return 0, err
	}
	return k.rows[len(k.rows)-1], k.readColumns(c, header, columns, plate, channel)
}

// gen5Rows returns a block's rows of readings. Only the top of another table ends it: remarks
// between reads do not, nor the padding rows of a stopped run.
func gen5Rows(s *table.Sheet, timeColumn, firstWell, header, end int) []int {
	var rows []int
	for row, last := header+1, header; row < end; row++ {
		cells := s.Filled(row)
		numbers := len(cells) > 1 && hasNumber(s, row, timeColumn)
		switch timed := looksLikeTime(s.Cell(row, timeColumn)); {
		case timed && s.Width(row) > firstWell,
			numbers && row == last+1 && len(cells) > 2 && cells[0] != "1" && !s.IsSummary(row): // its time is then an error
			rows, last = append(rows, row), row
		case text.Key(cells[0]) == "platenumber", !timed && len(cells) > 1 && (numbers || isWell(cells[len(cells)-1])):
			return rows
		}
	}
	return rows
}
