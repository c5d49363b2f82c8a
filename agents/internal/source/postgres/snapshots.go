package postgres

import (
	"slices"
	"time"

	"highwater.dev/agent/internal/report"
)

const (
	// Snapshots of a member's volumes that are cut further apart do not make a restore point.
	maxSetSpread = 10 * time.Second
	// The storage system's clock dates a cut, and the agent's dates lag.
	clockTolerance = 5 * time.Second
	lagMemory      = time.Hour
)

// restorePoints merges the snapshots of a member's volumes into sets with one of each.
// A snapshot in no set is listed as partial.
func restorePoints(m member) []report.Copy {
	if len(m.volumes) == 0 {
		return nil
	}
	var points []report.Copy
	used := map[string]bool{}
	for _, first := range m.volumes[0].Snapshots {
		set := []report.Copy{first}
		for _, volume := range m.volumes[1:] {
			if partner, ok := nearest(volume.Snapshots, first.DataTime, used); ok {
				set = append(set, partner)
			}
		}
		if len(set) == len(m.volumes) {
			points = append(points, mergeSet(set))
			for _, part := range set {
				used[part.ID] = true
			}
		}
	}
	for _, volume := range m.volumes {
		for _, snapshot := range volume.Snapshots {
			if !used[snapshot.ID] {
				snapshot.Partial, snapshot.Question = true, nil
				points = append(points, snapshot)
			}
		}
	}
	for i := range points {
		points[i].Needs = needsOfMember(points[i].Needs, m)
	}
	return points
}

func nearest(snapshots []report.Copy, cut time.Time, used map[string]bool) (best report.Copy, found bool) {
	spread := maxSetSpread
	for _, snapshot := range snapshots {
		if apart := snapshot.DataTime.Sub(cut).Abs(); apart <= spread && !used[snapshot.ID] {
			best, found, spread = snapshot, true, apart
		}
	}
	return best, found
}

func mergeSet(set []report.Copy) report.Copy {
	merged, fate := set[0], sharedFate(set)
	merged.Place, merged.Storage, merged.Question = fate.Place, fate.Storage, fate.Question
	for _, part := range set[1:] {
		if !part.DataTime.Equal(set[0].DataTime) {
			merged.Consistency = "none"
		}
		if part.DataTime.Before(merged.DataTime) {
			merged.DataTime = part.DataTime
		}
		// A zero time means not yet usable, never expiring and not locked.
		if part.UsableFrom.IsZero() || !merged.UsableFrom.IsZero() && part.UsableFrom.After(merged.UsableFrom) {
			merged.UsableFrom = part.UsableFrom
		}
		if merged.UsableUntil.IsZero() || !part.UsableUntil.IsZero() && part.UsableUntil.Before(merged.UsableUntil) {
			merged.UsableUntil = part.UsableUntil
		}
		if part.LockedUntil.Before(merged.LockedUntil) {
			merged.LockedUntil = part.LockedUntil
		}
		merged.Needs = slices.Concat(merged.Needs, part.Needs)
		merged.Partial = merged.Partial || part.Partial
		merged.DiesWithNamespace = merged.DiesWithNamespace || part.DiesWithNamespace
	}
	return merged
}

func needsOfMember(needs []string, m member) []string {
	needs = slices.Clone(needs)
	for _, volume := range m.volumes {
		for i := range needs {
			if needs[i] == volume.Primary.ID {
				needs[i] = m.name
			}
		}
	}
	slices.Sort(needs)
	return slices.Compact(needs)
}

// lagSpan is the most that a member was behind during one report.
type lagSpan struct {
	from, until time.Time
	peak        time.Duration
}

// snapshotAges dates one member's snapshots. A snapshot of a standby holds only what the standby held.
type snapshotAges struct {
	// From primarySince to primaryUntil, the member is known to have been the primary.
	primarySince, primaryUntil time.Time
	wasStandby                 bool
	spans                      []lagSpan
	behind                     map[string]time.Duration
}

func (a *snapshotAges) notePrimary(since, from, until time.Time) {
	if !a.wasStandby {
		a.primarySince, a.primaryUntil = since, until
	}
	a.note(lagSpan{from: from, until: until})
}

func (a *snapshotAges) note(span lagSpan) {
	a.spans = slices.DeleteFunc(append(a.spans, span), func(s lagSpan) bool { return span.until.Sub(s.until) > lagMemory })
}

// date moves each data time back by the lag at the cut. Where that lag is unknown, the snapshot is partial.
func (a *snapshotAges) date(points []report.Copy) {
	known := map[string]time.Duration{}
	for i := range points {
		point := &points[i]
		key := point.ID + point.DataTime.String()
		behind, ok := a.behind[key]
		if !ok {
			behind, ok = a.lagAt(point.DataTime)
		}
		if ok {
			known[key] = behind
			point.DataTime = point.DataTime.Add(-behind)
		} else {
			point.Partial, point.Question = true, nil
		}
	}
	a.behind = known
}

func (a *snapshotAges) lagAt(cut time.Time) (peak time.Duration, known bool) {
	if cut.After(a.primarySince) && !cut.After(a.primaryUntil) {
		return 0, true
	}
	for _, span := range a.spans {
		if span.from.Sub(cut) <= clockTolerance && cut.Sub(span.until) <= clockTolerance {
			peak = max(peak, span.peak)
			known = known || !cut.Before(span.from) && !cut.After(span.until)
		}
	}
	return peak, known
}
