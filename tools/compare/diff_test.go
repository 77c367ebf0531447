package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheAllowedRowsMayBeAdded(t *testing.T) {
	const before = "trait,mean\nlag_h,1\nauc,2\n"
	allowing := rules{added: regexp.MustCompile(`^half_rise_h,`)}
	for after, want := range map[string]string{
		before: "",
		"trait,mean\nlag_h,1\nhalf_rise_h,3\nauc,2\n": "",
		"trait,mean\nlag_h,1\nyield,3\nauc,2\n":       "line 3",
		"trait,mean\nlag_h,1.1\nauc,2\n":              "line 2",
		"trait,mean\nhalf_rise_h,1\nauc,2\n":          "line 3",
		"trait,mean\nlag_h,1\n":                       "line 3",
		"trait,mean\nlag_h,1\nauc,2":                  "line 3",
		before + "auc,2\n":                            "line 4",
	} {
		got := allowing.firstDifference("summary.csv", before, after)
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", after, got, want)
		}
	}
}

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestMissingAndNewTablesAreDifferences(t *testing.T) {
	base := folderWith(t, map[string]string{"a.csv": "1", "b.csv": "2", "report.html": "old"})
	current := folderWith(t, map[string]string{"a.csv": "1", "c.csv": "3", "report.html": "new"})

	compared, differences, err := rules{}.compareFolders(base, current)
	want := []string{"b.csv is missing", "c.csv is new"}
	if err != nil || compared != 3 || !slices.Equal(differences, want) {
		t.Errorf("tables: got %d, %q, %v", compared, differences, err)
	}
	_, differences, err = rules{everything: true}.compareFolders(base, current)
	if err != nil || len(differences) != 3 {
		t.Errorf("everything: got %q, %v", differences, err)
	}
}

func TestAPatternMakesACaseOfEachFile(t *testing.T) {
	data := folderWith(t, map[string]string{"a.csv": "", "b.csv": ""})
	const listed = "# a remark\n\nplates traits $DATA/*.csv --layout {dir}/l.tsv\n"
	cases, err := parseCases(listed, map[string]string{"DATA": data})
	if err != nil || len(cases) != 2 {
		t.Fatalf("got %v, %v", cases, err)
	}
	want := []string{"traits", filepath.Join(data, "b.csv"), "--layout", data + "/l.tsv"}
	if got := cases[1].args[:4]; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
