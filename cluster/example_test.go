package cluster_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/auxo-bio/auxo/cluster"
	"github.com/auxo-bio/auxo/growth"
	"github.com/auxo-bio/auxo/plate"
)

const readings = `time_h,fast1,fast2,slow1,slow2,blank
0,0.11,0.11,0.11,0.11,0.10
1,0.12,0.12,0.11,0.11,0.10
2,0.14,0.14,0.12,0.12,0.10
3,0.18,0.18,0.13,0.13,0.10
4,0.26,0.27,0.14,0.14,0.10
5,0.42,0.43,0.16,0.16,0.10
6,0.74,0.75,0.18,0.19,0.10
`

// From a file to clusters: read it, remove the background, and fit.
func Example() {
	ctx := context.Background()
	file, err := plate.Read("plate.csv", strings.NewReader(readings), plate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	od, err := growth.Correct(ctx, file.Set, file.Set.Channels[0], growth.Correction{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := cluster.Fit(ctx, od.Set(file.Set.Columns), cluster.Options{K: 2})
	if err != nil {
		log.Fatal(err)
	}
	for i, sample := range result.Samples {
		fmt.Println(sample.ID, result.Clusters[i])
	}
	// Output:
	// fast1 1
	// fast2 1
	// slow1 2
	// slow2 2
}
