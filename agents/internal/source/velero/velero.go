// Package velero finds what each Velero backup holds of each claim, which its phase does not tell.
package velero

import (
	"maps"
	"slices"
	"time"

	"highwater.dev/agent/internal/bucket"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/csi"
	"highwater.dev/agent/internal/source/kubernetes"
)

const sourceName = "velero"

// Type is the source for Velero.
var Type = source.ReaderType{
	Name: sourceName,
	Kinds: []*object.Kind{
		backups.Kind, schedules.Kind, locations.Kind, podVolumeBackups.Kind, dataUploads.Kind,
		restores.Kind, podVolumeRestores.Kind, dataDownloads.Kind,
	},
	Uses: []*object.Kind{kubernetes.Claims.Kind, kubernetes.Volumes.Kind, kubernetes.Services.Kind},
	New:  func(source.Settings) source.Reader { return &reader{memories: map[runID]*memory{}} },
}

type reader struct{ memories map[runID]*memory }

type runID struct {
	object.Key
	uid string
}

// memory holds what the cluster showed of a backup and may show no longer.
type memory struct {
	// snapshots were seen ready before Velero deleted their objects.
	snapshots map[claimID]report.Copy
	// eligible are all claims that the backup's counters were ever seen to stand for.
	eligible map[claimID]bool
}

// claimID tells a claim from an earlier one of its name.
type claimID struct {
	object.Key
	uid string
}

// claim is one volume, with every workload that mounts it.
type claim struct {
	*source.Volume
	uses []use
	pods []*source.Pod
	// listed are the restore points that csi found, by the label of the backup that made them and by handle.
	listedByBackup, listedByHandle map[string]string
	// These are the starts of the newest backups whose counters, and whose records, vouch for the claim.
	inferredAt, provenAt time.Time
}

type use struct {
	workload *source.Workload
	volume   *source.Volume
}

func (c *claim) id() claimID { return claimID{c.Claim, c.UID} }

func (c *claim) warnf(code, format string, args ...any) {
	for _, u := range c.uses {
		u.workload.Warnf(code, format, args...)
	}
}

// scan is one pass over a view.
type scan struct {
	view      object.View
	inventory *source.Inventory
	claims    []*claim
	byKey     map[object.Key]*claim
	byUID     map[string]*claim
	// runs are in order of their start.
	runs  []*run
	homes map[*location]bucket.Home
}

func (r *reader) Read(view object.View, _ time.Time, inventory *source.Inventory) {
	s := &scan{
		view: view, inventory: inventory,
		byKey: map[object.Key]*claim{}, byUID: map[string]*claim{}, homes: map[*location]bucket.Home{},
	}
	s.indexClaims()
	s.indexRuns(r)
	s.readRestores()
	for _, each := range s.runs {
		s.readRun(each)
	}
	s.readSchedules()
	for _, c := range s.claims {
		if c.inferredAt.After(c.provenAt) {
			c.noteInference()
		}
	}
}

func (s *scan) indexClaims() {
	for w, volume := range s.inventory.Volumes() {
		if volume.Claim.Name == "" {
			continue
		}
		c := s.byKey[volume.Claim]
		if c == nil {
			c = &claim{Volume: volume, listedByBackup: map[string]string{}, listedByHandle: map[string]string{}}
			s.claims, s.byKey[volume.Claim], s.byUID[volume.UID] = append(s.claims, c), c, c
			for _, point := range volume.Points {
				identity := csi.Identify(s.view, point)
				c.listedByBackup[identity.Labels[backupLabel]], c.listedByHandle[identity.Handle] = point.ID, point.ID
			}
			delete(c.listedByBackup, "")
			delete(c.listedByHandle, "")
		}
		c.uses = append(c.uses, use{w, volume})
		for _, pod := range w.Pods {
			if _, mounts := pod.Mounts[volume.Claim.Name]; mounts {
				c.pods = append(c.pods, pod)
			}
		}
	}
	delete(s.byUID, "")
}

func (s *scan) indexRuns(r *reader) {
	byLabel, present := map[object.Key]*run{}, map[runID]bool{}
	for key, b := range backups.All(s.view) {
		id := runID{key, b.uid}
		if present[id] = true; r.memories[id] == nil {
			r.memories[id] = &memory{snapshots: map[claimID]report.Copy{}, eligible: map[claimID]bool{}}
		}
		each := &run{
			backup: b, memory: r.memories[id], key: key, label: asLabel(key.Name), store: s.locationOf(key.Namespace, b.location),
			transfers: map[*claim]*transfer{}, holds: map[*claim]bool{},
		}
		s.runs, byLabel[object.Key{Namespace: key.Namespace, Name: each.label}] = append(s.runs, each), each
	}
	maps.DeleteFunc(r.memories, func(id runID, _ *memory) bool { return !present[id] })
	slices.SortStableFunc(s.runs, func(a, b *run) int { return a.began().Compare(b.began()) })
	for _, kind := range []object.Typed[transfer]{podVolumeBackups, dataUploads} {
		for key, t := range kind.All(s.view) {
			of, c := byLabel[object.Key{Namespace: key.Namespace, Name: t.parent}], s.claimOf(t)
			if of == nil || c == nil || differ(t.parentUID, of.uid) || !of.mayHold(c, c.UID != "" && c.UID == t.claimUID) {
				continue
			}
			if earlier := of.transfers[c]; earlier == nil || !earlier.done {
				of.transfers[c] = t
			}
		}
	}
}

func (s *scan) claimOf(t *transfer) *claim {
	if c := s.byUID[t.claimUID]; c != nil {
		return c
	}
	if c := s.byKey[t.claim]; c != nil && !differ(c.UID, t.claimUID) {
		return c
	}
	return nil
}

// locationOf returns the default location for an empty name.
func (s *scan) locationOf(namespace, name string) *location {
	if name != "" {
		return locations.Get(s.view, object.Key{Namespace: namespace, Name: name})
	}
	for key, l := range locations.All(s.view) {
		if key.Namespace == namespace && l.isDefault {
			return l
		}
	}
	return s.locationOf(namespace, "default")
}

func (s *scan) homeOf(l *location) bucket.Home {
	if _, known := s.homes[l]; !known {
		s.homes[l] = bucket.Locate(s.view, s.inventory, l.bucket)
	}
	return s.homes[l]
}
