package main

import (
	"strings"
	"testing"
)

// FuzzAnalyze takes whatever can be read through to the report. Anything else must be refused by its file's name.
func FuzzAnalyze(f *testing.F) {
	f.Add("time_h,A1,A2,A3,blank\n0,.1,.1,.1,.1\n1,.12,.11,.1,.1\n2,.2,.15,.1,.1\n3,.5,.3,OVER,.1\n" +
		"4,.9,.5,,.1\n5,1,.6,.1,.1\n6,1,.7,.1,.1\n")
	f.Add("time_h,a,b,c,d,e,f,g\n0,0,0,1,0,1e9,0,0\n1,1,0,1,2,0,0,1\n2,2,0,1,,0,1e-9,2\n3,3,0,1,5,0,0,3\n" +
		"5,4,0,1,6,0,0,4\n")
	f.Add("time_h,a,b,c\n0,0,0,-1\n1,0,0,-1\n2,0,5e3,-1\n3,0,0,-1\n")
	f.Add("id,channel,time_h,value\na,OD,0,1\na,OD,1,2\na,OD,2,4\na,OD,3,8\na,GFP,0,NA\nb,GFP,1,7\n")

	f.Fuzz(func(t *testing.T, content string) {
		input := tempFile(t, "f.csv", content)
		got := run(t.Context(), "analyze", input, "--fit", "all", "--epochs", "2", "-o", t.TempDir())
		if got.status == statusDone {
			return
		}
		blamesInput := strings.Contains(got.stderr, "f.csv") && !strings.Contains(got.stderr, "cannot write")
		if got.status != statusBadData || !blamesInput {
			t.Errorf("status %d: %s", got.status, got.stderr)
		}
	})
}
