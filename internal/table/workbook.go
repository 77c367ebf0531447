package table

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"
)

func readWorkbook(name string, data []byte) ([]*Sheet, error) {
	// With the two limits equal, excelize makes no temporary file, so the workbook needs no closing
	// and can answer HoldsTime later.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return nil, fmt.Errorf("it cannot be opened as an xlsx workbook (%w); save it again as .xlsx or CSV", err)
	}
	var sheets []*Sheet
	for _, title := range book.GetSheetList() {
		sheet, err := readWorksheet(book, name, title)
		if err != nil {
			return nil, fmt.Errorf("sheet %q cannot be read (%w); save the workbook again as .xlsx or CSV", title, err)
		}
		if sheet.Rows() > 0 {
			sheets = append(sheets, sheet)
		}
	}
	return sheets, nil
}

func readWorksheet(book *excelize.File, name, title string) (*Sheet, error) {
	rows, err := book.Rows(title)
	if err != nil {
		return nil, err
	}
	b := newBuilder(name, title)
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		for c, cell := range cells {
			// A workbook stores 0.084 as 8.4000000000000005E-2, and shows 15 digits.
			if len(cell) > 16 && strings.Contains(cell, ".") {
				if v, ok := plainNumber(cell); ok {
					cells[c] = Format(v, 15)
				}
			}
		}
		if b.add(line, cells); b.size() > MaxBytes {
			return nil, errTooLarge
		}
	}
	b.sheet.display = func(line, column int) string { return displayed(book, title, line, column) }
	return b.done(), rows.Error()
}

// displayed streams down to one cell, which is far quicker than loading the sheet for its style.
func displayed(book *excelize.File, title string, line, column int) string {
	rows, err := book.Rows(title)
	if err != nil {
		return ""
	}
	for range line {
		rows.Next()
	}
	cells, err := rows.Columns()
	if err != nil || column > len(cells) {
		return ""
	}
	return cells[column-1]
}
