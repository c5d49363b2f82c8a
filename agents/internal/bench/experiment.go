package bench

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"time"

	"highwater.dev/agent/internal/report"
)

// Variant is one set-up under test.
type Variant struct {
	Label   string
	Context report.BenchmarkContext
	// Measure returns the tool's output.
	Measure func(ctx context.Context) (string, error)
}

// Experiment measures variants in turn, round after round.
type Experiment struct {
	Name      string
	Rounds    int
	Publisher *Publisher
	Progress  io.Writer
}

// Run takes groups of variants. Those in a group are compared with its first, and so run next to each other.
func (e Experiment) Run(ctx context.Context, groups ...[]Variant) error {
	done, total := 0, 0
	for _, group := range groups {
		total += e.Rounds * len(group)
	}
	for round := 1; round <= e.Rounds; round++ {
		for _, group := range groups {
			for turn := range group {
				// Each round starts one further on, so that a drift favours no variant.
				index := (turn + round - 1) % len(group)
				variant := group[index]
				done++
				fmt.Fprintf(e.Progress, "Run %d of %d: %s, round %d\n", done, total, variant.describe(), round)
				started := time.Now()
				output, err := variant.Measure(ctx)
				if err != nil {
					return errors.Join(err, e.Publisher.Err())
				}
				e.Publisher.Publish(ctx, report.BenchmarkRun{
					ID: rand.Text(), Output: output, RanAt: started.UTC(), Context: variant.Context,
					Experiment: e.Name, Label: variant.Label, Round: round, Baseline: index == 0 && len(group) > 1,
				})
			}
		}
	}
	if err := e.Publisher.Err(); err != nil {
		return err
	}
	fmt.Fprintf(e.Progress, "Done. See %q on the Benchmarks page.\n", e.Name)
	return nil
}

func (v Variant) describe() string {
	if v.Context.Workloads > 0 {
		return fmt.Sprintf("%s with %d side by side", v.Label, v.Context.Workloads)
	}
	return v.Label
}
