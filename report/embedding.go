package report

import (
	"math"
	"slices"
	"strconv"

	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/phrase"
	"github.com/auxo-bio/auxo/internal/slice"
	"github.com/auxo-bio/auxo/internal/text"
	"github.com/auxo-bio/auxo/latent"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addEmbedding(embedding *analysis.Embedding) {
	e := embedding.Embedding
	samples := samplesOf(e.Cases)
	curves := figure.SampleCurves{
		Noun:   "sample",
		Titles: curve.IDsOf(samples),
		Axes:   p.axes(e.Channels, curve.Raw),
		Traces: []figure.Trace{readingsOf(samples, e.Channels), denoisedTrace(e)},
	}
	if p.Explorer == nil {
		explorer := p.addExplorer("Map and curves", "sample", samples, e.Columns)
		explorer.addView("", curves, 1)
		explorer.addCaseFields(e.Cases)
		explorer.Chosen = examples(e.Embedded())
		explorer.ColourBy = embedding.Separated()
	}
	p.Explorer.addMap(e)

	s := p.addSection("Map of the curves")
	p.lead(s, p.latentMaps(embedding)...)
	worstFirst := e.WorstFirst()
	typical := examples(worstFirst)
	slices.Reverse(typical)
	p.Tuning.show(
		p.titled("Typical curves, redrawn from their embeddings", figure.Examples("reconstructions",
			"Typical samples, from the better to the worse redrawn.", curves, typical)),
		p.titled("The worst redrawn curves", figure.Examples("worst_reconstructions",
			"The samples that the embedding describes least well.", curves, slice.First(worstFirst, figure.ExamplesAcross))),
	)
	var scores []latent.Score
	if embedding.Trained != nil {
		scores = embedding.Trained.Scores
	}
	p.Tuning.list(embeddingScoreTable(scores, e.Transform))
	p.Tuning.show(p.titled("How many components the embedding needs", figure.Dimensions(e, scores)))
}

func denoisedTrace(e *latent.Embedding) figure.Trace {
	return figure.Trace{Name: "redrawn from the embedding", Role: figure.Model, Of: func(sample, channel int) figure.Line {
		if e.Cases[sample].LeftOut() {
			return figure.Line{}
		}
		return figure.Line{Series: e.Denoised(sample, channel)}
	}}
}

// latentMaps colours the map by the layout and, if there are any, by the clusters.
func (p *page) latentMaps(embedding *analysis.Embedding) []*pageFigure {
	e, column := embedding.Embedding, embedding.Separated()
	var colouring *figure.Colouring
	if column != "" {
		colouring = p.theme.ColouringOf(column, samplesOf(e.Cases))
	}
	byLayout := figure.LatentMap("latent_map", e, colouring, func(s curve.Sample) string { return s.Meta[column] })
	maps := []*pageFigure{p.titled("Map of the curves"+text.If(column != "", ", by "+column), byLayout)}
	if c := p.result.Clusters; c != nil {
		byCluster := figure.LatentMap("latent_map_clusters", e, figure.ClusterColouring(c.K), clusterNames(c))
		maps = append(maps, p.titled("Map of the curves, by cluster", byCluster))
	}
	return maps
}

// addMap gives the explorer's samples their places in an embedding. It adds none if the embedding's are other
// samples, as when wells were joined.
func (e *explorer) addMap(embedding *latent.Embedding) {
	const mostComponents = 10 // Later ones hardly vary, and embedding.csv has them.
	caseOf := indicesAmong(samplesOf(embedding.Cases), e.samples)
	if slices.Max(caseOf) < 0 {
		return
	}
	bySample := func(of func(i int) float64) numbers {
		return slice.Map(caseOf, func(i int) float64 {
			if i < 0 || embedding.Cases[i].LeftOut() {
				return math.NaN()
			}
			return of(i)
		})
	}
	for k := range min(embedding.Dim, mostComponents) {
		component := bySample(func(i int) float64 { return embedding.Vector(i)[k] })
		e.Map = append(e.Map, field{Name: figure.ComponentLabel(k), Numbers: component})
	}
	if len(e.Views) == 1 {
		e.addNumbers(field{Name: "Residual", Numbers: bySample(embedding.Residual)})
	}
}

func embeddingScoreTable(scores []latent.Score, transform curve.Transform) pageTable {
	t := newTable("How well the embedding describes held-out curves", scores,
		"R² is over all time points on the "+transform.String()+" scale, so the mean curve alone earns part of it. "+
			"The last column gives that nothing. Both count noise as error, and have 95% intervals. "+
			"The methods are the autoencoder and PCA.")
	t.numbers("Components", func(s latent.Score) string { return strconv.Itoa(s.Dim) })
	t.names("Method", func(s latent.Score) string { return s.Method.String() })
	t.numbers("Held-out R²", func(s latent.Score) string { return phrase.Score(s.R2) })
	t.numbers("Share kept of the differences between curves", func(s latent.Score) string {
		return phrase.Score(s.Between)
	})
	return t.pageTable
}
