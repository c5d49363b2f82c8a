// Package crunchy reads Crunchy Data's PostgreSQL operator, PGO. docs/sources/crunchy.md describes the method.
package crunchy

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/source/patroni"
)

const sourceName = "crunchy"

// Type comes after the tools that back up volumes, as they select by the StatefulSets that it merges.
var Type = source.ReaderType{
	Name: sourceName, Kinds: []*object.Kind{clusters.Kind}, Uses: []*object.Kind{kubernetes.Services.Kind},
	New: func(settings source.Settings) source.Reader { return &reader{labels: settings.Labels} },
}

type reader struct {
	labels    []string
	databases []*database
	stays     map[object.Key]stays
}

// database is one PostgresCluster with all that the operator made for it.
type database struct {
	*cluster
	workload *source.Workload
	// repoVolumes are by repository name.
	repoVolumes map[string]*source.Volume
	stays       stays
	// backups holds the copies and schedules of its repositories.
	backups report.Dataset
}

func (r *reader) Read(view object.View, now time.Time, inventory *source.Inventory) {
	r.databases = nil
	byKey := map[object.Key]*database{}
	inventory.Workloads = slices.DeleteFunc(inventory.Workloads, func(w *source.Workload) bool {
		key := object.Key{Namespace: w.Namespace, Name: clusterOf(w)}
		c := clusters.Get(view, key)
		if c == nil {
			return false
		}
		if byKey[key] == nil {
			byKey[key] = r.newDatabase(key, c, w)
			r.databases = append(r.databases, byKey[key])
		}
		byKey[key].absorb(w)
		return true
	})
	for _, d := range r.databases {
		d.finishWorkload()
		inventory.Workloads = append(inventory.Workloads, d.workload)
	}
	slices.SortFunc(inventory.Workloads, func(a, b *source.Workload) int { return a.Compare(b.WorkloadRef) })
	remembered := r.stays
	r.stays = map[object.Key]stays{}
	for key, d := range byKey {
		d.stays = remembered[key].following(d.cluster, now)
		r.stays[key] = d.stays
	}
	for _, d := range r.databases {
		d.readRepositories(view, inventory)
		inventory.Targets = append(inventory.Targets, &patroni.Target{
			Workload: d.workload, Members: d.members(), Scheme: "https", Port: d.port, Declared: d.settings,
		})
	}
}

// clusterOf leaves out PgBouncer and pgAdmin, which hold none of the database.
func clusterOf(w *source.Workload) string {
	if w.Kind == clusters.Name {
		return w.Name
	}
	for _, label := range []string{instanceLabel, repoLabel, repoHostLabel} {
		if _, set := w.AllLabels[label]; set {
			return w.AllLabels[clusterLabel]
		}
	}
	return ""
}

func (r *reader) newDatabase(key object.Key, c *cluster, part *source.Workload) *database {
	return &database{cluster: c, repoVolumes: map[string]*source.Volume{}, workload: &source.Workload{
		WorkloadRef: report.WorkloadRef{Namespace: key.Namespace, Kind: clusters.Name, Name: key.Name},
		Labels:      kubernetes.Allowed(c.labels, r.labels), AllLabels: c.labels, Annotations: map[string]string{},
		NamespaceAnnotations: part.NamespaceAnnotations, NamespaceLabels: part.NamespaceLabels,
	}}
}

func isRepository(volume *source.Volume) bool { return volume.Labels[repoLabel] != "" }

func (d *database) absorb(part *source.Workload) {
	w := d.workload
	for _, volume := range part.Volumes {
		if isRepository(volume) {
			d.repoVolumes[volume.Labels[repoLabel]] = volume
		} else {
			w.Volumes = append(w.Volumes, volume)
		}
	}
	for _, finding := range part.Findings {
		// A repository host takes the cluster's annotations, and needs no volume of its own.
		if finding.Code != "no-volume" && !slices.Contains(w.Findings, finding) {
			w.Findings = append(w.Findings, finding)
		}
	}
	if part.AllLabels[instanceLabel] == "" {
		return
	}
	maps.Copy(w.Annotations, part.Annotations)
	for _, pod := range part.Pods {
		pod.Volumes = slices.DeleteFunc(pod.Volumes, isRepository)
		w.Pods = append(w.Pods, pod)
	}
}

func (d *database) finishWorkload() {
	w := d.workload
	maps.Copy(w.Annotations, d.annotations)
	slices.SortFunc(w.Pods, func(a, b *source.Pod) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(w.Volumes, func(a, b *source.Volume) int { return cmp.Compare(a.ID, b.ID) })
	w.Volumes = slices.CompactFunc(w.Volumes, func(a, b *source.Volume) bool { return a.ID == b.ID })
}

func (r *reader) Contribute(draft *source.Draft) {
	for _, d := range r.databases {
		d.contribute(draft)
	}
}
