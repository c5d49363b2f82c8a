package cnpg

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"
)

const (
	maxBacklogs = 100
	// A standby's past data times are kept this long, to date its snapshots.
	pastMemory = time.Hour
	// The storage system's clock dates a cut, and the agent's dates lag.
	clockTolerance = 5 * time.Second
)

// progress is what the samples of one primary prove about its copies.
type progress struct {
	// held gives a moment up to which each copy has every commit. It never moves back.
	held map[string]time.Time
	// past gives what each standby held at earlier samples, oldest first.
	past     map[string][]holding
	backlogs []backlog
	last     sample
	// drained is the last time that no segment was waiting, and highestArchived the furthest one seen archived.
	drained         time.Time
	highestArchived float64
	// awaitedSince is when commits were first seen to wait for as many standbys as they do now.
	awaitedSince time.Time
}

type holding struct{ at, held time.Time }

// backlog is the segments that were waiting at one sample. They are archived in order.
type backlog struct {
	sample
	// clearedAt is a count of archived files at which all of them are done, or NaN until that is known.
	clearedAt float64
}

func newProgress() *progress {
	return &progress{held: map[string]time.Time{}, past: map[string][]holding{}}
}

func (p *progress) advance(id string, to time.Time) { p.held[id] = later(p.held[id], to) }

func (p *progress) add(s sample, d *database) {
	if s.awaited != p.last.awaited || p.awaitedSince.IsZero() {
		p.awaitedSince = s.answered
	}
	p.addStandbys(s, d)
	p.addArchive(s, d)
	if s.waiting == 0 {
		p.drained = s.asked
	}
	// The last file may be a backup's history, which is named after an earlier segment.
	if s.lastArchived > p.highestArchived {
		p.highestArchived = s.lastArchived
	}
	p.last = s
}

// inForce is the longer of a timeout as declared and as the server shows it, or zero if either is off.
func inForce(declared time.Duration, shown float64) time.Duration {
	if math.IsNaN(shown) {
		return declared
	}
	if timeout, _ := seconds(shown); timeout > 0 && declared > 0 {
		return max(declared, timeout)
	}
	return 0
}

func (p *progress) addStandbys(s sample, d *database) {
	timeout := inForce(d.settings.senderTimeout, s.senderTimeout)
	proven := map[string]time.Time{}
	for _, row := range s.senders {
		id := cmp.Or(d.followers[row.address], d.remoteID(row.name))
		if slices.Contains(d.standbys, row.name) {
			id = row.name
		}
		// Where two connections may be the same copy's, the one further behind counts.
		if other, twice := proven[id]; id != "" && (!twice || row.held(s, timeout).Before(other)) {
			proven[id] = row.held(s, timeout)
		}
	}
	for id, held := range proven {
		if !held.IsZero() {
			p.advance(id, held.Add(-d.settings.unflushed))
		}
	}
	for id, held := range p.held {
		if strings.HasPrefix(id, remotePrefix) && s.answered.Sub(held) > remoteRetention {
			delete(p.held, id)
			delete(p.past, id)
			continue
		}
		recent := slices.DeleteFunc(p.past[id], func(h holding) bool { return s.answered.Sub(h.at) > pastMemory })
		p.past[id] = append(recent, holding{s.answered, held})
	}
}

// held is zero where the row proves nothing.
func (row sender) held(s sample, senderTimeout time.Duration) time.Time {
	if row.unflushedBytes == 0 {
		return s.queried
	}
	// flush_lag dates from the standby's last reply. That is at most one timeout old, or the row would be gone.
	// A second timeout covers a sender that was blocked, and so timed the log late.
	lag, ok := seconds(row.flushLag)
	behind := lag + 2*senderTimeout
	// It is 0 for NULL, and counts from the connection while a standby is catching up on what came before.
	if ok && lag > 0 && senderTimeout > 0 && row.unflushedBytes > 0 && row.connectedFor > behind.Seconds() {
		return s.queried.Add(-behind)
	}
	return time.Time{}
}

// addArchive rests on the open segment being closed within archive_timeout of a commit.
func (p *progress) addArchive(s sample, d *database) {
	timeout := inForce(d.settings.archiveTimeout, s.archiveTimeout)
	if d.archive == nil || timeout == 0 || d.archiving.condition == "False" || s.archived < p.last.archived {
		p.backlogs = nil
		return
	}
	cleared := func(at time.Time) { p.advance(archiveID, at.Add(-timeout-d.settings.unflushed)) }
	if s.waiting == 0 {
		cleared(s.asked)
		p.backlogs = nil
		return
	}
	// A busy server may never be seen with nothing waiting.
	for i := range p.backlogs {
		// The count is cached, so only one that was read after the backlog is sure not to be too low.
		if b := &p.backlogs[i]; math.IsNaN(b.clearedAt) && s.queried.After(b.answered) {
			b.clearedAt = s.archived + b.waiting
		}
	}
	for len(p.backlogs) > 0 && s.archived >= p.backlogs[0].clearedAt {
		cleared(p.backlogs[0].asked)
		p.backlogs = p.backlogs[1:]
	}
	if s.waiting > 0 && len(p.backlogs) < maxBacklogs {
		p.backlogs = append(p.backlogs, backlog{s, math.NaN()})
	}
}

// heldAt is what a standby is known to have held by a cut, or zero.
func (p *progress) heldAt(id string, cut time.Time) time.Time {
	for _, h := range slices.Backward(p.past[id]) {
		if h.at.Before(cut.Add(-clockTolerance)) {
			return h.held
		}
	}
	return time.Time{}
}

// caughtUp counts the standbys that hold the commits from before the present number was awaited.
func (p *progress) caughtUp(standbys []string) (count int) {
	for _, name := range standbys {
		if !p.held[name].Before(p.awaitedSince) {
			count++
		}
	}
	return count
}
