// Package mysql probes MySQL and MariaDB for binary-log replicas, semi-sync and Galera.
// docs/sources/mysql.md describes the method.
package mysql

import (
	"context"
	"database/sql"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/poll"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const (
	sourceName     = "mysql"
	maxErrorBytes  = 2000
	sampleInterval = 500 * time.Millisecond
	// Two samples make a line, and the third shows a healthy replica holding the first.
	samplesBeforeReport = 3
	// Refused logins fill the server's log, and can lock an account.
	loginRetryInterval = 15 * time.Second
)

// Type is the MySQL and MariaDB probe.
var Type = source.ProbeType{Name: sourceName, New: newProbe}

// target is one server at one address.
type target struct {
	database *database
	server   *server
	address  address
}

// line is the connection to a target.
type line struct {
	db      *sql.DB
	retryAt time.Time
}

type probe struct {
	clock *lagline.Clock
	log   *slog.Logger
	lapse lagline.Millis
	polls *poll.Group[target, struct{}]

	// mutex is never held while a server is asked.
	mutex     sync.Mutex
	databases []*database
	lines     map[target]*line
}

func newProbe(settings source.Settings) (source.Probe, error) {
	configs, err := readConfig(settings.Config)
	if err != nil {
		return nil, err
	}
	p := &probe{
		clock: lagline.NewClock(time.Now()), log: settings.Log, lines: map[target]*line{},
		lapse: lagline.Millis(2 * settings.Interval.Milliseconds()),
	}
	p.polls = poll.NewGroup(sampleInterval, func(ctx context.Context, t target) (struct{}, error) {
		p.ask(ctx, t)
		return struct{}{}, nil
	})
	for _, c := range configs {
		p.databases = append(p.databases, &database{config: c})
	}
	return p, nil
}

func (p *probe) Run(ctx context.Context) {
	p.polls.Run(ctx)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.keepLines(nil)
}

// ask hands each answer straight to its database, since the timeline needs every one and not just the latest.
func (p *probe) ask(ctx context.Context, t target) {
	p.mutex.Lock()
	to := p.lines[t]
	p.mutex.Unlock()
	if to == nil || time.Now().Before(to.retryAt) {
		return
	}
	asked := p.clock.Now()
	next, err := read(querierOf(ctx, to.db))
	next.asked, next.answered = asked, p.clock.Now()+1

	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch {
	case p.lines[t] != to || ctx.Err() == context.Canceled:
	case err == nil:
		t.database.record(t.server, next)
	default:
		cause := classify(err)
		if cause != t.server.problem {
			p.log.Warn("cannot probe MySQL", "database", t.database.config.ref().Name, "member", t.server.Name,
				"cause", cause, "error", t.database.config.Password.Redact(err))
		}
		if t.server.problem = cause; cause == errLogin {
			to.retryAt = time.Now().Add(loginRetryInterval)
		}
	}
}

// keepLines leaves a connection for each of targets, and no other.
func (p *probe) keepLines(targets []target) {
	maps.DeleteFunc(p.lines, func(t target, to *line) bool {
		gone := !slices.Contains(targets, t)
		if gone {
			go to.db.Close() // It may wait for a server that hangs.
		}
		return gone
	})
	for _, t := range targets {
		if p.lines[t] != nil {
			continue
		}
		if db, err := open(t.address, t.database.config.Password); err != nil {
			t.server.problem = errBadDSN
		} else {
			p.lines[t] = &line{db: db}
		}
	}
}

func (p *probe) Observe(ctx context.Context, inventory *source.Inventory) {
	var targets []target
	p.mutex.Lock()
	for _, d := range p.databases {
		d.observe(inventory)
		for _, s := range only(d.servers, func(s *server) bool { return s.address.host != "" }) {
			targets = append(targets, target{d, s, s.address})
		}
	}
	p.keepLines(targets)
	p.mutex.Unlock()
	p.polls.Want(ctx, targets...)
	for p.warmingUp() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(sampleInterval / 5):
		}
	}
}

func (p *probe) warmingUp() bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.ContainsFunc(p.databases, func(d *database) bool {
		return d.samples < samplesBeforeReport && len(d.leaders(p.clock.Now())) == 1
	})
}

func (p *probe) Contribute(draft *source.Draft) {
	if len(p.databases) == 0 {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	status := report.SourceStatus{Name: sourceName}
	var causes []string
	for _, d := range p.databases {
		if failure := d.contribute(draft, p.clock.At(draft.ObservedAt), p.lapse); failure != "" {
			status.Workloads = append(status.Workloads, d.config.ref())
			causes = append(causes, d.config.ref().Name+": "+failure)
		}
	}
	status.OK, status.Error = causes == nil, report.Clip(strings.Join(causes, ". "), maxErrorBytes)
	draft.SetStatus(status)
}
