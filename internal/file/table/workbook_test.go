package table

import (
	"testing"

	"github.com/xuri/excelize/v2"
)

// workbookWithRow returns the content of an xlsx file that has one row.
func workbookWithRow(t *testing.T, cells ...any) string {
	t.Helper()
	book := excelize.NewFile()
	if err := book.SetSheetRow("Sheet1", "A1", &cells); err != nil {
		t.Fatal(err)
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.String()
}
