package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/bench"
)

var (
	commitLevels    = []string{"off", "local", "remote_write", "on", "remote_apply"}
	sysbenchScripts = []string{"oltp_write_only", "oltp_read_write", "oltp_read_only"}
)

// databaseTest is what pgbench and sysbench share.
type databaseTest struct {
	*benchSettings
	schemes                   []string
	database, against, during string
	every                     duration
	names, levels             []string
	clients                   *int
}

func newDatabaseTest(s *benchSettings, schemes ...string) *databaseTest {
	t := &databaseTest{benchSettings: s, schemes: schemes, every: duration{most: time.Hour}}
	s.StringVar(&t.database, "database", "", "empty database, as `"+schemes[0]+"://user@host/name`; its password is HIGHWATER_DB_PASSWORD")
	s.StringVar(&t.against, "against", "", "compare with the database at this `address`; its password is HIGHWATER_AGAINST_PASSWORD, or the same")
	s.StringVar(&t.during, "during", "", "compare with runs during which this shell `command` takes a snapshot")
	s.Var(&t.every, "every", "pause before --during is called again (0: once in a run)")
	s.StringSliceVar(&t.names, "labels", nil, "`names` of the set-ups, the baseline first")
	t.clients = s.count("clients", 8, 1000, "connections that run side by side")
	s.addExperiment(5)
	s.addLoad(30*time.Second, "run")
	s.StringSliceVar(&s.storageClasses, "storage-class", nil, "to record: storage `class`, for all set-ups or for each")
	return t
}

func pgbenchTest(s *benchSettings) func(context.Context) error {
	t := newDatabaseTest(s, "postgres", "postgresql")
	s.StringSliceVar(&t.levels, "synchronous-commit", nil, "compare these `levels` with the first, as in local,on")
	scale := s.count("scale", 20, 10_000, "size of the tables, in steps of about 15 MB")
	return func(ctx context.Context) error {
		for i, level := range t.levels {
			if t.levels[i] = strings.ToLower(strings.TrimSpace(level)); !slices.Contains(commitLevels, t.levels[i]) {
				return fmt.Errorf("--synchronous-commit takes %s, not %q", strings.Join(commitLevels, ", "), level)
			}
		}
		return t.run(ctx, func(load bench.Load) (bench.Database, error) { return bench.ClaimPostgres(ctx, load, *scale, t.levels) })
	}
}

func sysbenchTest(s *benchSettings) func(context.Context) error {
	t := newDatabaseTest(s, "mysql")
	script := s.String("script", sysbenchScripts[0], "`name`: "+strings.Join(sysbenchScripts, ", "))
	tables, rows := s.count("tables", 4, 100, "tables to create"), s.count("rows", 100_000, 100_000_000, "rows in each table")
	return func(ctx context.Context) error {
		if !slices.Contains(sysbenchScripts, *script) {
			return fmt.Errorf("--script takes %s, not %q", strings.Join(sysbenchScripts, ", "), *script)
		}
		options := bench.SysbenchOptions{Script: *script, Tables: *tables, Rows: *rows}
		return t.run(ctx, func(load bench.Load) (bench.Database, error) { return bench.ClaimMySQL(ctx, load, options) })
	}
}

func (t *databaseTest) run(ctx context.Context, claim func(bench.Load) (bench.Database, error)) (err error) {
	loads, err := t.loads()
	if err != nil {
		return err
	}
	labels, err := t.setUps(loads)
	if err != nil {
		return err
	}
	contexts, contextErr := t.contexts(len(labels))
	experiment, err := t.experiment()
	if err := errors.Join(contextErr, err, bench.Require(t.test)); err != nil {
		return err
	}
	var databases []bench.Database
	for _, load := range loads {
		database, claimErr := claim(load)
		if claimErr != nil {
			return claimErr
		}
		defer func() { err = errors.Join(err, database.Release()) }()
		databases = append(databases, database)
	}
	for i, database := range databases {
		fmt.Fprintf(t.progress, "Filling %s\n", loads[i].Name())
		if err := database.Fill(ctx); err != nil {
			return err
		}
	}
	variants := make([]bench.Variant, len(labels))
	for i, label := range labels {
		variants[i] = t.vary(i, nth(databases, i), bench.Variant{Label: label, Context: contexts[i]})
	}
	return experiment.Run(ctx, variants)
}

func (t *databaseTest) vary(index int, database bench.Database, variant bench.Variant) bench.Variant {
	variant.Measure, variant.Context.Clients = database.Measure, *t.clients
	if postgres, ok := database.(*bench.Pgbench); ok {
		variant.Context.SynchronousCommit = postgres.Level
		if level := nth(t.levels, index); level != "" {
			variant.Measure, variant.Context.SynchronousCommit = postgres.AtLevel(level), level
		}
	}
	switch {
	case t.during == "":
	case index == 0:
		variant.Context.Snapshots = "none"
	default:
		hook := bench.Hook{Command: t.during, Every: t.every.value, Delay: t.duration.value / 4, Progress: t.progress}
		variant.Measure, variant.Context.Snapshots = hook.During(variant.Measure), "one in "+t.duration.String()
		if hook.Every > 0 {
			variant.Context.Snapshots = "every " + t.every.String()
		}
	}
	return variant
}

func (t *databaseTest) loads() ([]bench.Load, error) {
	var loads []bench.Load
	password := ""
	for _, given := range []struct{ flag, text, variable string }{
		{"database", t.database, "HIGHWATER_DB_PASSWORD"}, {"against", t.against, "HIGHWATER_AGAINST_PASSWORD"},
	} {
		if given.flag == "against" && given.text == "" {
			break
		}
		address, err := bench.ParseAddress(given.text, t.schemes...)
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", given.flag, err)
		}
		if value, set := os.LookupEnv(given.variable); set {
			// A Secret that was made from a file ends in its line break.
			password = strings.TrimRight(value, "\r\n")
		}
		loads = append(loads, bench.Load{Address: address, Password: password, Clients: *t.clients, Duration: t.duration.value, Progress: t.progress})
	}
	return loads, nil
}

// setUps labels what is compared, the baseline first.
func (t *databaseTest) setUps(loads []bench.Load) ([]string, error) {
	var choices [][]string
	if len(t.levels) > 1 {
		choices = append(choices, t.levels)
	}
	if len(loads) > 1 {
		choices = append(choices, []string{loads[0].Name(), loads[1].Name()})
	}
	if t.during != "" {
		choices = append(choices, []string{"without snapshots", "with snapshots"})
	} else if t.every.value > 0 {
		return nil, errors.New("--every needs --during")
	}
	if len(choices) > 1 {
		return nil, errors.New("compare one thing at a time: --against, --during or several levels of --synchronous-commit")
	}
	labels := slices.Clone(append(choices, []string{loads[0].Name()})[0])
	if t.names != nil && len(t.names) != len(labels) {
		return nil, fmt.Errorf("--labels needs one name for each of the %d set-ups", len(labels))
	}
	copy(labels, t.names)
	for i := range labels {
		if labels[i] = shortText(labels[i]); labels[i] == "" || slices.Contains(labels[:i], labels[i]) {
			return nil, fmt.Errorf("each set-up needs a name of its own, and %q is not one", labels[i])
		}
	}
	return labels, nil
}
