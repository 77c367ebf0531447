package kernel

// The shape of the products that Dots takes at once.
const (
	DotRows    = 4
	DotColumns = 2
	// DotStep is what the length of its vectors must be a multiple of.
	DotStep = 8
)

// DotTile has the dot product of each of some rows with each of some others.
type DotTile [DotRows][DotColumns]float64

// Dots sets the tile to the products of the first rows of a with the first rows of b, in double precision. The rows of
// both start a stride apart, and have the given length.
func (s ISA) Dots(tile *DotTile, a, b []float64, stride, length int) {
	*tile = DotTile{}
	if length == 0 {
		return
	}
	a, b = a[:(DotRows-1)*stride+length], b[:(DotColumns-1)*stride+length] // the assembly checks no bounds
	if s.dots(tile, a, b, stride, length) {
		return
	}
	first, second := b[:length], b[stride:][:length]
	for r := 0; r < DotRows; r += 2 {
		upper, lower := a[r*stride:][:length], a[(r+1)*stride:][:length]
		var upperFirst, upperSecond, lowerFirst, lowerSecond float64
		for k := range upper {
			upperFirst += upper[k] * first[k]
			upperSecond += upper[k] * second[k]
			lowerFirst += lower[k] * first[k]
			lowerSecond += lower[k] * second[k]
		}
		tile[r] = [DotColumns]float64{upperFirst, upperSecond}
		tile[r+1] = [DotColumns]float64{lowerFirst, lowerSecond}
	}
}
