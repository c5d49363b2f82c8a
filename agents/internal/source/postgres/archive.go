package postgres

import (
	"fmt"
	"time"
)

// archiveState is what is known of the WAL archive beside its lag.
type archiveState struct {
	// unbrokenSince is zero while nothing is archived.
	unbrokenSince time.Time
	serverStart   time.Time
	position      lsn
}

func (a *archiveState) active() bool { return !a.unbrokenSince.IsZero() }

func (a *archiveState) update(r reading) {
	s := r.settings
	if !s.ArchiveMode || s.ArchiveDiscards {
		*a = archiveState{}
		return
	}
	if !a.active() || !a.serverStart.Equal(s.StartedAt) {
		// Before its settings were last loaded, the server may have been throwing the log away.
		*a = archiveState{unbrokenSince: s.LoadedAt.UTC(), serverStart: s.StartedAt}
	}
	if end, ok := segmentEnd(r.LastArchived, r.Timeline, s.SegmentBytes); ok {
		a.position = max(a.position, end)
	}
}

// segmentEnd refuses history, backup and partial files, and segments of another timeline.
func segmentEnd(name string, timeline uint32, segmentBytes lsn) (lsn, bool) {
	var fileTimeline uint32
	var high, segment lsn
	if _, err := fmt.Sscanf(name, "%8X%8X%8X", &fileTimeline, &high, &segment); err != nil {
		return 0, false
	}
	return high<<32 + (segment+1)*segmentBytes, len(name) == 24 && fileTimeline == timeline
}
