package bench

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/jackc/pgx/v5"
)

const foreignObjectQuery = `
with spaces as (
  select oid, nspname, nspname = $1 and obj_description(oid, 'pg_namespace') is not distinct from $2 as ours
  from pg_namespace where nspname !~ '^pg_' and nspname <> 'information_schema'),
objects as (
  select 'pg_class'::regclass as catalog, c.oid, nspname || '.' || relname as name
  from pg_class c join spaces s on s.oid = relnamespace
  where relkind not in ('i', 'I') and not (ours and relname ~ '^pgbench_(accounts|branches|history|tellers)$')
  union all
  select 'pg_proc'::regclass, p.oid, nspname || '.' || proname from pg_proc p join spaces s on s.oid = pronamespace
  union all
  select 'pg_namespace'::regclass, oid, nspname from spaces where nspname = $1 and not ours
  union all
  select 'pg_largeobject'::regclass, oid, 'large object ' || oid from pg_largeobject_metadata)
-- Operators put extensions such as pg_stat_statements in every database.
select name from objects o
where not exists (select from pg_depend where classid = catalog and objid = o.oid and deptype = 'e')
order by name limit 1`

// Without CASCADE, so that anything which someone added meanwhile stays.
const dropPgbench = `
drop table if exists highwater_bench.pgbench_history, highwater_bench.pgbench_accounts,
  highwater_bench.pgbench_tellers, highwater_bench.pgbench_branches;
drop schema if exists highwater_bench`

// Pgbench runs in a schema of its own, in a database that holds nothing else.
type Pgbench struct {
	Load
	Scale int
	// Level is synchronous_commit during a run. It starts as the server's own.
	Level string
	// session names the tool's connections.
	session string
	// holder keeps the lock.
	holder *pgx.Conn
}

// ClaimPostgres checks the database, and that each of levels would do what its name says.
func ClaimPostgres(ctx context.Context, load Load, scale int, levels []string) (*Pgbench, error) {
	p := &Pgbench{Load: load, Scale: scale, session: "highwater-bench-" + rand.Text()}
	var err error
	if p.holder, err = p.connect(ctx); err != nil {
		return nil, err
	}
	if err := p.check(ctx, levels); err != nil {
		p.holder.Close(context.Background())
		return nil, err
	}
	return p, nil
}

func (p *Pgbench) connect(ctx context.Context) (*pgx.Conn, error) {
	config, err := pgx.ParseConfig(p.Address.String())
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout = connectTimeout; p.Password != "" {
		config.Password = p.Password
	}
	return pgx.ConnectConfig(ctx, config)
}

func (p *Pgbench) check(ctx context.Context, levels []string) error {
	var locked, standby bool
	var standbyNames, foreign string
	err := p.holder.QueryRow(ctx, `select pg_try_advisory_lock(hashtext($1)), pg_is_in_recovery(),
		current_setting('synchronous_standby_names'), current_setting('synchronous_commit')`, scratchName,
	).Scan(&locked, &standby, &standbyNames, &p.Level)
	switch {
	case err != nil:
		return err
	case standby:
		return fmt.Errorf("%s is a standby: give the primary", p.Name())
	case !locked:
		return p.inUse()
	}
	if err := p.holder.QueryRow(ctx, foreignObjectQuery, scratchName, scratchComment).Scan(&foreign); err == nil {
		return p.holdsForeign(foreign)
	} else if !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	for _, level := range levels {
		if standbyNames == "" && level != "off" && level != "local" {
			return fmt.Errorf("%s has no synchronous standby, so %q would wait for nothing and seem free", p.Name(), level)
		}
	}
	return nil
}

// Fill creates the schema and pgbench's tables.
func (p *Pgbench) Fill(ctx context.Context) error {
	create := fmt.Sprintf("set synchronous_commit = local; %s; create schema %[2]s; comment on schema %[2]s is '%[3]s'",
		dropPgbench, scratchName, scratchComment)
	if _, err := p.holder.Exec(ctx, create); err != nil {
		return fmt.Errorf("%s: %w", p.Name(), err)
	}
	// At the server's own level, so that a synchronous standby has the tables before the first run.
	_, err := p.pgbench(ctx, "--initialize", "--quiet", fmt.Sprintf("--scale=%d", p.Scale))
	return err
}

// Measure runs the TPC-B script.
func (p *Pgbench) Measure(ctx context.Context) (string, error) {
	return p.pgbench(ctx, "--protocol=prepared", "--progress=1", fmt.Sprintf("--time=%d", wholeSeconds(p.Duration)),
		fmt.Sprintf("--client=%d", p.Clients), fmt.Sprintf("--jobs=%d", min(p.Clients, runtime.GOMAXPROCS(0))))
}

// AtLevel measures with another synchronous_commit, for the tool's sessions alone.
func (p Pgbench) AtLevel(level string) func(context.Context) (string, error) {
	p.Level = level
	return p.Measure
}

func (p *Pgbench) pgbench(ctx context.Context, args ...string) (string, error) {
	address := *p.Address
	query := address.Query()
	query.Set("application_name", p.session)
	query.Set("options", fmt.Sprintf("%s -c search_path=%s -c synchronous_commit=%s", query.Get("options"), scratchName, p.Level))
	// libpq reads no plus as a space.
	address.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")
	run := tool{program: "pgbench", args: append(args, address.String()), echo: p.Progress}
	if p.Password != "" {
		run.env = []string{"PGPASSWORD=" + p.Password}
	}
	return run.run(ctx)
}

// Release uses a new connection, as an interrupt may have broken the first.
func (p *Pgbench) Release() error {
	return p.cleanUp(func(ctx context.Context) error {
		defer p.holder.Close(ctx)
		conn, err := p.connect(ctx)
		if err != nil {
			return err
		}
		defer conn.Close(ctx)
		// A commit that waits for a standby outlives its client, and keeps its locks.
		if _, err := conn.Exec(ctx, "select pg_terminate_backend(pid) from pg_stat_activity where application_name = $1", p.session); err != nil {
			return err
		}
		_, err = conn.Exec(ctx, "set synchronous_commit = local;"+dropPgbench)
		return err
	})
}
