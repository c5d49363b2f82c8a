// Package bench runs benchmark tools on scratch folders and databases, and pushes what they print.
package bench

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"highwater.dev/agent/internal/push"
	"highwater.dev/agent/internal/report"
)

const (
	pushPatience   = 20 * time.Second
	maxResultBytes = 64 << 20
)

// Publisher pushes runs. One that cannot be pushed is printed, since a Job's log outlives its files.
type Publisher struct {
	Client   *push.Client
	Unsent   io.Writer
	Progress io.Writer
	failed   int
}

// Publish goes on through an interrupt, as the run has already been paid for.
func (p *Publisher) Publish(ctx context.Context, run report.BenchmarkRun) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), pushPatience)
	defer cancel()
	if err := p.Client.SendBenchmark(ctx, run); err != nil {
		p.failed++
		fmt.Fprintf(p.Progress, "The result was not pushed: %v\n", err)
		if err := json.NewEncoder(p.Unsent).Encode(run); err != nil {
			fmt.Fprintln(p.Progress, run.Output)
		}
	}
}

// Err says whether any run was left unsent.
func (p *Publisher) Err() error {
	if p.failed == 0 {
		return nil
	}
	return fmt.Errorf("results not pushed: %d. Each is a line of JSON in this output: pipe it to highwater-agent bench resend", p.failed)
}

// Resend pushes the runs that a log holds.
func (p *Publisher) Resend(ctx context.Context, log io.Reader) error {
	lines := bufio.NewScanner(log)
	lines.Buffer(nil, maxResultBytes)
	found, torn := 0, 0
	for ctx.Err() == nil && lines.Scan() {
		// kubectl logs may put a time or a pod's name first.
		start := strings.Index(lines.Text(), `{"id":`)
		if start < 0 {
			continue
		}
		var run report.BenchmarkRun
		if json.Unmarshal(lines.Bytes()[start:], &run) != nil || run.Output == "" {
			torn++
			continue
		}
		found++
		p.Publish(ctx, run)
	}
	fmt.Fprintf(p.Progress, "Pushed %d of %d results.\n", found-p.failed, found+torn)
	if torn > 0 {
		return fmt.Errorf("results that are cut short in the input: %d", torn)
	} else if found == 0 && lines.Err() == nil {
		return errors.New("the input holds no unsent result")
	}
	return errors.Join(lines.Err(), ctx.Err(), p.Err())
}
