package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"highwater.dev/agent/internal/bench"
	"highwater.dev/agent/internal/report"
)

func rttTest(s *benchSettings) func(context.Context) error {
	to := s.String("to", "", "`host:port` of a database, or of another agent")
	echo := s.Bool("echo", false, "--to is an agent that was started with --listen")
	link := s.String("link", "zone", "`what` the round trip crosses, such as zone or region")
	count := s.count("count", 20, 1000, "round trips in each round")
	listen := s.String("listen", "", "measure nothing, and answer another agent at this `[host]:port`")
	patience := duration{value: 15 * time.Minute, least: time.Second, most: 24 * time.Hour}
	s.Var(&patience, "for", "how long to listen")
	s.addExperiment(1)
	return func(ctx context.Context) error {
		if (*to == "") == (*listen == "") {
			return errors.New("give either --to host:port or --listen :port")
		}
		if *listen != "" {
			listener, err := net.Listen("tcp", *listen)
			if err != nil {
				return fmt.Errorf("--listen: %w", err)
			}
			fmt.Fprintf(s.progress, "Listening on %s for %s.\n", listener.Addr(), &patience)
			ctx, cancel := context.WithTimeout(ctx, patience.value)
			defer cancel()
			return bench.ServeEcho(ctx, listener)
		}
		if host, _, err := net.SplitHostPort(*to); err != nil || host == "" {
			return errors.New("--to is not a host and port, such as db.shop:5432")
		}
		experiment, err := s.experiment()
		if err != nil {
			return err
		}
		trip := bench.RoundTrip{Address: *to, Echo: *echo, Count: *count, Pause: 100 * time.Millisecond, Progress: s.progress}
		return experiment.Run(ctx, []bench.Variant{{Label: shortText(*to), Context: report.BenchmarkContext{Link: shortText(*link)}, Measure: trip.Measure}})
	}
}
