package velero

import (
	"maps"
	"path"
	"slices"
	"strings"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// run is a backup, with what is known of it in one scan.
type run struct {
	*backup
	*memory
	key   object.Key
	label string
	// store is nil if its location is gone.
	store     *location
	transfers map[*claim]*transfer
	holds     map[*claim]bool
	// unproven is set where snapshots were taken, and nothing tells of which claims.
	unproven bool
}

// mayHold is false where a claim of that name may have been another cluster's, or an earlier one.
func (r *run) mayHold(c *claim, sameUID bool) bool {
	return sameUID || r.local() && !c.Predates(r.started)
}

func (r *run) folder() string { return path.Join(r.store.prefix, "backups", r.key.Name) + "/" }

func (s *scan) readRun(r *run) {
	s.readListed(r)
	if fault := r.fault(); fault != "" {
		s.tell(r, "Velero backup %s %s, so it does not count.", r.key, fault)
	}
	if !r.usable() {
		return
	}
	if s.isGone(r) {
		s.tell(r, "Velero backup %s is no longer in its bucket, so it does not count.", r.key)
		return
	}
	if entries := s.volumeInfo(r); entries != nil {
		s.readVolumeInfo(r, entries)
		return
	}
	for _, c := range s.claims {
		if t := r.transfers[c]; t != nil && t.done {
			s.addBackup(r, c, t)
		} else if _, seen := r.snapshots[c.id()]; seen {
			s.addSnapshot(r, c, "", false)
		}
	}
	s.infer(r)
}

// tell names a fault to the workloads that the backup may be of, or else to the cluster.
func (s *scan) tell(r *run, format string, args ...any) {
	told := false
	for _, c := range s.claims {
		if r.transfers[c] != nil || r.local() && r.covers(c) {
			c.warnf("backup-unreadable", format, args...)
			told = true
		}
	}
	if !told {
		s.inventory.Notef(format, args...)
	}
}

// readListed gives the snapshots that csi found their backup's expiry, and remembers those that are ready.
func (s *scan) readListed(r *run) {
	for _, c := range s.claims {
		id, listed := c.listedByBackup[r.label]
		if !listed {
			continue
		}
		// A snapshot that is being moved is only a step on the way.
		if !r.moves {
			r.adopt(c, id)
		}
		if point := c.Point(id); !r.moves && !point.UsableFrom.IsZero() && !c.Predates(point.DataTime) {
			r.snapshots[c.id()] = *point
		}
	}
}

func (s *scan) isGone(r *run) bool {
	if s.inventory.Buckets == nil || r.store == nil {
		return false
	}
	folder, read := s.inventory.Buckets.Folder(r.store.bucket, r.folder(), r.ended)
	return read && folder.Empty
}

// volumeInfo is nil where the bucket was not read, and for a file of Velero 1.13, which states no results.
func (s *scan) volumeInfo(r *run) []source.VeleroVolume {
	if s.inventory.Buckets == nil || r.store == nil {
		return nil
	}
	entries, read := s.inventory.Buckets.VeleroVolumes(r.store.bucket, r.folder()+r.key.Name+"-volumeinfo.json.gz", r.ended)
	taken := slices.ContainsFunc(entries, func(e source.VeleroVolume) bool { return !e.Skipped })
	if !read || taken && !slices.ContainsFunc(entries, func(e source.VeleroVolume) bool { return e.Result != "" }) {
		return nil
	}
	return append([]source.VeleroVolume{}, entries...)
}

func (s *scan) readVolumeInfo(r *run, entries []source.VeleroVolume) {
	for _, e := range entries {
		c := s.byKey[object.Key{Namespace: e.Namespace, Name: e.Claim}]
		if c == nil || r.holds[c] || e.Skipped || e.Result != "succeeded" {
			continue
		}
		t := r.transfers[c]
		// A provisioned volume is named after its claim's UID. Any other name may be in use in two clusters.
		if t == nil && (e.Volume != c.Name || !r.mayHold(c, c.UID != "" && strings.HasSuffix(c.Name, c.UID))) {
			continue
		}
		switch files := e.Method == "PodVolumeBackup"; {
		case t != nil && t.done && (files || e.Moved):
			s.addBackup(r, c, t)
		case files:
			s.addBackup(r, c, &transfer{files: true})
		case e.Method == "CSISnapshot" && e.Moved:
			s.addBackup(r, c, &transfer{repository: "kopia/" + e.Namespace})
		case e.Method == "CSISnapshot" || e.Method == "NativeSnapshot":
			s.addSnapshot(r, c, c.listedByHandle[e.CSI.Handle], false)
		default:
			c.warnf("backup-unreadable", "Velero backup %s used the unknown method %.40q for claim %s, so it does not count.", r.key, e.Method, c.ID)
		}
	}
	// The backup that a claim was restored from lists the original, and not the claim.
	for c, t := range r.transfers {
		if t.done && !r.holds[c] && c.Predates(r.started) {
			s.addBackup(r, c, t)
		}
	}
}

// infer credits claims with snapshots only if Velero counted exactly as many as there were claims to take.
func (s *scan) infer(r *run) {
	if r.snapshotsFinished <= 0 || !r.local() {
		return
	}
	// Claims that have gone since stay in the count, or their snapshots would be credited to others.
	for _, c := range s.claims {
		if r.transfers[c] != nil {
			delete(r.eligible, c.id())
		} else if !c.Predates(r.started) && r.covers(c) {
			if snapshot, _ := r.plan(c); snapshot {
				r.eligible[c.id()] = true
			}
		}
	}
	accounted := maps.Clone(r.eligible)
	for id := range r.snapshots {
		accounted[id] = true
	}
	if r.phase != completed || r.snapshotsTried != r.snapshotsFinished || r.snapshotsFinished != int64(len(accounted)) {
		r.unproven = true
		return
	}
	for _, c := range s.claims {
		if r.eligible[c.id()] && !r.holds[c] {
			s.addSnapshot(r, c, "", true)
		}
	}
}

func (c *claim) noteInference() {
	for _, u := range c.uses {
		u.workload.Findings = append(u.workload.Findings, report.Findingf(report.Info, "backup-inferred",
			"That Velero holds snapshots of claim %s is inferred: it counted as many snapshots as there are claims in scope. "+
				"A read-only credential for its bucket, in the agent's s3 section, gives proof.", c.ID))
	}
}
