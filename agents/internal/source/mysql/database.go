package mysql

import (
	"slices"
	"time"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// database is one entry of the config file, and what is known of it.
type database struct {
	replication
	config  databaseConfig
	missing bool
	// vouched was the primary at vouchedAt, the last report for which the probe worked.
	vouched   *server
	vouchedAt time.Time
}

func (d *database) observe(inventory *source.Inventory) {
	workload := &source.Workload{}
	if ref := d.config.ref(); d.config.Workload != nil {
		i := slices.IndexFunc(inventory.Workloads, func(w *source.Workload) bool { return w.WorkloadRef == ref })
		if d.missing = i < 0; d.missing {
			d.replication = replication{}
			return
		}
		workload = inventory.Workloads[i]
	}
	d.servers = listServers(d.config, workload, d.servers)
}

// contribute returns why the database cannot be vouched for, or "". Its last facts are reported even then.
func (d *database) contribute(draft *source.Draft, now, lapse lagline.Millis) (failure string) {
	if d.missing {
		return "the cluster has no such workload"
	}
	ref := d.config.ref()
	if d.config.Workload == nil {
		draft.AddWorkload(report.Workload{WorkloadRef: ref, Annotations: d.config.Annotations})
	}
	if failure = d.failure(now); failure != "" {
		draft.AddFinding(ref, report.Findingf(report.Warning, "mysql-probe-failed", "MySQL cannot be probed: %s.", failure))
	} else {
		for _, finding := range d.findings(d.config, now) {
			draft.AddFinding(ref, finding)
		}
	}
	_, standby := d.upstream(now)
	if standby {
		// Its lag is now for the primary's agent to measure.
		d.replication = replication{servers: d.servers}
		for _, s := range d.servers {
			s.track, s.attached = lagline.Track{}, false
		}
	}
	if d.primary == nil && !standby && len(d.leaders(now)) == 0 {
		if d.config.Workload == nil {
			draft.ReplaceVolumes(ref, nil, report.Dataset{ID: datasetID, Copies: []report.Copy{}})
		}
		return failure
	}
	d.drawLag(draft, now, failure == "")
	d.addDataset(draft, d.dataset(d.config, now, lapse))
	return failure
}

func (d *database) drawLag(draft *source.Draft, now lagline.Millis, vouched bool) {
	for _, s := range only(d.servers, func(s *server) bool { return s != d.primary }) {
		points := lagline.Relative(s.track.Draw(min(now, d.sampledAt)), now)
		s.ages.NoteStandby(points, draft.ObservedAt)
		if len(points) > 0 {
			draft.AddLag(report.LagLine{WorkloadRef: d.config.ref(), Dataset: datasetID, Copy: s.Name, Points: points})
		}
	}
	if !vouched || d.primary == nil {
		return
	}
	// A server does not record when it was promoted.
	since, from := draft.ObservedAt, draft.ObservedAt
	if len(d.servers) == 1 && d.last.gtids == "" || d.last.galera == nil && d.last.neverFollowed() {
		since = time.Time{}
	}
	if d.vouched == d.primary {
		from = d.vouchedAt
	}
	d.primary.ages.NotePrimary(since, from, draft.ObservedAt)
	d.vouched, d.vouchedAt = d.primary, draft.ObservedAt
}

// addDataset puts it in the place of the members' volumes, with their snapshots and backups.
func (d *database) addDataset(draft *source.Draft, dataset report.Dataset) {
	var volumeIDs []string
	var uncounted bool
	listed := map[string]bool{}
	for _, s := range d.servers {
		var size int64
		for _, volume := range s.Volumes {
			volumeIDs, size = append(volumeIDs, volume.ID), size+volume.SizeBytes
			dataset.Recovery.Restores = member.JoinRestores(dataset.Recovery.Restores, volume.Restores)
		}
		dataset.SizeBytes, dataset.Schedules = max(dataset.SizeBytes, size), member.JoinSchedules(dataset.Schedules, s.Schedules())
		points := s.RestorePoints()
		s.ages.Date(points)
		for _, point := range points {
			if s != d.primary && d.filtered(s) {
				point.Partial, point.Question = true, nil
			}
			// Members can share a volume.
			if !listed[point.ID] {
				listed[point.ID], uncounted = true, uncounted || point.Partial
				dataset.Copies = append(dataset.Copies, point)
			}
		}
	}
	if uncounted {
		draft.AddFinding(d.config.ref(), report.Findingf(report.Warning, "mysql-snapshot-not-counted",
			"Some snapshots do not count: they cover only one of a member's volumes, or were cut from a member that has filters or whose lag was unknown."))
	}
	draft.ReplaceVolumes(d.config.ref(), volumeIDs, dataset)
}
