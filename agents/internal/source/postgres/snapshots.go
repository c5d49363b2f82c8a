package postgres

import (
	"slices"
	"time"

	"highwater.dev/agent/internal/report"
)

const (
	// The storage system's clock dates a cut, and the agent's dates lag.
	clockTolerance = 5 * time.Second
	lagMemory      = time.Hour
)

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
