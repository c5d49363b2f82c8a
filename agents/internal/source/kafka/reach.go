package kafka

import (
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
)

// reach follows how far back one topic is whole. Its answer moves only when records go.
type reach struct {
	id kadm.TopicID
	// existed is the earliest moment at which the topic is known to have been there.
	existed time.Time
	askedAt time.Time
	marks   []mark
}

type mark struct {
	start, end int64
	// wholeSince is zero for a partition that has lost nothing.
	wholeSince time.Time
}

// follow takes a reading that was asked for and answered at the given times.
func (r *reach) follow(t topic, asked, answered time.Time) time.Time {
	if r.existed.IsZero() || r.isOther(t) {
		*r = reach{id: t.id, existed: answered}
		// Offset 0 proves little: the topic may have been made, or made again, after the snapshot.
		for _, p := range t.partitions {
			r.existed = earliest(r.existed, p.oldest)
		}
	}
	since, marks := r.existed, make([]mark, len(t.partitions))
	for i, p := range t.partitions {
		var before mark
		known := i < len(r.marks)
		if known {
			before = r.marks[i]
		}
		marks[i] = mark{p.start, p.end, before.wholeSince}
		switch {
		case p.start == before.start:
		case known && p.start >= before.end && p.oldest.Before(r.askedAt):
			// What is left was written since the last reading, whatever time its producer gave it.
			marks[i].wholeSince = answered
		default:
			marks[i].wholeSince = latest(before.wholeSince, earliest(answered, p.oldest))
		}
		since = latest(since, marks[i].wholeSince)
	}
	r.marks, r.askedAt = marks, asked
	// Far back, whole hours keep each expired segment from changing the report.
	if answered.Sub(since) > 24*time.Hour {
		return roundedUp(since, time.Hour)
	}
	return roundedUp(since, time.Millisecond)
}

// isOther tells a topic that was made again, even on brokers that give topics no id.
func (r *reach) isOther(t topic) bool {
	for i, before := range r.marks {
		if i >= len(t.partitions) || t.partitions[i].start < before.start {
			return true
		}
	}
	return t.id != r.id
}

func earliest(known, perhaps time.Time) time.Time {
	if !perhaps.IsZero() && perhaps.Before(known) {
		return perhaps
	}
	return known
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func roundedUp(t time.Time, step time.Duration) time.Time {
	return t.Add(step - 1).Truncate(step).UTC()
}
