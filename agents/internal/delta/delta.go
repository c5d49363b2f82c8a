// Package delta turns the whole state of a cluster into reports that carry only what changed.
package delta

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const (
	// partBytes is well under the server's limit, and once zipped under that of most proxies.
	partBytes = 2 << 20
	partItems = 10_000
	// A complete report now and then bounds the history that one lost report can spoil.
	completeEvery = time.Hour
)

// Tracker remembers what the server was last told.
type Tracker struct {
	Interval time.Duration
	Version  string
	// Numbered gives each report a sequence number, so that the server notices one that is missing.
	Numbered bool

	sent                 map[report.WorkloadRef][sha256.Size]byte
	failing              map[failure]bool
	sequence             int64
	lastAt, lastComplete time.Time
}

// failure is a source that fails for one workload, or for all.
type failure struct {
	source   string
	workload report.WorkloadRef
}

// Message is one report, with its lists already encoded.
type Message struct {
	report.Report
	Workloads []json.RawMessage `json:"workloads,omitempty"`
	Removed   []json.RawMessage `json:"removed,omitempty"`
	Lag       []json.RawMessage `json:"lag,omitempty"`

	bytes, items int
}

// Next returns the report for a draft, in one part or more. It is complete if asked, or if it has to be.
func (t *Tracker) Next(draft *source.Draft, complete bool) ([]*Message, error) {
	at, failing := draft.ObservedAt.UTC().Truncate(time.Millisecond), failuresOf(draft.Statuses())
	complete = complete || !at.After(t.lastAt) || at.Sub(t.lastComplete) >= completeEvery
	for old := range t.failing {
		// The server removes nothing while a source fails, so it must hear everything again.
		complete = complete || !failing[old]
	}

	parts := packer{{}}
	sent := map[report.WorkloadRef][sha256.Size]byte{}
	for _, ref := range draft.Refs() {
		encoded, err := json.Marshal(fit(draft.Workload(ref)))
		if err != nil {
			return nil, fmt.Errorf("workload %s: %w", ref, err)
		}
		if sent[ref] = sha256.Sum256(encoded); complete || sent[ref] != t.sent[ref] {
			part := parts.withRoomFor(encoded)
			part.Workloads = append(part.Workloads, encoded)
		}
	}
	for _, ref := range slices.SortedFunc(maps.Keys(t.sent), report.WorkloadRef.Compare) {
		if _, exists := sent[ref]; !exists && !complete {
			encoded, _ := json.Marshal(ref) // Three strings always encode.
			part := parts.withRoomFor(encoded)
			part.Removed = append(part.Removed, encoded)
		}
	}
	for _, line := range draft.Lag() {
		encoded, err := json.Marshal(line)
		if err != nil {
			return nil, fmt.Errorf("lag of %s: %w", line.WorkloadRef, err)
		}
		part := parts.withRoomFor(encoded)
		part.Lag = append(part.Lag, encoded)
	}

	for i, part := range parts {
		part.Report = report.Report{
			ID: rand.Text(), ObservedAt: at, IntervalSeconds: t.Interval.Seconds(), Complete: complete,
			AgentVersion: t.Version, Sources: draft.Statuses(),
		}
		if t.Numbered {
			t.sequence++
			part.Sequence = t.sequence
		}
		if len(parts) > 1 {
			part.Part = &report.Part{Index: i + 1, Count: len(parts)}
		}
	}
	t.sent, t.failing, t.lastAt = sent, failing, at
	if complete {
		t.lastComplete = at
	}
	return parts, nil
}

func failuresOf(statuses []report.SourceStatus) map[failure]bool {
	failing := map[failure]bool{}
	for _, status := range statuses {
		if status.OK {
			continue
		}
		if len(status.Workloads) == 0 {
			failing[failure{source: status.Name}] = true
		}
		for _, ref := range status.Workloads {
			failing[failure{status.Name, ref}] = true
		}
	}
	return failing
}

type packer []*Message

func (p *packer) withRoomFor(item []byte) *Message {
	last := (*p)[len(*p)-1]
	if last.items > 0 && (last.bytes+len(item) > partBytes || last.items == partItems) {
		last = &Message{}
		*p = append(*p, last)
	}
	last.bytes, last.items = last.bytes+len(item), last.items+1
	return last
}
