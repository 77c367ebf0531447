//go:build !amd64 || noasm

package kernel

func dtwRoutine(_ ISA, cost Cost) (advance advanceFunc, lanes int) { return dtwTwin(cost) }

// Without assembly, these leave everything to the twins.

func (ISA) add(_, _, _ []float32) int                        { return 0 }
func (ISA) max(_, _, _ []float32) int                        { return 0 }
func (ISA) leaky(_, _ []float32, _ float32) int              { return 0 }
func (ISA) leakyGradient(_, _, _ []float32, _ float32) int   { return 0 }
func (ISA) adam(_, _, _, _ []float32, _ AdamStep) int        { return 0 }
func (ISA) addGap(_, _ []float32, _ float32) int             { return 0 }
func (ISA) addSquaredGap(_, _ []float32, _ float32) int      { return 0 }
func (ISA) addDifference(_, _, _ []float32, _ float32) int   { return 0 }
func (ISA) shortfall(_, _, _, _ []float32, _, _ float32) int { return 0 }
func (ISA) tally(_, _ []int32, _ []uint32, _ []Term) bool    { return false }
func (ISA) addMultiple(_, _, _ []int32, _ int32) int         { return 0 }
func (ISA) gains(_ []float32, _, _ []int32, _ Parent) int    { return 0 }
func (ISA) argMax([]float32) (best, n int)                   { return 0, 0 }

func (ISA) dots(_ *DotTile, _, _ []float64, _, _ int) bool { return false }
func (*Square) addSelected(_ []int64, _, _ []uint64) bool  { return false }
