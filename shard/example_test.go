package shard_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/auxo-bio/auxo/shard"
)

// One process does its part of the tasks, and a later one gathers them and does the rest.
func Example() {
	ctx := context.Background()
	folder, err := os.MkdirTemp("", "work")
	if err != nil {
		log.Fatal(err)
	}
	squares := shard.Stage[int, int]{
		Jobs: []int{1, 2, 3},
		Name: func(n int) string { return fmt.Sprint("square of ", n) },
		Run:  func(_ context.Context, n, _ int) (int, error) { return n * n, nil },
	}
	part := shard.Part{Number: 1, Of: 2}
	if err := part.Do(ctx, squares.Tasks(), shard.NewStore(folder), 0, nil); err != nil {
		log.Fatal(err)
	}

	store := shard.NewStore(folder)
	results, err := squares.Results(ctx, store, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results, "of which", store.Tally().Found, "were done already")
	if err := os.RemoveAll(folder); err != nil {
		log.Fatal(err)
	}
	// Output: [1 4 9] of which 2 were done already
}
