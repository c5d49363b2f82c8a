package bench

import (
	"context"
	"fmt"
	"io"
	"math"
	"net"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	rttTimeout   = 2 * time.Second
	echoGreeting = "highwater-echo\n"
)

// RoundTrip times TCP handshakes with a port, or echoes from another agent.
type RoundTrip struct {
	Address  string
	Echo     bool
	Count    int
	Pause    time.Duration
	Progress io.Writer
}

// Measure returns a summary in the form of Linux's ping.
func (r RoundTrip) Measure(ctx context.Context) (string, error) {
	dialer := net.Dialer{Timeout: rttTimeout}
	first, err := dialer.DialContext(ctx, "tcp", r.Address)
	if err != nil {
		return "", err
	}
	defer first.Close()
	// By the address that answered, so that no look-up is timed.
	remote := first.RemoteAddr().String()
	if r.Echo && !greets(first) {
		return "", fmt.Errorf("%s is no agent that listens: leave out --echo for a database port", r.Address)
	}
	var times []float64
	began := time.Now()
	for sequence := 1; sequence <= r.Count; sequence++ {
		select {
		case <-ctx.Done():
			return "", errInterrupted
		case <-time.After(r.Pause):
		}
		var conn net.Conn
		started := time.Now()
		if r.Echo {
			err = exchange(first)
		} else {
			conn, err = dialer.DialContext(ctx, "tcp", remote)
		}
		elapsed := float64(time.Since(started)) / float64(time.Millisecond)
		if conn != nil {
			conn.Close()
		}
		if err == nil {
			times = append(times, elapsed)
			fmt.Fprintf(r.Progress, "%d of %d: %.3f ms\n", sequence, r.Count, elapsed)
		} else if r.Echo {
			// A late echo would pass for the next one.
			return "", fmt.Errorf("%s stopped answering: %w", r.Address, err)
		} else {
			fmt.Fprintf(r.Progress, "%d of %d: %v\n", sequence, r.Count, err)
		}
	}
	if len(times) == 0 {
		return "", fmt.Errorf("%s stopped answering: %w", r.Address, err)
	}
	summary := pingSummary(r.Address, r.Count, times, time.Since(began))
	fmt.Fprint(r.Progress, summary)
	return summary, nil
}

func greets(conn net.Conn) bool {
	heard := make([]byte, len(echoGreeting))
	_ = conn.SetDeadline(time.Now().Add(rttTimeout))
	_, err := io.ReadFull(conn, heard)
	return err == nil && string(heard) == echoGreeting
}

func exchange(conn net.Conn) error {
	message := []byte{0}
	_ = conn.SetDeadline(time.Now().Add(rttTimeout))
	if _, err := conn.Write(message); err != nil {
		return err
	}
	_, err := conn.Read(message)
	return err
}

func pingSummary(address string, sent int, times []float64, took time.Duration) string {
	var mean, variance float64
	count := float64(len(times))
	for _, t := range times {
		mean += t / count
	}
	for _, t := range times {
		variance += (t - mean) * (t - mean) / count
	}
	var text strings.Builder
	fmt.Fprintf(&text, "--- %s ping statistics ---\n", address)
	fmt.Fprintf(&text, "%d packets transmitted, %d received, %.0f%% packet loss, time %dms\n",
		sent, len(times), 100-100*count/float64(sent), took.Milliseconds())
	fmt.Fprintf(&text, "rtt min/avg/max/mdev = %.3f/%.3f/%.3f/%.3f ms\n", slices.Min(times), mean, slices.Max(times), math.Sqrt(variance))
	return text.String()
}

// ServeEcho answers other agents until ctx is done.
func ServeEcho(ctx context.Context, listener net.Listener) error {
	var serving sync.WaitGroup
	defer serving.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { listener.Close() })
	for {
		conn, err := listener.Accept()
		if err != nil && ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
		serving.Go(func() {
			defer conn.Close()
			defer context.AfterFunc(ctx, func() { conn.Close() })()
			// Whatever breaks the connection is the other side's to report.
			_, _ = io.Copy(conn, io.MultiReader(strings.NewReader(echoGreeting), io.LimitReader(conn, 1<<16)))
		})
	}
}
