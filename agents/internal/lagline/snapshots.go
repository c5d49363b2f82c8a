package lagline

import (
	"math"
	"slices"
	"time"

	"highwater.dev/agent/internal/report"
)

const (
	// ClockTolerance allows for two clocks: the storage system's dates a cut, and the agent's dates lag.
	ClockTolerance = 5 * time.Second
	lagMemory      = time.Hour
)

// lagSpan is the most that a member was behind during one report.
type lagSpan struct {
	from, until time.Time
	peak        time.Duration
}

// SnapshotAges dates one member's snapshots. A snapshot of a standby holds only what the standby held.
type SnapshotAges struct {
	// From primarySince to primaryUntil, the member is known to have been the primary.
	primarySince, primaryUntil time.Time
	wasStandby                 bool
	spans                      []lagSpan
	behind                     map[string]time.Duration
}

// NoteStandby takes the line that was drawn for the member as a standby, in the report made at observedAt.
func (a *SnapshotAges) NoteStandby(line [][2]float64, observedAt time.Time) {
	a.wasStandby = true
	if len(line) == 0 {
		return
	}
	duration := func(seconds float64) time.Duration { return time.Duration(math.Round(seconds*1000)) * time.Millisecond }
	span := lagSpan{from: observedAt.Add(duration(line[0][0])), until: observedAt.Add(duration(line[len(line)-1][0]))}
	for _, point := range line {
		span.peak = max(span.peak, duration(point[1]))
	}
	a.note(span)
}

// NotePrimary says that the probe saw it as the primary from..until, and that it claims to have been one since.
func (a *SnapshotAges) NotePrimary(since, from, until time.Time) {
	if !a.wasStandby {
		a.primarySince, a.primaryUntil = since, until
	}
	a.note(lagSpan{from: from, until: until})
}

func (a *SnapshotAges) note(span lagSpan) {
	a.spans = slices.DeleteFunc(append(a.spans, span), func(s lagSpan) bool { return span.until.Sub(s.until) > lagMemory })
}

// Date moves each data time back by the lag at the cut. Where that lag is unknown, the snapshot is partial.
func (a *SnapshotAges) Date(points []report.Copy) {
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

func (a *SnapshotAges) lagAt(cut time.Time) (peak time.Duration, known bool) {
	if cut.After(a.primarySince) && !cut.After(a.primaryUntil) {
		return 0, true
	}
	for _, span := range a.spans {
		if span.from.Sub(cut) <= ClockTolerance && cut.Sub(span.until) <= ClockTolerance {
			peak = max(peak, span.peak)
			known = known || !cut.Before(span.from) && !cut.After(span.until)
		}
	}
	return peak, known
}
