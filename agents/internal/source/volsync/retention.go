package volsync

import (
	"regexp"
	"strconv"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
)

const (
	day     = 24 * time.Hour
	maxRuns = 1000
)

// tiers number the periods of which restic keeps the last snapshot. Lengths are the shortest that each can be.
var tiers = [...]struct {
	name   string
	length time.Duration
	number func(time.Time) int64
}{
	{"hourly", time.Hour, func(t time.Time) int64 { return t.Unix() / 3600 }},
	{"daily", day, func(t time.Time) int64 { return t.Unix() / 86400 }},
	// Weeks start on Monday, and 1970 began on a Thursday.
	{"weekly", 7 * day, func(t time.Time) int64 { return (t.Unix()/86400 + 3) / 7 }},
	{"monthly", 28 * day, func(t time.Time) int64 { return int64(t.Year())*12 + int64(t.Month()) }},
	{"yearly", 365 * day, func(t time.Time) int64 { return int64(t.Year()) }},
}

// retention is restic's. The zero value keeps the newest state alone, as the other movers do.
type retention struct {
	last   int
	counts [len(tiers)]int64
	within time.Duration
}

var (
	withinTerm  = regexp.MustCompile(`(\d+)([ymdh])`)
	withinUnits = map[string]time.Duration{"y": 365 * day, "m": 28 * day, "d": day, "h": time.Hour}
)

func retentionOf(f object.Fields) retention {
	var r retention
	if last, err := strconv.ParseUint(f.String("last"), 10, 20); err == nil {
		r.last = int(last)
	}
	for i, tier := range tiers {
		r.counts[i] = min(max(f.Int(tier.name), 0), int64(100*365*day/tier.length))
	}
	for _, term := range withinTerm.FindAllStringSubmatch(f.String("within"), 4) {
		count, _ := strconv.ParseInt(term[1], 10, 64)
		unit := withinUnits[term[2]]
		r.within += time.Duration(min(count, int64(50*365*day/unit))) * unit
	}
	return r
}

func (r retention) declare(schedule *report.Schedule) {
	reach := r.within
	for i := 1; i < len(tiers); i++ {
		reach = max(reach, time.Duration(r.counts[i])*tiers[i].length)
	}
	if reach == 0 {
		schedule.KeepCount = max(r.last, int(r.counts[0]), 1)
		return
	}
	schedule.KeepSeconds = max(reach, time.Duration(r.counts[0])*time.Hour).Seconds()
}

// apply takes runs oldest first. It counts periods by the calendar, where restic skips empty ones and so keeps more.
func (r retention) apply(runs []run) (kept []run) {
	for i, each := range runs {
		newest := runs[len(runs)-1].cut
		keep := len(runs)-i <= max(r.last, 1) || newest.Sub(each.cut) < r.within
		for t, tier := range tiers {
			keep = keep || tier.number(newest)-tier.number(each.cut) < r.counts[t] && tier.number(runs[i+1].cut) != tier.number(each.cut)
		}
		if keep {
			kept = append(kept, each)
		}
	}
	return kept[max(0, len(kept)-maxRuns):]
}
