package analysis

import (
	"testing"

	"github.com/auxo-bio/auxo/curve"
	"github.com/auxo-bio/auxo/curve/code"
	"github.com/auxo-bio/auxo/infer"
	"github.com/auxo-bio/auxo/sim"
)

func TestLotkaVolterraFitsOneChannelAsASpeciesAlone(t *testing.T) {
	o := InferOptions{Model: "glv", Simulations: infer.MinSimulations}
	result, err := Infer(t.Context(), twoStrains(t), o)
	if err != nil {
		t.Fatal(err)
	}
	if result.Inference == nil || !result.Notes.Has(code.NotCommunities) {
		t.Errorf("want a fit of each sample, and a warning; got the notes %v", result.Notes)
	}
}

func TestOneChannelCannotBeFittedAsCommunities(t *testing.T) {
	o := InferOptions{Model: "glv", Sharing: map[string]sim.Sharing{infer.EveryConstant: {All: true}}}
	err := errorOf(Infer(t.Context(), twoStrains(t), o))
	if err == nil || curve.AsError(err).Code != code.NotCommunities {
		t.Errorf("got %v, want a refusal", err)
	}
}
