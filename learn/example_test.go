package learn_test

import (
	"fmt"

	"github.com/auxo-bio/auxo/learn"
)

// The options of every learner take a Progress, which hears of each stage.
func ExampleProgress() {
	var progress learn.Progress = func(name string, total int) func(int) {
		return func(done int) { fmt.Println(name, done, "of", total) }
	}
	progress.Stage("training", 10)(4)
	// Output: training 4 of 10
}
