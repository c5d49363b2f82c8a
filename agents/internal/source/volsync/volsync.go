// Package volsync turns VolSync's replication sources into restore points.
package volsync

import (
	"maps"
	"slices"
	"time"

	"highwater.dev/agent/internal/cadence"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/csi"
)

const sourceName = "volsync"

// Type is the source for VolSync.
var Type = source.ReaderType{
	Name:  sourceName,
	Kinds: []*object.Kind{sources.Kind},
	New:   func(source.Settings) source.Reader { return &reader{histories: map[object.Key]*history{}} },
}

type reader struct{ histories map[object.Key]*history }

type run struct{ cut, ended time.Time }

// history holds the runs that were seen, as the status shows only the last.
type history struct {
	uid, claim, mover, destination string
	// seen is the end of the last run, whether or not it made a copy.
	seen time.Time
	runs []run
	// straddled is set while a run that began before a change of claim or destination has yet to end.
	straddled bool
}

func (h *history) record(r *replication) {
	if h.claim != r.claim || h.mover != r.mover || h.destination != r.destination {
		// The status goes on showing a run that copied other data, or to another place.
		if h.claim != "" {
			h.seen, h.straddled = r.ended, !r.runningSince.IsZero()
		}
		h.claim, h.mover, h.destination, h.runs = r.claim, r.mover, r.destination, nil
	}
	if r.ended.After(h.seen) && !r.cut.IsZero() {
		if h.seen = r.ended; !r.empty && !h.straddled {
			h.runs = append(h.runs, run{r.cut, r.ended})
		}
		h.straddled = false
	}
	h.runs = r.retain.apply(h.runs)
}

func (r *reader) Read(view object.View, _ time.Time, inventory *source.Inventory) {
	inventory.Workloads = slices.DeleteFunc(inventory.Workloads, dropWorkingClaims)
	maps.DeleteFunc(r.histories, func(key object.Key, h *history) bool {
		s := sources.Get(view, key)
		return s == nil || s.uid != h.uid
	})
	ofClaim := map[object.Key][]object.Key{}
	for key, s := range sources.All(view) {
		if r.histories[key] == nil {
			r.histories[key] = &history{uid: s.uid}
		}
		r.histories[key].record(s)
		if s.claim == "" {
			inventory.Notef("ReplicationSource %s names no claim.", key)
			continue
		}
		claim := object.Key{Namespace: key.Namespace, Name: s.claim}
		ofClaim[claim] = append(ofClaim[claim], key)
	}
	if len(ofClaim) > 0 {
		inventory.PolicyTools = append(inventory.PolicyTools, "VolSync")
	}
	unmatched := maps.Clone(ofClaim)
	for w, volume := range inventory.Volumes() {
		delete(unmatched, volume.Claim)
		for _, key := range ofClaim[volume.Claim] {
			volume.Points = slices.DeleteFunc(volume.Points, func(point report.Copy) bool {
				// VolSync deletes this snapshot at the end of the run, unless its class retains the content.
				return point.DiesWithNamespace && csi.Identify(view, point).Snapshot.Name == "volsync-"+key.Name+"-src"
			})
			describe(w, volume, key, sources.Get(view, key), r.histories[key].runs)
		}
	}
	for claim, keys := range unmatched {
		if !inventory.Stale {
			inventory.Notef("ReplicationSource %s copies claim %s, which is missing or has no volume.", keys[0], claim.Name)
		}
	}
}

// dropWorkingClaims removes VolSync's caches and temporary claims, and says whether the workload was nothing else.
func dropWorkingClaims(w *source.Workload) bool {
	const maker = "app.kubernetes.io/created-by"
	if w.Kind == sources.Name || w.Kind == "ReplicationDestination" {
		return true
	}
	if w.AllLabels[maker] != sourceName {
		return false
	}
	w.Volumes = slices.DeleteFunc(w.Volumes, func(v *source.Volume) bool { return v.Labels[maker] == sourceName })
	return len(w.Volumes) == 0
}

func describe(w *source.Workload, volume *source.Volume, key object.Key, s *replication, runs []run) {
	if s.mover == "" {
		w.Warnf("volsync-no-cut", "ReplicationSource %s does not count: only restic, rclone and rsync copy the data as of a known time.", key)
		return
	}
	if s.cut.IsZero() && !s.ended.IsZero() {
		w.Warnf("backup-undated", "ReplicationSource %s does not say how long its last run took, so that run does not count.", key)
	}
	schedule := scheduleOf(w, key, s)
	volume.Schedules = append(volume.Schedules, schedule)
	// The address is in a Secret, or tells nothing of what it leads to.
	store := report.Clip(s.mover+" destination of ReplicationSource "+key.String(), report.MaxNameBytes)
	if s.mover == restic && s.destination != "" {
		// An answer about one repository must not settle the next.
		store = report.Clip("restic repository in Secret "+key.Namespace+"/"+s.destination, report.MaxNameBytes)
	}
	for _, each := range runs {
		if volume.Predates(each.cut) {
			continue
		}
		point := report.Copy{
			ID: schedule.ID + "/" + each.cut.Format("20060102T150405Z"), Kind: report.Backup, Source: sourceName, Label: key.Name,
			Schedule: schedule.ID, DataTime: each.cut, UsableFrom: each.ended, Consistency: "none",
			Question: &report.Question{Kind: report.CopyPlace, Subject: store}, LockUnknown: store,
		}
		// The other movers write over their only copy.
		if s.atomic && (s.mover == restic || s.runningSince.IsZero()) {
			point.Consistency = "crash"
		}
		volume.Points = append(volume.Points, point)
	}
}

func scheduleOf(w *source.Workload, key object.Key, s *replication) report.Schedule {
	schedule := report.Schedule{
		ID: sourceName + "/" + key.String(), Label: "VolSync source " + key.String(), Paused: s.paused, RunningSince: s.runningSince,
		Inspect: key.Kubectl("describe", sources.String()),
	}
	if s.paused {
		schedule.Resume = key.Kubectl("patch", sources.String(), "--type=merge", "-p", `{"spec":{"paused":false}}`)
	}
	if s.failed {
		schedule.Failing = "its mover failed or could not start"
	}
	if s.empty {
		schedule.PassesOver = "restic found the volume empty, and wrote no backup"
	}
	s.retain.declare(&schedule)
	if s.schedule != "" {
		if err := cadence.Set(&schedule, cadence.FiveFields, s.schedule, ""); err != nil {
			w.Warnf("schedule-unreadable", "The schedule of ReplicationSource %s cannot be read: %v.", key, err)
		}
	}
	return schedule
}
