package volsync

import (
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
)

var sources = object.Define(object.Kind{
	Group: "volsync.backube", Name: "ReplicationSource", Resource: "replicationsources", Versions: []string{"v1alpha1"}, Optional: true,
}, keepSource)

const restic = "restic"

// movers are those that cut the data, each with the field that tells one destination from another.
var movers = map[string]string{restic: "repository", "rclone": "rcloneDestPath", "rsync": "address", "rsyncTLS": "address"}

type replication struct {
	uid, claim, schedule string
	// mover is empty for one that makes no cut.
	mover, destination string
	// atomic is set where files are read from a snapshot or a clone.
	atomic, paused      bool
	retain              retention
	runningSince, ended time.Time
	// cut is zero where the last run's duration cannot be read.
	cut           time.Time
	failed, empty bool
}

func keepSource(f object.Fields) *replication {
	r := &replication{
		uid: f.String("metadata.uid"), claim: f.String("spec.sourcePVC"), paused: f.Bool("spec.paused") || f.Deleting(),
		retain:       retentionOf(f.Map("spec.restic.retain")),
		runningSince: f.Time("status.lastSyncStartTime"), ended: f.Time("status.lastSyncTime"),
		failed: f.String("status.latestMoverStatus.result") == "Failed",
		empty:  strings.Contains(f.String("status.latestMoverStatus.logs"), "Directory is empty skipping backup"),
	}
	// A manual trigger overrides the schedule.
	if f.String("spec.trigger.manual") == "" {
		r.schedule = f.String("spec.trigger.schedule")
	}
	found := 0
	for name, destination := range movers {
		if mover := f.Map("spec." + name); mover != nil {
			found++
			r.mover, r.destination = name, mover.String(destination)
			r.atomic = mover.String("copyMethod") == "Snapshot" || mover.String("copyMethod") == "Clone"
		}
	}
	if found != 1 {
		r.mover = ""
	}
	if took, err := time.ParseDuration(f.String("status.lastSyncDuration")); err == nil && took >= 0 && !r.ended.IsZero() {
		r.cut = object.ParseTime(r.ended.Add(-took).Format(time.RFC3339))
	}
	for _, condition := range f.List("status.conditions") {
		r.failed = r.failed || condition.String("type") == "Synchronizing" && condition.String("reason") == "Error"
	}
	return r
}
