package main

import (
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/auxo-bio/auxo/internal/numeric/stats"
	"github.com/auxo-bio/auxo/internal/realdata"
)

// medianCorrelation works out the score of the data's authors from predictions.csv, and the share within the bands.
// A species is a channel that starts above zero and under 1.
func medianCorrelation(t *testing.T, rows []realdata.Record) (r, coverage float64) {
	t.Helper()
	members := map[string]int{}
	isInoculated := map[[2]string]bool{}
	for _, row := range rowsWith(rows, "time_h=0") {
		if start := row.Number(t, "observed"); start > 0 && start < 1 {
			members[row["id"]]++
			isInoculated[[2]string{row["id"], row["channel"]}] = true
		}
	}
	observed, predicted := map[string][]float64{}, map[string][]float64{}
	var inside, scored float64
	for _, row := range rows {
		if !isInoculated[[2]string{row["id"], row["channel"]}] || row["time_h"] == "0" {
			continue
		}
		reading := row.Number(t, "observed")
		scored++
		if reading >= row.Number(t, "low") && reading <= row.Number(t, "high") {
			inside++
		}
		if members[row["id"]] > 1 {
			observed[row["channel"]] = append(observed[row["channel"]], reading)
			predicted[row["channel"]] = append(predicted[row["channel"]], row.Number(t, "predicted"))
		}
	}
	var all []float64
	for species := range observed {
		all = append(all, stat.Correlation(observed[species], predicted[species], nil))
	}
	return stats.Median(all), inside / scored
}

func TestRealCommunitiesAreForecastBetterThanByTheirAuthors(t *testing.T) {
	t.Parallel()
	for name, authors := range map[string]float64{"gut25": 0.61, "cdiff8": 0.63} {
		got := analyse(t, "forecast", realdata.Path(t, "communities/"+name+".csv"), "--time-unit", "h", "--from", "initial")
		r, coverage := medianCorrelation(t, got.table(t, "predictions.csv"))
		checkBetween(t, "the median r of "+name, r, authors, 1)
		checkBetween(t, "the share in the bands of "+name, coverage, 0.85, 0.95)
		reported := onlyRow(t, got.table(t, "scores.csv"), "channel=all").Number(t, "r")
		checkBetween(t, "the r that is reported for "+name, reported, r-1e-4, r+1e-4)
	}
}
