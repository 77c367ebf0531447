package report

import (
	"github.com/auxo-bio/auxo/analysis"
	"github.com/auxo-bio/auxo/report/internal/figure"
)

func (p *page) addCalibration(c *analysis.Calibration) {
	p.addSection("Calibration").show(p.titled("The correction from "+c.Name, figure.Saturation(c.Curve)))
}
