package push

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"

	"highwater.dev/agent/internal/report"
)

const (
	attemptsAtOnce = 3
	longestPause   = time.Minute
)

// SendNow is for a person who waits: it tries a few times, and gives up on anything but a passing fault.
func (c *Client) SendNow(ctx context.Context, body []byte) (report.Receipt, error) {
	return persist(ctx, func() (report.Receipt, error) { return c.Send(ctx, body) })
}

// SendBenchmark tries as SendNow does.
func (c *Client) SendBenchmark(ctx context.Context, run report.BenchmarkRun) error {
	body, err := json.Marshal(run)
	if err == nil {
		_, err = persist(ctx, func() (report.Receipt, error) { return c.post(ctx, c.benchmarks, body) })
	}
	return err
}

// Record tries as SendNow does.
func (c *Client) Record(ctx context.Context, backup report.RecordedBackup) error {
	body, err := json.Marshal(backup)
	if err == nil {
		_, err = persist(ctx, func() (report.Receipt, error) { return c.post(ctx, c.backups, Stamp(body, time.Now())) })
	}
	return err
}

func persist(ctx context.Context, send func() (report.Receipt, error)) (report.Receipt, error) {
	retry := backoff.NewExponentialBackOff()
	for attempt := 1; ; attempt++ {
		receipt, err := send()
		refusal, refused := errors.AsType[*Refusal](err)
		hopeless := refused && (!refusal.Temporary() || refusal.RetryAfter > longestPause)
		if err == nil || hopeless || attempt == attemptsAtOnce || !pause(ctx, retry, err) {
			return receipt, err
		}
	}
}

// pause waits out any Retry-After and then a jittered backoff. It is false if ctx ended first.
func pause(ctx context.Context, retry backoff.BackOff, cause error) bool {
	wait := retry.NextBackOff()
	if refusal, ok := errors.AsType[*Refusal](cause); ok {
		wait += refusal.RetryAfter
	}
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}
