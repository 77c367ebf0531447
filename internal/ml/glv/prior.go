package glv

import (
	"math"

	"github.com/auxo-bio/auxo/internal/slice"
)

// kind is a group of unknowns that share one prior spread.
type kind int

// The kinds. An effect between two species is the sum of an unknown of each of the last four.
const (
	growthKind kind = iota
	selfKind
	pairKind
	// recipientKind is how strongly all others hold one species back.
	recipientKind
	// donorKind is how strongly one species holds all others back.
	donorKind
	// commonKind is how far the first guess is off for all species alike.
	commonKind
	kinds
)

// firstSpreads are the standard deviations of each kind before any is learnt, as shares of the first guess.
var firstSpreads = [kinds]float64{
	growthKind: 0.5, selfKind: 0.5, pairKind: 0.3, recipientKind: 0.3, donorKind: 0.3, commonKind: 1,
}

// rareDonorPower lets a rare species have a stronger effect for its density, though a weaker one in all. With 0 its
// effect would be in proportion to its density, and with 1 it would be as strong as a common species'.
const rareDonorPower = 0.25

// term is a multiple of one of the unknowns.
type term struct {
	unknown int
	weight  float64
}

// rate is a growth rate or an effect: a first guess, plus some terms.
type rate struct {
	guess float64
	terms []term
	// keepsSign makes the terms act on the logarithm of the guess, so that no sum of them can change its sign.
	keepsSign bool
}

func (r rate) value(unknowns []float64) float64 {
	sum := 0.0
	for _, t := range r.terms {
		sum += t.weight * unknowns[t.unknown]
	}
	if r.keepsSign {
		return r.guess * math.Exp(sum/r.guess)
	}
	return r.guess + sum
}

// slopes returns the rate's slopes by its unknowns, at some values of them all.
func (r rate) slopes(unknowns []float64) []term {
	if !r.keepsSign {
		return r.terms
	}
	factor := r.value(unknowns) / r.guess
	return slice.Map(r.terms, func(t term) term { return term{t.unknown, factor * t.weight} })
}

// prior expresses a model's rates through unknowns that are independent, and normal about zero.
type prior struct {
	species int
	// rates has, for each species in turn, every species' effect on it and then its growth rate.
	rates []rate
	// kindOf has each unknown's kind.
	kindOf   []kind
	ceilings []float64
}

// newPrior guesses that each species grows to its typical density while the community does, and is then held
// there by itself and by the community's total.
func newPrior(s sizes) *prior {
	const (
		// leastFoldChange gives a species that hardly grows a rate by which its effects can be scaled.
		leastFoldChange = 3.0
		// deepestFall stands for that of a species which is never read again.
		deepestFall = 0.01
		// leastCapacity is a share of the total. A species that stays rarer is held back by others, and not by itself.
		leastCapacity = 0.02
		// selfShare is the part of that restraint which is its own.
		selfShare = 0.3
	)
	species := len(s.density)
	p := &prior{
		species:  species,
		ceilings: slice.Map(s.highest, func(highest float64) float64 { return ceilingRatio * highest }),
	}
	common := p.add(commonKind)
	commonSelf := p.add(commonKind)
	commonGrowth := p.add(commonKind)
	donors := slice.Map(s.density, func(float64) int { return p.add(donorKind) })
	for i := range species {
		growth := math.Log(max(leastFoldChange, s.foldChanges[i])) / s.rise
		guess := growth
		if s.foldChanges[i] < 1/leastFoldChange {
			guess = math.Log(max(deepestFall, s.foldChanges[i])) / s.rise
		}
		crowding := growth / s.total
		recipient := p.add(recipientKind)
		for j := range species {
			if i == j {
				self := growth / max(s.highest[i], leastCapacity*s.total)
				own := []term{{p.add(selfKind), self}, {commonSelf, self}, {recipient, crowding}, {common, crowding}}
				p.rates = append(p.rates, rate{guess: -selfShare*self - (1-selfShare)*crowding, terms: own, keepsSign: true})
				continue
			}
			potency := crowding * math.Pow(s.total/s.density[j], rareDonorPower)
			p.rates = append(p.rates, rate{guess: -(1 - selfShare) * crowding, terms: []term{
				{p.add(pairKind), potency}, {donors[j], potency}, {recipient, crowding}, {common, crowding},
			}})
		}
		own := []term{{p.add(growthKind), growth}, {commonGrowth, growth}}
		p.rates = append(p.rates, rate{guess: guess, terms: own})
	}
	return p
}

// add returns the index of a new unknown.
func (p *prior) add(k kind) int {
	p.kindOf = append(p.kindOf, k)
	return len(p.kindOf) - 1
}

// effectIndex returns the place among the rates of the effect of species j on species i.
func (p *prior) effectIndex(i, j int) int { return i*(p.species+1) + j }

// growthIndex returns the place among the rates of a species' growth rate.
func (p *prior) growthIndex(i int) int { return p.effectIndex(i, p.species) }

// model returns the model for a value of each unknown.
func (p *prior) model(unknowns []float64) *Model {
	values := slice.Map(p.rates, func(r rate) float64 { return r.value(unknowns) })
	m := &Model{Ceilings: p.ceilings}
	for i := range p.species {
		m.Growth = append(m.Growth, values[p.growthIndex(i)])
		m.Effects = append(m.Effects, values[p.effectIndex(i, 0):p.growthIndex(i)])
	}
	return m
}
