package postgres

import (
	"cmp"
	"regexp"
	"slices"

	shared "highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

var inRepository = regexp.MustCompile(`^repo\d+/`)

// takeOver keeps what only an operator's reader knows: its backups, schedules, failover settings and archives.
// Live copies, quorums and other snapshots of the members' volumes are the probe's.
func (d *database) takeOver(dataset *report.Dataset, operator report.Dataset) {
	ours := map[string]bool{}
	for _, m := range d.state.members {
		for _, volume := range m.volumes {
			for _, point := range volume.Points {
				ours[point.ID] = true
			}
		}
	}
	var measured *report.Copy
	if i := slices.IndexFunc(dataset.Copies, func(c report.Copy) bool { return c.ID == archiveID }); i >= 0 {
		// An operator with no archive still has a command that reports success.
		measured = new(dataset.Copies[i])
		dataset.Copies = slices.Delete(dataset.Copies, i, i+1)
	}
	for _, c := range operator.Copies {
		switch {
		case ours[c.ID] && c.Consistency == "application" && !c.Partial:
			// The operator cut these snapshots in backup mode, which the volumes do not show.
			dataset.Copies = append(slices.DeleteFunc(dataset.Copies, func(own report.Copy) bool { return own.ID == c.ID }), c)
		case c.Kind == report.Primary || c.Kind == report.Replica || ours[c.ID]:
		case d.state.repositories != nil && (c.Kind == report.Log || d.state.repositories.reading != nil && inRepository.MatchString(c.ID)):
		case c.Kind != report.Log:
			dataset.Copies = append(dataset.Copies, c)
		case measured != nil:
			c.Source, c.DataTime, c.AgentClock, c.NeedsBase = sourceName, measured.DataTime, nil, true
			c.MaxLagSeconds, c.Partial = measured.MaxLagSeconds, c.Partial || measured.Partial
			c.UnbrokenSince = cmp.Or(c.UnbrokenSince, measured.UnbrokenSince)
			if d.config.Archive.Place != nil {
				c.Place, c.Storage, c.Question = measured.Place, nil, nil
			}
			dataset.Copies = append(dataset.Copies, c)
		}
	}
	dataset.CreatedAt, dataset.SizeBytes = operator.CreatedAt, cmp.Or(dataset.SizeBytes, operator.SizeBytes)
	dataset.Schedules = shared.JoinSchedules(operator.Schedules, dataset.Schedules)
	if operator.Recovery != nil {
		recovery := *operator.Recovery
		recovery.OutsideCluster = dataset.Recovery.OutsideCluster
		recovery.Reschedule = cmp.Or(recovery.Reschedule, dataset.Recovery.Reschedule)
		recovery.Restores = shared.JoinRestores(recovery.Restores, dataset.Recovery.Restores)
		dataset.Recovery = &recovery
	}
}

// addLines gives the archiver's line to each of an operator's archives, as a segment is archived once all have it.
func addLines(draft *source.Draft, dataset report.Dataset, lines []report.LagLine) {
	for _, line := range lines {
		if line.Copy != archiveID {
			draft.AddLag(line)
			continue
		}
		for _, c := range dataset.Copies {
			if c.Kind == report.Log {
				line.Copy = c.ID
				draft.AddLag(line)
			}
		}
	}
}
