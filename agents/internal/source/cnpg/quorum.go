package cnpg

import (
	"slices"

	"highwater.dev/agent/internal/report"
)

// describeQuorum declares only a quorum that can't fall back. Whether any other is in force takes the metrics.
func (d *database) describeQuorum(inForce *failoverQuorum) {
	s := d.synchronous
	if s.number < 1 || d.replica {
		return
	}
	if !d.settings.awaitsStandbyDisk {
		d.workload.Warnf("cnpg-commit-level", "Cluster %s has synchronous standbys, but its synchronous_commit does not wait for their disks. Set it to on.", d.key)
		return
	}
	d.awaited, d.strangers = s.number, s.outside
	names := d.instances
	if s.failoverQuorum {
		if inForce == nil || inForce.number < 1 {
			d.awaited = 0
			d.workload.Warnf("cnpg-quorum-unconfirmed", "FailoverQuorum %s does not show the synchronous settings in force, so they do not count.", d.key)
			return
		}
		d.awaited, d.strangers, names = min(s.number, inForce.number), 0, inForce.standbys
	}
	ready := 0
	for _, name := range names {
		switch {
		case name == d.primary:
		case !slices.Contains(d.standbys, name):
			d.strangers++
		case d.pod(name).Ready:
			ready++
		}
	}
	if s.required && ready >= d.awaited-d.strangers {
		d.dataset.Quorums = d.quorum(d.awaited)
	}
}

// quorum names every standby, as any that is down may have acknowledged a commit just before.
func (d *database) quorum(awaited int) []report.Quorum {
	if awaited -= d.strangers; awaited < 1 {
		return nil
	}
	q := report.Quorum{Acks: awaited + 1, Members: append([]string{d.primary}, d.standbys...), MayFallBack: !d.synchronous.required}
	if d.synchronous.required {
		q.Floor = q.Acks
	}
	return []report.Quorum{q}
}
