package report

import (
	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/genome/pangenome"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addSimulation(s *analysis.Simulation) {
	channelsAreSpecies := !s.Model.Conditions
	p.addGallery(gallery{Title: "Trajectories", Figures: figure.Simulation(s.Runs, channelsAreSpecies)})
}

func (p *page) addPangenome(s *pangenome.Simulation) {
	p.addGallery(gallery{Title: "Pangenome", Figures: []figure.Figure{figure.Pangenome(s)}})
}

func (p *page) addPower(power *pangenome.PowerAnalysis) {
	p.addGallery(gallery{Title: "Power", Figures: []figure.Figure{figure.Power(power.Series)}})
}
