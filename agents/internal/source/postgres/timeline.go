package postgres

import (
	"slices"
	"sort"
)

const (
	maxMarks = 8192
	// Thinning makes an old mark's lag read at most 1/500 too high.
	thinningRatio = 500
)

// mark says that a copy that has flushed position holds every write acknowledged before until.
// The newest mark's until moves on for as long as nothing is committed.
type mark struct {
	position lsn
	until    millis
}

// timeline turns log positions into data times, from samples of one primary.
type timeline struct {
	marks    []*mark
	snapshot string
	// flushedBy is when every commit in snapshot is sure to be on the primary's disk.
	flushedBy millis
	// whole is set if the newest mark covers every commit in snapshot.
	whole bool
}

// add takes a sample. unflushed is how long a commit may be acknowledged and not yet on disk.
func (t *timeline) add(r reading, unflushed millis) {
	if r.Snapshot != t.snapshot {
		t.snapshot, t.flushedBy, t.whole = r.Snapshot, r.answered+unflushed, false
	}
	if t.whole {
		// No writing transaction has ended, so whatever the log gained since is not data.
		t.marks[len(t.marks)-1].until = r.asked
		return
	}
	t.whole = unflushed == 0 || r.asked >= t.flushedBy
	next := &mark{position: r.Flushed, until: r.asked}
	if !t.whole {
		next.until -= unflushed
	}
	t.marks = append(t.marks, next)
	if len(t.marks) > maxMarks {
		t.thin(r.asked)
	}
}

// find returns the newest mark that a position covers, or nil if it is older than all of them.
func (t *timeline) find(position lsn) *mark {
	covered := sort.Search(len(t.marks), func(i int) bool { return t.marks[i].position > position })
	if covered == 0 {
		return nil
	}
	return t.marks[covered-1]
}

// thin is safe because a copy that would have matched a dropped mark matches an older one.
func (t *timeline) thin(now millis) {
	kept, newest := t.marks[0], t.marks[len(t.marks)-1]
	t.marks = slices.DeleteFunc(t.marks, func(m *mark) bool {
		if m != kept && m != newest && (m.until-kept.until)*thinningRatio < now-m.until {
			return true
		}
		kept = m
		return false
	})
}
