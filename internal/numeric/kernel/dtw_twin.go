package kernel

// twinLanes is enough independent pairs to keep a scalar pipeline busy.
const twinLanes = 8

func dtwTwin(cost Cost) (advance advanceFunc, lanes int) {
	return func(table, y, x []float32) {
		for _, xi := range x {
			twinRow(table, y, xi, cost)
		}
	}, twinLanes
}

func twinRow(table, y []float32, x float32, cost Cost) {
	var diagonal, left [twinLanes]float32
	for lane := range twinLanes {
		diagonal[lane] = table[lane]
		left[lane] = inf32
		table[lane] = inf32
	}
	for j := 0; j < len(y); j += twinLanes {
		cells := (*[twinLanes]float32)(table[j+twinLanes:])
		for lane, v := range (*[twinLanes]float32)(y[j:]) {
			d := x - v
			if cost == Squared {
				d = float32(d * d) // the conversion forbids a fused multiply-add
			} else {
				d = max(d, -d)
			}
			up := cells[lane]
			d += min(diagonal[lane], up, left[lane])
			diagonal[lane] = up
			left[lane] = d
			cells[lane] = d
		}
	}
}
