package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"
)

// Hook is the user's shell command, such as one that takes a snapshot.
type Hook struct {
	Command string
	// Every is the pause between one call's end and the next one's start. Zero is once in a run.
	Every time.Duration
	// Delay lets the load start first.
	Delay    time.Duration
	Progress io.Writer
}

// During calls the hook while measure runs. If it fails, so does the run, which would else show snapshots as free.
func (h Hook) During(measure func(context.Context) (string, error)) func(context.Context) (string, error) {
	return func(ctx context.Context) (string, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		measured, outcome := make(chan struct{}), make(chan error, 1)
		go func() {
			err := h.repeat(ctx, measured)
			if outcome <- err; err != nil {
				cancel()
			}
		}()
		output, err := measure(ctx)
		if err != nil {
			cancel()
		}
		close(measured)
		// A call that is still going would load the next run, so it is waited for.
		hookErr := <-outcome
		if hookErr != nil && (err == nil || errors.Is(err, errInterrupted)) {
			return "", fmt.Errorf("--during: %w", hookErr)
		}
		return output, err
	}
}

func (h Hook) repeat(ctx context.Context, measured <-chan struct{}) error {
	for calls, pause := 0, h.Delay; ; calls, pause = calls+1, h.Every {
		select {
		case <-measured:
			if calls == 0 {
				return errors.New("the run ended before the command was called")
			}
			return nil
		case <-time.After(pause):
		}
		if _, err := (tool{program: "sh", args: []string{"-c", h.Command}, echo: h.Progress}).run(ctx); err != nil || h.Every == 0 {
			return err
		}
	}
}
