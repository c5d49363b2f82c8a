// Package cnpg reads CloudNativePG's clusters and backups, and probes their metrics for lag.
// docs/sources/cloudnative-pg.md describes the method.
package cnpg

import (
	"maps"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

const (
	sourceName = "cnpg"
	// The postgres probe uses the same ids, so that it can take over the live copies.
	datasetID = "postgres"
	archiveID = "archive/wal"
)

// Type is the source for CloudNativePG's objects.
var Type = source.ReaderType{
	Name:  sourceName,
	Kinds: []*object.Kind{clusters.Kind, backups.Kind, scheduledBackups.Kind, failoverQuorums.Kind, objectStores.Kind},
	Uses:  []*object.Kind{kubernetes.Claims.Kind, kubernetes.Services.Kind},
	// Without Services, a bucket in the cluster is one of unknown place, which is no better.
	RestsOn: func(*source.Workload, *object.Kind) bool { return false },
	New:     func(settings source.Settings) source.Reader { return &reader{labels: settings.Labels} },
}

type reader struct {
	labels    []string
	databases []*database
	archives  map[object.Key]archiveMemory
}

func (r *reader) Read(view object.View, now time.Time, inventory *source.Inventory) {
	workloads := map[object.Key]*source.Workload{}
	for _, w := range inventory.Workloads {
		if w.Kind == clusters.Name {
			workloads[object.Key{Namespace: w.Namespace, Name: w.Name}] = w
		}
	}
	runs, schedules := map[object.Key][]*backup{}, map[object.Key][]*scheduledBackup{}
	for key, b := range backups.All(view) {
		if b.cluster == "" {
			inventory.Notef("Backup %s names no cluster, so it does not count.", key)
		}
		key.Name = b.cluster
		runs[key] = append(runs[key], b)
	}
	for key, s := range scheduledBackups.All(view) {
		of := object.Key{Namespace: key.Namespace, Name: s.cluster}
		if clusters.Get(view, of) == nil {
			inventory.Notef("ScheduledBackup %s is for a cluster that was not found.", key)
		}
		schedules[of] = append(schedules[of], s)
	}
	remembered := r.archives
	r.databases, r.archives = nil, map[object.Key]archiveMemory{}
	for key, c := range clusters.All(view) {
		w := workloads[key]
		if w == nil {
			inventory.Notef("Cluster %s has no pod or claim.", key)
			continue
		}
		w.Annotations = withOverrides(w.Annotations, c.annotations)
		w.Labels = withOverrides(w.Labels, kubernetes.Allowed(c.labels, r.labels))
		d := &database{cluster: c, key: key, workload: w, runs: runs[key]}
		d.findArchive(view, inventory)
		r.archives[key] = d.dateArchive(remembered[key], now)
		if !d.findInstances() {
			continue
		}
		d.describeInstances(failoverQuorums.Get(view, key))
		d.describeRestorePoints(view)
		d.describeArchive()
		d.describeSchedules(schedules[key])
		r.databases = append(r.databases, d)
	}
	joinReplicaClusters(r.databases)
	for _, d := range r.databases {
		if d.replica {
			continue
		}
		// Only the metrics show a standby in another cluster.
		inventory.Targets = append(inventory.Targets, d)
		if d.needsMetrics() {
			// The probe withdraws this.
			d.workload.Warnf(source.Unmeasured, "The lag of its standbys and WAL archive is not measured. That takes an agent in the cluster that can read port %d of the primary's pod.", metricsPort)
		}
	}
}

func (r *reader) Contribute(draft *source.Draft) {
	for _, d := range r.databases {
		var volumes []string
		for _, instance := range d.members {
			for _, volume := range instance.Volumes {
				volumes = append(volumes, volume.ID)
			}
		}
		draft.ReplaceVolumes(d.workload.WorkloadRef, volumes, d.dataset)
	}
}

func withOverrides(base, overrides map[string]string) map[string]string {
	if len(overrides) == 0 {
		return base
	}
	merged := map[string]string{}
	maps.Copy(merged, base)
	maps.Copy(merged, overrides)
	return merged
}
