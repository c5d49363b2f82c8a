package push

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/spool"
)

// A report that makes the server fail again and again steps aside for a while, but is kept.
const (
	failuresBeforeParking = 3
	parkingTime           = time.Minute
)

// Sender drains a spool, oldest first.
type Sender struct {
	client *Client
	spool  *spool.Spool
	log    *slog.Logger
	retry  *backoff.ExponentialBackOff
	added  chan struct{}

	wantComplete, overflowed atomic.Bool
	// lastComplete is the number in the spool of the last part of the newest complete report.
	lastComplete atomic.Int64

	// Only Run touches these.
	troubled  map[int64]trouble
	lastFault string
	connected bool
}

type trouble struct {
	failures    int
	parkedUntil time.Time
}

// NewSender makes a sender that waits about longestWait at most between attempts.
func NewSender(client *Client, queue *spool.Spool, longestWait time.Duration, log *slog.Logger) *Sender {
	retry := backoff.NewExponentialBackOff()
	retry.InitialInterval, retry.MaxInterval = min(retry.InitialInterval, longestWait), longestWait
	return &Sender{client: client, spool: queue, log: log, retry: retry, added: make(chan struct{}, 1), troubled: map[int64]trouble{}}
}

// Enqueue stores one report, or one part, for sending.
func (s *Sender) Enqueue(body []byte, complete bool) {
	number, dropped, err := s.spool.Add(body)
	if dropped > 0 && !s.overflowed.Swap(true) {
		s.log.Error("The spool is full, so the oldest reports are being dropped. Their time will show as unknown.")
	}
	if err != nil {
		s.log.Error("A report was lost, as the spool cannot be written.", "cause", err)
		s.wantComplete.Store(true)
		return
	}
	if complete {
		s.lastComplete.Store(number)
	}
	select {
	case s.added <- struct{}{}:
	default:
	}
}

// WantsComplete says, once, that a report went missing, so that the next should be complete.
func (s *Sender) WantsComplete() bool { return s.wantComplete.Swap(false) }

// Run sends until ctx is done.
func (s *Sender) Run(ctx context.Context) {
	for ctx.Err() == nil {
		number, found := s.spool.Oldest(func(n int64) bool { return time.Now().Before(s.troubled[n].parkedUntil) })
		if !found {
			select {
			case <-ctx.Done():
			case <-s.added:
			}
		} else if err := s.deliver(ctx, number); err == nil {
			s.spool.Remove(number)
			delete(s.troubled, number)
			s.retry.Reset()
		} else if ctx.Err() == nil {
			s.noteFault(number, err)
			pause(ctx, s.retry, err)
		}
	}
}

// deliver returns nil once there is no reason to keep the report.
func (s *Sender) deliver(ctx context.Context, number int64) error {
	body, err := s.spool.Read(number)
	if err != nil {
		s.log.Error("A spooled report cannot be read, and is dropped.", "cause", err)
		s.wantComplete.Store(true)
		return nil
	}
	receipt, err := s.client.Send(ctx, body)
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Final {
		s.log.Error("The server will never accept a report, so it is dropped.", "cause", err)
		s.wantComplete.Store(true)
		return nil
	} else if err != nil {
		return err
	}
	if !s.connected {
		s.log.Info("The server is taking reports.")
	}
	s.connected, s.lastFault = true, ""
	LogRejections(s.log, receipt)
	// A complete report that is already on its way answers the request.
	if s.overflowed.Swap(false) || receipt.SendComplete && number >= s.lastComplete.Load() {
		s.wantComplete.Store(true)
	}
	return nil
}

func (s *Sender) noteFault(number int64, err error) {
	if err.Error() != s.lastFault {
		s.log.Warn("Reports wait in the spool.", "cause", err)
	}
	s.connected, s.lastFault = false, err.Error()
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Status == http.StatusInternalServerError {
		t := s.troubled[number]
		if t.failures++; t.failures >= failuresBeforeParking {
			t.parkedUntil = time.Now().Add(parkingTime)
		}
		s.troubled[number] = t
	}
}

// LogRejections names the workloads that the server could not read.
func LogRejections(log *slog.Logger, receipt report.Receipt) {
	for _, r := range receipt.Rejected {
		log.Warn("The server cannot read a workload, and shows it as unknown.", "workload", r.Workload, "field", r.Field, "reason", r.Reason)
	}
}
