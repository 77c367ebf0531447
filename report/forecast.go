package report

import (
	"strconv"

	"github.com/auxo-bio/auxo/forecast"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addForecast(e *forecast.Evaluation) {
	if !e.Validated() {
		return
	}
	figures := figure.Forecast(e)
	if len(e.Overall()) > 1 {
		figures = append(figures, figure.EffectiveDimension(e))
	}
	p.addGallery(gallery{Title: "Forecast", Tables: []pageTable{forecastTable(e)}, Figures: figures})
}

func forecastTable(e *forecast.Evaluation) pageTable {
	t := pageTable{
		Header: []string{
			"Channel", "Dimension", "R²",
			"Mean curve", "Nearest condition", "Replicate ceiling", "Readings in the band",
		},
		Names: 1,
		Note: "All are for " + e.Split.Question + ", with 95% intervals. R² is over all time points. " +
			"The ceiling is what a perfect forecast would score, given the scatter between replicates.",
	}
	for _, score := range e.Scores {
		t.Rows = append(t.Rows, []string{
			e.ChannelName(score),
			strconv.Itoa(score.Dim),
			phrase.Score(score.R2),
			phrase.Score(score.MeanCurve),
			phrase.Score(score.Nearest),
			phrase.Score(score.Ceiling),
			phrase.Score(score.Coverage),
		})
	}
	return t
}

func (p *page) addNewForecasts(predictions *forecast.Predictions) {
	shown := slice.Spaced(slice.Indices(len(predictions.IDs)), panelsAcross)
	trajectory := func(panel, channel int) forecast.Trajectory { return predictions.Trajectory(shown[panel], channel) }
	drawn := figure.Trajectories("Some of the conditions", slice.Pick(predictions.IDs, shown),
		predictions.Channels, predictions.Transform, trajectory)
	p.addGallery(gallery{Title: "Forecast", Figures: []figure.Figure{drawn}})
}
