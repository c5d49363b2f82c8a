package postgres

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"highwater.dev/agent/internal/lagline"
	shared "highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/pgbackrest"
)

// Two samples make a line, and the third shows a healthy standby holding the first two.
const samplesBeforeReport = 3

// database is one entry of the config file: its pollers, and what they have found.
type database struct {
	config databaseConfig
	clock  *lagline.Clock
	log    *slog.Logger

	mutex     sync.Mutex
	state     *replication
	missing   bool
	sizeBytes int64
	pollers   map[address]context.CancelFunc
	ages      map[string]*lagline.SnapshotAges
	// vouchedPrimary was the primary at vouchedAt, the last report for which the probe worked.
	vouchedPrimary string
	vouchedAt      time.Time
}

type address struct{ member, dsn string }

func newDatabase(c databaseConfig, clock *lagline.Clock, log *slog.Logger) *database {
	d := &database{
		config: c, clock: clock, log: log.With("database", c.ref().Name),
		state: newReplication(), pollers: map[address]context.CancelFunc{}, ages: map[string]*lagline.SnapshotAges{},
	}
	if c.PgBackRest != nil {
		d.state.repositories = &repositories{}
	}
	return d
}

func (d *database) setMembers(inventory *source.Inventory) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	var workload *source.Workload
	if ref := d.config.ref(); d.config.Workload != nil {
		i := slices.IndexFunc(inventory.Workloads, func(w *source.Workload) bool { return w.WorkloadRef == ref })
		if d.missing = i < 0; d.missing {
			kept := d.state.repositories
			d.state, d.ages = newReplication(), map[string]*lagline.SnapshotAges{}
			d.state.repositories = kept
			return
		}
		workload = inventory.Workloads[i]
	}
	d.state.members = listMembers(d.config, workload, d.state.members)
	maps.DeleteFunc(d.ages, func(name string, _ *lagline.SnapshotAges) bool { return d.state.member(name).name == "" })
}

// syncPollers gives each member with an address one poller, and says whether it started any.
func (d *database) syncPollers(ctx context.Context, running *sync.WaitGroup) (started bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for at, stop := range d.pollers {
		if d.state.member(at.member).dsn != at.dsn {
			stop()
			delete(d.pollers, at)
			delete(d.state.servers, at.member)
		}
	}
	for _, m := range d.state.members {
		if at := (address{m.name, m.dsn}); m.dsn != "" && d.pollers[at] == nil {
			ctx, stop := context.WithCancel(ctx)
			d.pollers[at], started = stop, true
			running.Go(func() { d.newPoller(ctx, m).run(ctx) })
		}
	}
	return started
}

func (d *database) newPoller(ctx context.Context, m member) *poller {
	apply := func(change func()) {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		if ctx.Err() == nil {
			change()
		}
	}
	return &poller{
		dsn: m.dsn, password: d.config.Password, clock: d.clock, log: d.log.With("member", m.name),
		onReading: func(r reading) { apply(func() { d.state.record(m.name, r) }) },
		onProblem: func(p problem) { apply(func() { d.state.fail(m.name, p) }) },
		onSize:    func(bytes int64) { apply(func() { d.sizeBytes = bytes }) },
	}
}

// answered says whether waiting longer would add nothing to a report.
func (d *database) answered() bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for at := range d.pollers {
		if _, heard := d.state.servers[at.member]; !heard {
			return false
		}
	}
	if r := d.state.repositories; r != nil && !r.heard {
		return false
	}
	return d.state.samples == 0 || d.state.samples >= samplesBeforeReport
}

// contribute returns why the database cannot be vouched for, or "". Its last facts are reported even then.
func (d *database) contribute(draft *source.Draft) (failure string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.missing {
		return "the cluster has no such workload"
	}
	ref, now := d.config.ref(), d.clock.At(draft.ObservedAt)
	if d.config.Workload == nil {
		draft.AddWorkload(report.Workload{WorkloadRef: ref, Annotations: d.config.Annotations})
	}
	failure = d.state.failure(now)
	if failure != "" {
		draft.AddFinding(ref, warning("postgres-probe-failed", "PostgreSQL cannot be probed: %s.", failure))
	} else {
		for _, finding := range d.state.findings(now) {
			draft.AddFinding(ref, finding)
		}
	}
	lines := d.drawLag(draft, now, failure == "")
	if d.config.Workload == nil || d.state.primary != "" || d.state.followed != nil {
		dataset := d.addDataset(draft, now, failure == "")
		addLines(draft, dataset, lines)
	}
	return failure
}

// checkRepositories returns why pgBackRest cannot be vouched for, or "".
func (d *database) checkRepositories(draft *source.Draft) (failure string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if failure = d.repositoryFailure(d.clock.At(draft.ObservedAt)); failure != "" && !d.missing {
		draft.AddFinding(d.config.ref(), warning(pgbackrest.Name+"-failed", "pgBackRest cannot be read: %s.", failure))
	}
	return failure
}

func (d *database) drawLag(draft *source.Draft, now millis, vouched bool) (lines []report.LagLine) {
	drawn := d.state.lagPoints(now)
	for _, id := range slices.Sorted(maps.Keys(drawn)) {
		points := lagline.Relative(drawn[id], now)
		d.agesOf(id).NoteStandby(points, draft.ObservedAt)
		if len(points) > 0 {
			lines = append(lines, report.LagLine{WorkloadRef: d.config.ref(), Dataset: datasetID, Copy: id, Points: points})
		}
	}
	ages := d.agesOf(d.state.primary)
	if vouched && d.state.primary == "" {
		d.vouchedPrimary = ""
	} else if vouched {
		from := draft.ObservedAt
		if d.vouchedPrimary == d.state.primary {
			from = d.vouchedAt
		}
		ages.NotePrimary(d.state.last.primarySince(draft.ObservedAt), from, draft.ObservedAt)
		d.vouchedPrimary, d.vouchedAt = d.state.primary, draft.ObservedAt
	}
	return lines
}

// agesOf keeps nothing for a copy that has no volumes to take snapshots of.
func (d *database) agesOf(id string) *lagline.SnapshotAges {
	ages := cmp.Or(d.ages[id], &lagline.SnapshotAges{})
	if d.state.member(id).isPod {
		d.ages[id] = ages
	}
	return ages
}

func (d *database) addDataset(draft *source.Draft, now millis, vouched bool) report.Dataset {
	dataset := d.state.dataset(d.config, now)
	dataset.SizeBytes = roundUp(d.sizeBytes, 3)
	var volumeIDs []string
	var uncounted, torn bool
	listed := map[string]bool{}
	dataset.Schedules = d.state.member(d.state.primary).data().Schedules()
	for _, m := range d.state.members {
		dataset.Schedules = shared.JoinSchedules(dataset.Schedules, m.data().Schedules())
		for _, volume := range m.volumes {
			dataset.Recovery.Restores = shared.JoinRestores(dataset.Recovery.Restores, volume.Restores)
			volumeIDs = append(volumeIDs, volume.ID)
			if d.sizeBytes == 0 && m.name == d.state.primary {
				dataset.SizeBytes += volume.SizeBytes
			}
		}
		points := m.data().RestorePoints()
		d.agesOf(m.name).Date(points)
		for _, point := range points {
			// Members can share a volume.
			if !listed[point.ID] {
				listed[point.ID] = true
				dataset.Copies = append(dataset.Copies, point)
				uncounted = uncounted || point.Partial
				torn = torn || !point.Partial && point.Consistency == "none"
			}
		}
	}
	ref := d.config.ref()
	if uncounted {
		draft.AddFinding(ref, warning("postgres-snapshot-not-counted",
			"Some snapshots do not count: they cover only one of a member's volumes, or were cut from a standby whose lag was unknown."))
	}
	if torn {
		draft.AddFinding(ref, warning("postgres-snapshot-not-atomic",
			"A member's volumes were not cut at one instant. Such a set restores only if it was taken in backup mode or with the server stopped."))
	}
	operator, operated := draft.Withdraw(ref, datasetID)
	if d.state.primary != "" {
		d.addRepositories(draft, &dataset, operator, vouched)
	}
	if operated {
		d.takeOver(&dataset, operator)
	}
	draft.ReplaceVolumes(ref, volumeIDs, dataset)
	return dataset
}
