package cnpg

import (
	"errors"
	"math"
	"slices"
	"time"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// watch follows one cluster while it keeps one primary, and puts what that proves into reports.
type watch struct {
	database *database
	progress *progress
	asking   bool
	failure  error
	// reported is each copy's last lag sample.
	reported map[string]holding
	// dated gives the data time of each standby's snapshot whose lag was seen.
	dated map[cut]time.Time
}

type cut struct {
	id string
	at int64
}

// following starts afresh for a new cluster or primary, as what a copy held of the old one's log proves nothing.
func (w *watch) following(d *database) *watch {
	if w == nil || w.database.uid != d.uid {
		return &watch{database: d, progress: newProgress()}
	}
	if w.database.primary != d.primary || w.database.timeline != d.timeline {
		return &watch{database: d, progress: newProgress(), dated: w.dated}
	}
	w.database = d
	return w
}

func (w *watch) contribute(draft *source.Draft, dataset *report.Dataset) error {
	dataset.Copies = slices.Concat(dataset.Copies, w.progress.remotes())
	w.dateSnapshots(dataset)
	w.withholdUnarchived(dataset)
	last := w.progress.last
	if w.failure != nil {
		return w.failure
	}
	if last.asked.IsZero() {
		return errors.New("it has not answered yet")
	}
	w.confirmQuorum(dataset)
	d := w.database
	for _, name := range d.standbys {
		if !slices.ContainsFunc(last.senders, func(s sender) bool { return s.name == name }) {
			draft.AddFinding(d.workload.WorkloadRef, report.Findingf(report.Warning, "standby-disconnected",
				"Instance %s is not streaming from the primary. See why: %s", name, d.kubectl("describe", clusters.Kind, d.key.Name)))
		}
	}
	if d.archive != nil && math.IsNaN(last.waiting) {
		return errors.New("they do not say how many segments wait to be archived")
	}
	return nil
}

// addLag lets lag grow from the last report until this one, as nothing is known of the time between.
func (w *watch) addLag(draft *source.Draft, dataset report.Dataset) {
	now, reported := draft.ObservedAt, map[string]holding{}
	point := func(at, held time.Time) [2]float64 {
		return [2]float64{float64(at.Sub(now).Milliseconds()) / 1000, math.Ceil(max(0, at.Sub(held).Seconds())*1000) / 1000}
	}
	for _, c := range dataset.Copies {
		held := w.progress.held[c.ID]
		if held.IsZero() || c.Partial {
			continue
		}
		line := report.LagLine{WorkloadRef: w.database.workload.WorkloadRef, Dataset: datasetID, Copy: c.ID}
		if before, justNow := w.reported[c.ID], now.Add(-time.Millisecond); !before.at.IsZero() && before.at.Before(justNow) {
			line.Points = append(line.Points, point(before.at, before.held), point(justNow, before.held))
		}
		line.Points = append(line.Points, point(now, held))
		draft.AddLag(line)
		reported[c.ID] = holding{now, held}
	}
	w.reported = reported
}

// confirmQuorum holds the declared quorum to what the primary has loaded, and adds one that may fall back.
func (w *watch) confirmQuorum(dataset *report.Dataset) {
	d, shown := w.database, w.progress.last.awaited
	awaited := 0
	if shown >= 1 {
		awaited = int(min(shown, float64(d.awaited)))
	}
	if d.synchronous.required && dataset.Quorums != nil || w.progress.caughtUp(d.standbys) >= awaited-d.strangers {
		dataset.Quorums = d.quorum(awaited)
	}
}

// dateSnapshots lets a standby's snapshot count, as of what the standby is known to have held by then.
func (w *watch) dateSnapshots(dataset *report.Dataset) {
	dated := map[cut]time.Time{}
	for i := range dataset.Copies {
		point := &dataset.Copies[i]
		standby, undated := w.database.undated[point.ID]
		if !undated {
			continue
		}
		key := cut{point.ID, point.DataTime.UnixMilli()}
		if held := later(w.dated[key], w.progress.heldAt(standby, point.DataTime)); !held.IsZero() {
			dated[key], point.DataTime, point.Partial = held, held.UTC().Truncate(time.Second), false
		}
	}
	w.dated = dated
}

// withholdUnarchived catches what the condition misses: an archiver that hangs, and a quiet server's open segment.
func (w *watch) withholdUnarchived(dataset *report.Dataset) {
	p := w.progress
	for i := range dataset.Copies {
		point := &dataset.Copies[i]
		needed, needsLog := w.database.lastSegment[point.ID]
		// A sample from before the backup says nothing of it, and nor does a server that has yet to try.
		if !needsLog || !p.last.queried.After(point.UsableFrom) || p.highestArchived == 0 && !(p.last.waiting > 0) {
			continue
		}
		if needed.number > p.highestArchived && !(needed.closed && p.drained.After(point.UsableFrom)) {
			point.Partial = true
		}
	}
}
