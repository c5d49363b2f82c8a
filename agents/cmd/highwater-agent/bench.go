package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"highwater.dev/agent/internal/textfile"
)

const benchUsage = `Usage: highwater-agent bench TEST [flags]

  fio        Measure empty folders, under more and more workloads.
  pgbench    Compare set-ups of an empty PostgreSQL database.
  sysbench   Compare set-ups of an empty MySQL or MariaDB database.
  rtt        Measure the round trip to a port or to another agent.
  resend     Push the results that an earlier test printed because it could not.

highwater-agent bench TEST --help lists a test's flags.
`

// A benchTest adds its flags, and returns what to do once they are parsed.
type benchTest func(*benchSettings) func(context.Context) error

var benchTests = map[string]benchTest{
	"fio": fioTest, "pgbench": pgbenchTest, "sysbench": sysbenchTest, "rtt": rttTest, "resend": resendTest,
}

func benchCommand(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	if len(args) == 0 {
		return errors.New("bench needs a test: fio, pgbench, sysbench or rtt")
	} else if args[0] == "--help" || args[0] == "-h" {
		fmt.Fprint(stdout, benchUsage)
		return nil
	}
	test, known := benchTests[args[0]]
	if !known {
		return fmt.Errorf("unknown test %q: use fio, pgbench, sysbench, rtt or resend", args[0])
	}
	s := &benchSettings{settings: newServerSettings("bench "+args[0]+" [flags]", stdout), test: args[0], stdout: stdout, progress: stderr}
	run := test(s)
	if err := s.Parse(args[1:]); err != nil {
		return err
	} else if s.NArg() > 0 {
		return fmt.Errorf("bench %s takes only flags", args[0])
	}
	return run(ctx)
}

func resendTest(s *benchSettings) func(context.Context) error {
	from := s.String("from", "-", "`file` that holds the test's output, or - for stdin")
	return func(ctx context.Context) error {
		publisher, err := s.publisher()
		if err != nil {
			return err
		} else if *from == "-" {
			return publisher.Resend(ctx, os.Stdin)
		}
		log, err := textfile.Read(*from)
		if err != nil {
			return fmt.Errorf("--from: %w", err)
		}
		return publisher.Resend(ctx, bytes.NewReader(log))
	}
}
