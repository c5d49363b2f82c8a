// Package ceph reads the pools, daemons and health of a Ceph that Rook or ODF runs, and the mirrors of its volumes.
package ceph

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

const sourceName = "ceph"

// Type is the source for Ceph. It goes before the backup tools, which place their snapshots by the volume.
var Type = source.ReaderType{
	Name:  sourceName,
	Kinds: []*object.Kind{clusters.Kind, blockPools.Kind, fileSystems.Kind, replications.Kind, replicationClasses.Kind, groups.Kind},
	Uses:  []*object.Kind{kubernetes.Claims.Kind, kubernetes.Volumes.Kind},
	New:   func(source.Settings) source.Reader { return &reader{} },
}

type reader struct {
	// synced outlasts a status that was cleared. It is by the UID of the VolumeReplication.
	synced map[string]time.Time
	// doubts say why the last pass could not trust a workload's storage.
	doubts map[report.WorkloadRef]string
}

// scan is one pass over a view.
type scan struct {
	view    object.View
	now     time.Time
	daemons map[string]*daemons
	// clusters are by namespace, as Rook allows one in each.
	clusters map[string]*cluster
	// judged is by cluster and pools, as thousands of volumes share a few.
	judged map[[4]string]*judgement
}

// A driver's name may start with its operator's namespace.
func isBlock(v *source.Volume) bool { return strings.HasSuffix("."+v.Driver, ".rbd.csi.ceph.com") }
func isFile(v *source.Volume) bool  { return strings.HasSuffix("."+v.Driver, ".cephfs.csi.ceph.com") }

func (r *reader) Read(view object.View, now time.Time, inventory *source.Inventory) {
	s := &scan{view: view, now: now, daemons: daemonsOf(inventory), clusters: clustersOf(view), judged: map[[4]string]*judgement{}}
	r.doubts = map[report.WorkloadRef]string{}
	for w, volume := range inventory.Volumes() {
		if isBlock(volume) || isFile(volume) {
			if doubt := s.placeVolume(w, volume); doubt != "" {
				r.doubts[w.WorkloadRef] = doubt
			}
		}
	}
	r.addMirrors(view, now, inventory)
}

// clustersOf sees through an external cluster that is in truth another namespace's.
func clustersOf(view object.View) map[string]*cluster {
	found, inside := map[string]*cluster{}, map[string]*cluster{}
	for _, c := range clusters.All(view) {
		if !c.external && c.fsid != "" {
			inside[c.fsid] = c
		}
	}
	for key, c := range clusters.All(view) {
		if c.external && inside[c.fsid] != nil {
			c = inside[c.fsid]
		}
		found[key.Namespace] = c
	}
	return found
}

// Contribute fails the source for just the workloads whose Ceph has no current status.
func (r *reader) Contribute(draft *source.Draft) {
	i := slices.IndexFunc(draft.Statuses(), func(s report.SourceStatus) bool { return s.Name == sourceName })
	if len(r.doubts) == 0 || i < 0 || !draft.Statuses()[i].OK {
		return
	}
	status := draft.Statuses()[i]
	var reasons []string
	for ref, reason := range r.doubts {
		status.Workloads, reasons = append(status.Workloads, ref), append(reasons, reason)
	}
	slices.SortFunc(status.Workloads, report.WorkloadRef.Compare)
	slices.Sort(reasons)
	status.OK = false
	status.Error = report.Clip(fmt.Sprintf("%s. Check the Rook operator's log.", strings.Join(slices.Compact(reasons), "; ")), report.MaxErrorBytes)
	draft.SetStatus(status)
}
