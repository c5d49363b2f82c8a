package cronjob

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"highwater.dev/agent/internal/report"
)

const maxRuns = 1000

// history outlasts the Jobs, which Kubernetes deletes long before their backups go.
type history struct {
	uid, target string
	runs        map[string]*run
	// failed is the newest Job that failed.
	failed   string
	failedAt time.Time
}

// run is a Job that succeeded.
type run struct {
	name               string
	started, completed time.Time
	// location follows the annotation until the CronJob's spec changes: a correction applies to past runs, and a move doesn't.
	location   string
	generation int64
}

func (h *history) record(s *series, listed map[string]*job, schedule *report.Schedule) {
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		j := listed[name]
		began := cmp.Or(j.started, j.created)
		switch {
		case j.failed:
			if !began.Before(h.failedAt) {
				h.failed, h.failedAt = name, began
			}
		case !j.succeeded:
			if !began.IsZero() && (schedule.RunningSince.IsZero() || began.Before(schedule.RunningSince)) {
				schedule.RunningSince = began
			}
		case j.started.IsZero() || j.completed.Before(j.started):
			s.workload.Warnf("backup-undated", "Job %s/%s has no start and end that can be read, so it does not count.", s.key.Namespace, name)
		case h.runs[name] == nil || !h.runs[name].started.Equal(j.started):
			h.runs[name] = &run{name: name, started: j.started, completed: j.completed, generation: s.generation}
		}
	}
	h.recordUnlisted(s, listed)
	var newest, lastEnd time.Time
	for _, r := range h.runs {
		if r.generation == s.generation {
			r.location = s.annotations[locationKey]
		}
		newest, lastEnd = later(newest, r.started), later(lastEnd, r.completed)
	}
	if h.failed != "" && !h.failedAt.Before(newest) {
		schedule.Failing = "its Job " + h.failed + " failed"
	}
	// The CronJob's status can be a moment ahead of the list of Jobs.
	if s.lastSuccess.After(lastEnd) && schedule.RunningSince.IsZero() {
		s.workload.Warnf("backup-job-unseen", "A Job of CronJob %s succeeded, but is not listed, so its start is unknown and it does not count. "+
			"Keep finished Jobs until the next run, and include jobs in a dump.", s.key)
	}
}

// recordUnlisted dates a success whose Job was deleted unseen by its scheduled time, which is no later than its start.
// The last success may be an earlier run's that overlapped, so this needs proof that the last run did not fail.
func (h *history) recordUnlisted(s *series, listed map[string]*job) {
	// This is how Kubernetes names a scheduled Job.
	name := fmt.Sprintf("%s-%d", s.key.Name, s.lastScheduled.Unix()/60)
	all := s.view[jobs.Kind]
	if s.lastScheduled.IsZero() || s.lastSuccess.Before(s.lastScheduled) || s.active || listed[name] != nil || h.runs[name] != nil ||
		!s.keepsFailures || !all.Present() || all.Err != nil || !h.failedAt.Before(s.lastScheduled) {
		return
	}
	for _, r := range h.runs {
		if r.completed.Equal(s.lastSuccess) {
			return
		}
	}
	h.runs[name] = &run{name: name, started: s.lastScheduled, completed: s.lastSuccess, generation: s.generation}
}

// kept forgets the runs whose backups are gone, and returns the rest, oldest first. The newest stays, to show when it expired.
func (h *history) kept(retention time.Duration, now time.Time) []*run {
	runs := slices.SortedFunc(maps.Values(h.runs), func(a, b *run) int { return cmp.Or(a.started.Compare(b.started), cmp.Compare(a.name, b.name)) })
	for len(runs) > maxRuns || len(runs) > 1 && (retention == 0 || !now.Before(runs[0].started.Add(retention))) {
		delete(h.runs, runs[0].name)
		runs = runs[1:]
	}
	return runs
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
