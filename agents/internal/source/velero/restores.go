package velero

import (
	"slices"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
)

// readRestores goes by each volume's own record, as a restore that skipped every volume is Completed too.
func (s *scan) readRestores() {
	byLabel, runs, originals := map[object.Key]*restore{}, map[object.Key]*run{}, map[string]*claim{}
	for key, r := range restores.All(s.view) {
		byLabel[object.Key{Namespace: key.Namespace, Name: asLabel(key.Name)}] = r
	}
	for _, r := range s.runs {
		runs[r.key] = r
		for c, t := range r.transfers {
			originals[t.snapshotID] = c
		}
	}
	delete(originals, "")
	for _, kind := range []object.Typed[transfer]{podVolumeRestores, dataDownloads} {
		for key, t := range kind.All(s.view) {
			of := byLabel[object.Key{Namespace: key.Namespace, Name: t.parent}]
			if of == nil || !t.done || differ(t.parentUID, of.uid) || of.started.IsZero() || !t.ended.After(of.started) {
				continue
			}
			target := s.claimOf(t)
			if target != nil && target.Created.After(t.ended) {
				target = nil
			}
			// The backup is an earlier state of a claim that the restore itself made.
			from := runs[object.Key{Namespace: key.Namespace, Name: of.backup}]
			if target != nil && from != nil && target.Created.After(of.started.Add(-clockSlack)) && target.Predates(from.started) {
				from.transfers[target] = t
			}
			rate := report.Restore{Source: sourceName, CopyKind: report.Backup, Bytes: t.bytes, Seconds: t.ended.Sub(of.started).Seconds(), At: t.ended}
			for _, c := range []*claim{target, originals[t.snapshotID]} {
				if c != nil && t.bytes > 0 {
					c.noteRestore(rate)
				}
			}
		}
	}
}

func (c *claim) noteRestore(rate report.Restore) {
	for _, u := range c.uses {
		i := slices.IndexFunc(u.volume.Restores, func(r report.Restore) bool { return r.Source == sourceName })
		if i < 0 {
			u.volume.Restores = append(u.volume.Restores, rate)
		} else if rate.At.After(u.volume.Restores[i].At) {
			u.volume.Restores[i] = rate
		}
	}
}
