package slice

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestMapIndicesAndPick(t *testing.T) {
	names := Map(Indices(4), strconv.Itoa)
	if !slices.Equal(names, []string{"0", "1", "2", "3"}) {
		t.Errorf("got %q", names)
	}
	if got := Pick(names, []int{3, 0, 3}); !slices.Equal(got, []string{"3", "0", "3"}) {
		t.Errorf("got %q", got)
	}
}

// JSON writes a nil slice as null and an empty one as [], so stored models depend on this.
func TestMapOfNothingIsEmptyButNotNil(t *testing.T) {
	if got := Map(nil, strconv.Itoa); got == nil || len(got) != 0 {
		t.Errorf("got %#v", got)
	}
}

func TestKeepLeavesItsInput(t *testing.T) {
	items := []int{5, 2, 7, 4}
	kept := Keep(items, func(i int) bool { return i%2 == 0 })
	if !slices.Equal(kept, []int{2, 4}) || !slices.Equal(items, []int{5, 2, 7, 4}) {
		t.Errorf("got %v, and the input is %v", kept, items)
	}
}

func TestSpacedTakesEvenSteps(t *testing.T) {
	for total := 1; total <= 30; total++ {
		for most := 1; most <= 35; most++ {
			got := Spaced(Indices(total), most)
			if len(got) != min(total, most) || got[0] != 0 {
				t.Fatalf("%d of %d: got %v", most, total, got)
			}
			shortest := total / len(got)
			for i, next := range slices.Concat(got[1:], []int{total}) {
				if step := next - got[i]; step != shortest && step != shortest+1 {
					t.Fatalf("%d of %d: %v has a step of %d", most, total, got, step)
				}
			}
		}
	}
}

func TestCodesNumberValuesInOrderOfFirstAppearance(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for n := range 40 {
		values := make([]int, n)
		var firsts []int
		for i := range values {
			values[i] = rng.IntN(8)
			if !slices.Contains(firsts, values[i]) {
				firsts = append(firsts, values[i])
			}
		}
		codes, distinct := Codes(values)
		if !slices.Equal(distinct, firsts) || !slices.Equal(Pick(distinct, codes), values) {
			t.Fatalf("%v: got %v and %v", values, codes, distinct)
		}
	}
}

func TestGroupKeepsTheOrderOfGroupsAndOfItems(t *testing.T) {
	got := Group([]string{"bb", "a", "cc", "d"}, func(word string) int { return len(word) })
	if want := [][]string{{"bb", "cc"}, {"a", "d"}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCountIsTheNumberThatKeepKeeps(t *testing.T) {
	isEven := func(n int) bool { return n%2 == 0 }
	for n := range 6 {
		if got, want := Count(Indices(n), isEven), len(Keep(Indices(n), isEven)); got != want {
			t.Errorf("of %d numbers: got %d, want %d", n, got, want)
		}
	}
}
