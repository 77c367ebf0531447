// Command compare runs the cases in cases.txt with an earlier commit and with the working tree, and reports every
// table that differs. Run it from the repository's root, with AUXO_DATA set:
//
//	go run ./tools/compare -base 40d7edc
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

// settings are the command's flags.
type settings struct {
	base    string
	scratch string
	cases   string
	only    *regexp.Regexp
	rules   rules
}

func main() {
	log.SetFlags(0)
	s, err := parseFlags()
	if err != nil {
		log.Fatal(err)
	}
	if err := compareBuilds(s); err != nil {
		log.Fatal(err)
	}
}

func parseFlags() (settings, error) {
	s := settings{cases: standardCases, only: regexp.MustCompile("")}
	flag.StringVar(&s.base, "base", "HEAD", "the `commit` to compare with")
	flag.StringVar(&s.scratch, "scratch", filepath.Join("out", "compare"),
		"the `folder` for the results; those of the commit are kept there, and used again")
	flag.BoolVar(&s.rules.everything, "all", false, "also compare messages, reports, figures, models and run.json")
	flag.Func("cases", "take the cases from this `file`, in place of cases.txt", func(path string) error {
		content, err := os.ReadFile(path)
		s.cases = string(content)
		return err
	})
	flag.Func("run", "run only the cases whose names match this `pattern`", func(pattern string) (err error) {
		s.only, err = regexp.Compile(pattern)
		return err
	})
	flag.Func("added", "allow new rows that match this `pattern`", func(pattern string) (err error) {
		s.rules.added, err = regexp.Compile(pattern)
		return err
	})
	flag.Parse()
	if os.Getenv("AUXO_DATA") == "" {
		return s, errors.New("set AUXO_DATA to the folder of public data")
	}
	scratch, err := filepath.Abs(s.scratch)
	s.scratch = scratch
	return s, err
}

func compareBuilds(s settings) error {
	base, err := buildCommit(s.base, s.scratch)
	if err != nil {
		return err
	}
	current, err := buildWorkingTree(s.scratch)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(current.program) }() // it is built again each time

	data, err := filepath.Abs(os.Getenv("AUXO_DATA"))
	if err != nil {
		return err
	}
	cases, err := parseCases(s.cases, map[string]string{"DATA": data, "BASE": base.results})
	if err != nil {
		return err
	}

	var ran, files, differing int
	for _, c := range cases {
		// Later cases read what the base wrote, so it runs them all.
		if err := base.runOnce(c); err != nil {
			return err
		}
		if !s.only.MatchString(c.name) {
			continue
		}
		if err := current.run(c); err != nil {
			return err
		}
		compared, differences, err := s.rules.compareFolders(base.folderOf(c), current.folderOf(c))
		if err != nil {
			return err
		}
		for _, difference := range differences {
			fmt.Printf("%s: %s\n", c.name, difference)
		}
		ran++
		files += compared
		differing += len(differences)
	}
	fmt.Printf("%d of %d files differ, in %d cases. The working tree's are in %s.\n",
		differing, files, ran, current.results)
	if differing > 0 || ran == 0 {
		return errors.New("the comparison failed")
	}
	return nil
}
