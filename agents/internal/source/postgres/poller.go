package postgres

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/password"
)

const (
	// A lag line can be over the truth by two sampling intervals.
	sampleInterval          = 250 * time.Millisecond
	settingsInterval millis = 1000
	queryTimeout            = 5 * time.Second
	retryInterval           = time.Second
	// Refused logins fill the server's log, and can lock an account.
	loginRetryInterval = 15 * time.Second
	sizeInterval       = 10 * time.Minute
	sizeTimeout        = time.Minute
)

// poller keeps one connection to one server, so that a hung server delays no other.
type poller struct {
	dsn      string
	password password.Source
	clock    *lagline.Clock
	log      *slog.Logger

	onReading func(reading)
	onProblem func(problem)
	onSize    func(bytes int64)

	lastProblem problem
	sizeDue     time.Time
	sizing      sync.WaitGroup
	datedEra    string
	promotion   promotion
}

func (p *poller) run(ctx context.Context) {
	defer p.sizing.Wait()
	for {
		err := p.sample(ctx)
		if ctx.Err() != nil {
			return
		}
		cause := classify(err)
		if cause != p.lastProblem {
			p.log.Warn("cannot probe PostgreSQL", "cause", cause, "error", p.password.Redact(err))
		}
		p.lastProblem = cause
		p.onProblem(cause)
		wait := retryInterval
		if cause == errLogin {
			wait = loginRetryInterval
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

// sample reads until the connection fails.
func (p *poller) sample(ctx context.Context) error {
	conn, err := connect(ctx, p.dsn, p.password, queryTimeout)
	if err != nil {
		return err
	}
	defer disconnect(conn)
	ticker := time.NewTicker(sampleInterval)
	defer ticker.Stop()
	var current settings
	var settingsDue millis
	var logged uint64
	for {
		if now := p.clock.Now(); now >= settingsDue {
			if current, err = readSettings(ctx, conn); err != nil {
				return err
			}
			if current.Version >= loggedSinceVersion {
				if err := queryInto(ctx, conn, loggedQuery, &logged, queryTimeout); err != nil {
					return err
				}
			}
			settingsDue = now + settingsInterval
		}
		var r reading
		asked := p.clock.Now()
		if err := queryInto(ctx, conn, positionsQuery, &r, queryTimeout); err != nil {
			return err
		}
		r.asked, r.answered, r.settings = asked, p.clock.Now()+1, current
		if r.logged = logged; current.Version < loggedSinceVersion {
			r.logged = uint64(r.Flushed)
		}
		r.promotion = p.datePromotion(ctx, conn, r)
		p.lastProblem = ""
		p.onReading(r)
		if !r.InRecovery && time.Now().After(p.sizeDue) {
			p.sizeDue = time.Now().Add(sizeInterval)
			p.sizing.Go(func() { p.measureSize(ctx) })
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
	}
}

// datePromotion asks once for each timeline and start of a primary, as the query looks at every file of the log.
func (p *poller) datePromotion(ctx context.Context, conn *pgx.Conn, r reading) promotion {
	if era := fmt.Sprint(r.Timeline, r.settings.StartedAt.UnixMicro()); !r.InRecovery && r.Timeline > 1 && era != p.datedEra {
		p.datedEra, p.promotion = era, promotion{}
		if err := queryInto(ctx, conn, promotionQuery, &p.promotion, queryTimeout); err != nil && ctx.Err() == nil {
			p.log.Warn("cannot date a promotion, so earlier snapshots do not count", "error", p.password.Redact(err))
		}
	}
	return p.promotion
}

// measureSize has a connection of its own, as it looks at every file of the database.
func (p *poller) measureSize(ctx context.Context) {
	var bytes int64
	conn, err := connect(ctx, p.dsn, p.password, sizeTimeout)
	if err == nil {
		defer disconnect(conn)
		err = queryInto(ctx, conn, sizeQuery, &bytes, sizeTimeout)
	}
	if err == nil {
		p.onSize(bytes)
	} else if ctx.Err() == nil {
		p.log.Warn("cannot measure the size of a PostgreSQL database", "error", p.password.Redact(err))
	}
}
