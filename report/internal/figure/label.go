package figure

import (
	"fmt"

	"github.com/auxo-bio/auxo/curve"
)

// timeLabel names an axis of time.
const timeLabel = "Time (h)"

// ScaleLabel names a quantity under a transform.
func ScaleLabel(quantity string, t curve.Transform) string {
	switch t {
	case curve.Log:
		return quantity + ", natural logarithm"
	case curve.Derivative:
		return quantity + ", change per hour"
	default:
		return quantity
	}
}

// dimensionLabel names an axis of the lengths of embeddings.
const dimensionLabel = "Components in the embedding"

// ComponentLabel names a component of an embedding, counted from 0.
func ComponentLabel(component int) string { return fmt.Sprintf("Component %d (no unit)", component+1) }
