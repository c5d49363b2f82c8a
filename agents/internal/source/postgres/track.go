package postgres

import "math"

const (
	// An idle primary keeps a disconnected copy at zero lag no longer than a frozen link would:
	// the default wal_sender_timeout. After that nothing shows that the copy still exists.
	absenceGrace millis = 60_000
	// The server takes no older point.
	maxLineAge millis = 86_000_000
	forever    millis = math.MaxInt64
)

// step says that from some moment on, a copy held a mark.
type step struct {
	from millis
	mark *mark
	// limit stops the data time of a copy that has vanished from moving on with its mark.
	limit millis
}

func (s step) dataTime() millis { return min(s.mark.until, s.limit) }

// track is the progress of one replica, subscriber or archive.
type track struct {
	// steps start with the one in force where the last line ended.
	steps    []step
	drawnTo  millis
	position lsn
	seenAt   millis
	present  bool
	// lost is set when the copy no longer holds what earlier lines claimed, and how much less is unknown.
	lost bool
}

// see records that the copy had flushed position by now.
func (t *track) see(line *timeline, position lsn, now millis) {
	wentBack := position < t.position
	t.position, t.seenAt, t.present = position, now, true
	found := line.find(position)
	if found == nil {
		if wentBack && len(t.steps) > 0 {
			t.lose()
		}
		return
	}
	t.lost = false
	if len(t.steps) == 0 {
		t.drawnTo = now
	} else if last := t.steps[len(t.steps)-1]; !wentBack && last.mark.until >= found.until {
		// Keeps a mark that thinning has dropped.
		found = last.mark
	}
	t.push(step{from: now, mark: found, limit: forever})
}

// miss records that nothing vouches for the copy now.
func (t *track) miss(line *timeline, now millis) {
	t.present = false
	if len(t.steps) == 0 {
		return
	}
	held := t.steps[len(t.steps)-1].mark
	if now-t.seenAt > absenceGrace {
		t.push(step{from: now, mark: held, limit: t.seenAt})
	} else if found := line.find(t.position); found != nil && found.until > held.until {
		// A later sample showed that its last position was enough.
		t.push(step{from: now, mark: found, limit: forever})
	}
}

func (t *track) lose() { t.steps, t.lost = nil, true }

func (t *track) push(next step) {
	if n := len(t.steps); n == 0 || t.steps[n-1].mark != next.mark || t.steps[n-1].limit != next.limit {
		t.steps = append(t.steps, next)
	}
}

// draw returns the lag from the end of the last line up to end, or nothing where none is known.
func (t *track) draw(end millis) []point {
	start := max(t.drawnTo, end-maxLineAge)
	if len(t.steps) == 0 || end <= start {
		return nil
	}
	var pieces []piece
	inForce := 0
	for i, s := range t.steps {
		if s.from > end {
			break
		}
		inForce = i
		until := end
		if i+1 < len(t.steps) {
			until = min(end, t.steps[i+1].from)
		}
		pieces = appendPieces(pieces, max(start, s.from), until, s.dataTime())
	}
	t.steps, t.drawnTo = t.steps[inForce:], end
	return compress(pieces)
}
