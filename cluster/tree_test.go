package cluster

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/internal/realdata"
	"github.com/auxo-bio/auxo/internal/slice"
)

// peerResults is some curves, and what other packages make of them.
type peerResults struct {
	Curves  [][]float64
	Classes []int
	Alpha   float64
	// Linkage is SciPy's matrix.
	Linkage [][]float64
	// Scores has scikit-learn's scores for each K from 2.
	Scores []map[string]float64
	// Banded has tslearn's distance from the first curve to each.
	Banded []float64
}

func TestTreeAndScoresMatchSciPyScikitLearnAndTslearn(t *testing.T) {
	peers := realdata.Fixture[peerResults](t, "peers.json")
	set := labelled(slice.Map(peers.Curves, hourly), peers.Classes)

	r := mustFit(t, set, Options{Transform: curve.Raw, Alpha: &peers.Alpha, Label: "class"})
	for i, want := range peers.Linkage {
		m := r.Tree.Merges[i]
		got := []float64{float64(m.Left), float64(m.Right), m.Height, float64(m.Size)}
		if !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("merge %d: got %+v, want %v", i, m, want)
		}
	}
	for i, scores := range peers.Scores {
		s := r.Sweep[i]
		a := s.Agreement
		got := []float64{s.Silhouette, a.ARI, a.AMI, a.VMeasure, float64(a.Errors)}
		want := []float64{scores["silhouette"], scores["ari"], scores["ami"], scores["v_measure"], scores["errors"]}
		if !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("k = %d: got %v, want %v", s.K, got, want)
		}
	}

	banded := mustFit(t, set, Options{Transform: curve.Raw, Alpha: new(0.0), K: 2, Cost: Squared, Window: 1})
	for i, want := range peers.Banded {
		if got := banded.Distance(0, i); math.Abs(got-want) > 1e-5*want {
			t.Errorf("banded distance %d: got %v, want %v", i, got, want)
		}
	}
}

func TestNewick(t *testing.T) {
	squaredDistances := []float64{16, 1, 12.25}
	tree := ward(t.Context(), squaredDistances, 3)
	var got strings.Builder
	if err := tree.WriteNewick(&got, []string{"a_1", "p:it's", "c"}); err != nil {
		t.Fatal(err)
	}
	height := math.Sqrt((2*16 + 2*12.25 - 1) / 3)
	want := fmt.Sprintf("('p:it''s':%.9g,(a_1:1,c:1):%.9g);\n", height, height-1)
	if got.String() != want {
		t.Errorf("got %s, want %s", &got, want)
	}
}
