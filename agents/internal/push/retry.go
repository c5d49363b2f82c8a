package push

import (
	"context"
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
	retry := backoff.NewExponentialBackOff()
	for attempt := 1; ; attempt++ {
		receipt, err := c.Send(ctx, body)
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
