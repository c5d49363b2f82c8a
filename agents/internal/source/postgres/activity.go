package postgres

import (
	"math"
	"strconv"
	"strings"

	"highwater.dev/agent/internal/report"
)

const (
	// The window is a whole day, so that nights and peaks do not move the averages.
	activityPeriod  millis = 15 * 60_000
	activityPeriods        = 96
	secondsPerDay          = 86_400

	// A figure stands until it is off by this share, and by the least that matters in its unit.
	activityDrift      = 0.25
	leastCommitsDrift  = 0.1
	leastLogBytesDrift = 64 << 20
	leastWritersDrift  = 0.75
)

// tally is what the primary wrote while it was watched.
type tally struct {
	watched           millis
	commits, logBytes uint64
	// writers is summed over busySamples, the samples that caught any.
	writers, busySamples int
}

func (t *tally) add(other tally) {
	t.watched += other.watched
	t.commits += other.commits
	t.logBytes += other.logBytes
	t.writers += other.writers
	t.busySamples += other.busySamples
}

// activity averages the primary's writes. Each change to what it reports is a new fact, so it seldom changes.
type activity struct {
	current tally
	periods []tally
	// reported is nil for the first period. It is replaced and never edited, as reports keep it.
	reported *report.Activity
}

// add counts the time between two readings of one primary, unless it was out of sight or a counter was reset.
func (a *activity) add(before, after reading) {
	from, until := idsUsed(before.Snapshot), idsUsed(after.Snapshot)
	elapsed := after.asked - before.asked
	if elapsed > maxReadingAge || from == 0 || until < from || after.logged < before.logged {
		return
	}
	a.current.add(tally{
		watched: elapsed, commits: until - from, logBytes: after.logged - before.logged,
		writers: after.Writers, busySamples: min(after.Writers, 1),
	})
	if a.current.watched >= activityPeriod {
		a.periods = append(a.periods[max(0, len(a.periods)+1-activityPeriods):], a.current)
		a.current = tally{}
		a.revise()
	}
}

func (a *activity) revise() {
	var sum tally
	for _, period := range a.periods {
		sum.add(period)
	}
	commits := float64(sum.commits) / sum.watched.Seconds()
	logBytes := float64(sum.logBytes) / sum.watched.Seconds() * secondsPerDay
	// Short transactions can all fall between samples.
	writers := max(1, float64(sum.writers)/float64(max(1, sum.busySamples)))
	next := report.Activity{
		CommitsPerSecond: twoDigits(commits), ChangeBytesPerDay: twoDigits(logBytes), WritingClients: math.Round(writers),
	}
	if old := a.reported; old != nil {
		keepIfNear := func(figure *float64, standing, exact, least float64) {
			if math.Abs(exact-standing) <= max(least, standing*activityDrift) {
				*figure = standing
			}
		}
		keepIfNear(&next.CommitsPerSecond, old.CommitsPerSecond, commits, leastCommitsDrift)
		keepIfNear(&next.ChangeBytesPerDay, old.ChangeBytesPerDay, logBytes, leastLogBytesDrift)
		keepIfNear(&next.WritingClients, old.WritingClients, writers, leastWritersDrift)
	}
	if next.CommitsPerSecond == 0 {
		next.WritingClients = 0
	}
	a.reported = &next
}

// idsUsed is a snapshot's xmax, or 0. Only a transaction that writes takes an id, and these 64-bit ids never wrap.
func idsUsed(snapshot string) uint64 {
	_, rest, _ := strings.Cut(snapshot, ":")
	xmax, _, _ := strings.Cut(rest, ":")
	count, _ := strconv.ParseUint(xmax, 10, 64)
	return count
}

func twoDigits(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 1, 64), 64)
	return rounded
}
