package kasten

import (
	"slices"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// restore is a RestoreAction that made a claim. One that made none brought no data back.
type restore struct {
	*action
	from  *point
	bytes int64
}

// readRestores files each under the claim that was backed up, so that a drill in another namespace counts.
func (s *scan) readRestores() {
	s.restored = map[object.Key][]restore{}
	into := map[string][]*action{}
	for _, a := range restoreActions.All(s.view) {
		if a.state == complete && !a.exceptions && !a.started.IsZero() && a.ended.After(a.started) && s.byName[a.subject] != nil {
			into[a.target] = append(into[a.target], a)
		}
	}
	for _, volume := range s.inventory.Volumes() {
		for _, a := range into[volume.Claim.Namespace] {
			if volume.Created.Before(a.started) || volume.Created.After(a.ended) || !a.filters.admit(volume) {
				continue
			}
			r := restore{a, s.byName[a.subject], volume.SizeBytes}
			if r.from.logicalBytes > 0 {
				r.bytes = min(r.bytes, r.from.logicalBytes)
			}
			if !r.from.admits(volume) || r.from.exported && !r.from.holdsData("") {
				continue
			}
			original := object.Key{Namespace: r.from.namespace, Name: volume.Claim.Name}
			s.restored[original] = append(s.restored[original], r)
		}
	}
}

func (s *scan) wasRestoredFrom(volume *source.Volume, p *point) bool {
	return slices.ContainsFunc(s.restored[volume.Claim], func(r restore) bool { return r.from == p && r.target == volume.Claim.Namespace })
}

func (s *scan) addRestores(volume *source.Volume) {
	for _, exported := range []bool{false, true} {
		latest := report.Restore{Source: sourceName, CopyKind: report.Backup}
		for _, r := range s.restored[volume.Claim] {
			if r.from.exported == exported && r.bytes > 0 && r.ended.After(latest.At) {
				latest.Bytes, latest.Seconds, latest.At = r.bytes, r.ended.Sub(r.started).Seconds(), r.ended
			}
		}
		if latest.Bytes == 0 {
			continue
		}
		if !exported {
			latest.CopyKind = report.Snapshot
			if _, usesCSI := s.matchSnapshots(volume, nil); usesCSI {
				latest.Source = "csi"
			}
		}
		volume.Restores = append(volume.Restores, latest)
	}
}
