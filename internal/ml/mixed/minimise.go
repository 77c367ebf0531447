package mixed

import (
	"cmp"
	"math"
	"slices"
)

type point struct{ x, y float64 }

// minimise returns where a smooth function is least between two limits. Each value is costly, so it takes a few across
// the range, and then follows the parabola through the best and its neighbours.
func minimise(f func(float64) float64, low, high float64) float64 {
	const (
		firstPoints = 5
		mostPoints  = 20
		tolerance   = 0.01
		// Within a bracket wider than this, a parabola may be too rough to be trusted when it stops moving.
		widestBracket = 2.5
	)
	var points []point
	for i := range firstPoints {
		x := low + (high-low)*float64(i)/(firstPoints-1)
		points = append(points, point{x: x, y: f(x)})
	}
	for {
		lowest := slices.MinFunc(points, func(a, b point) int { return cmp.Compare(a.y, b.y) })
		best := slices.Index(points, lowest)
		left, right := points[max(best-1, 0)], points[min(best+1, len(points)-1)]
		isAtLimit := left == lowest || right == lowest
		next := vertex(left, lowest, right)
		switch {
		case len(points) == mostPoints:
			return lowest.x
		case right.x-left.x > widestBracket && lowest.x-left.x > right.x-lowest.x:
			next = (left.x + lowest.x) / 2
		case right.x-left.x > widestBracket:
			next = (lowest.x + right.x) / 2
		case isAtLimit || math.IsNaN(next) || math.Abs(next-lowest.x) < tolerance:
			return lowest.x
		}
		place, _ := slices.BinarySearchFunc(points, next, func(p point, x float64) int { return cmp.Compare(p.x, x) })
		points = slices.Insert(points, place, point{x: next, y: f(next)})
	}
}

// vertex returns where the parabola through three points turns, or NaN if they are level.
func vertex(left, middle, right point) float64 {
	toLeft := (middle.x - left.x) * (middle.y - right.y)
	toRight := (middle.x - right.x) * (middle.y - left.y)
	return middle.x - ((middle.x-left.x)*toLeft-(middle.x-right.x)*toRight)/(2*(toLeft-toRight))
}
