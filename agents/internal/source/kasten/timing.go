package kasten

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"highwater.dev/agent/internal/cadence"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
)

const (
	onDemand = "@onDemand"
	day      = 24 * time.Hour
)

// Tiers, from the fastest.
const (
	hourly = iota
	daily
	weekly
	monthly
	yearly
)

var (
	frequencies = []string{"@hourly", "@daily", "@weekly", "@monthly", "@yearly"}
	// periods are the shortest that each tier's can be.
	periods = []time.Duration{time.Hour, day, 7 * day, 28 * day, 365 * day}
)

type timing struct {
	frequency                              string
	minutes, hours, weekdays, days, months []string
	// window holds the minutes of the day at which runs may begin and must have begun.
	window *[2]int64
}

func timingOf(f object.Fields) timing {
	list := func(name, fallback string) []string {
		if values := f.Strings("subFrequency." + name); values != nil {
			return values
		}
		return []string{fallback}
	}
	t := timing{
		frequency: f.String("frequency"), minutes: list("minutes", "0"), hours: list("hours", "0"),
		weekdays: list("weekdays", "0"), days: list("days", "1"), months: list("months", "1"),
	}
	if w := f.Map("backupWindow"); w.Has("start") {
		t.window = &[2]int64{w.Int("start.hour")*60 + w.Int("start.minute"), w.Int("end.hour")*60 + w.Int("end.minute")}
	}
	return t
}

// declare sets when snapshots are cut or, given an export's frequency, when those that it takes are.
func (t timing) declare(schedule *report.Schedule, exportFrequency string) error {
	if t.frequency == onDemand || exportFrequency == onDemand {
		return nil
	}
	tier := slices.Index(frequencies, t.frequency)
	if tier < 0 || exportFrequency != "" && !slices.Contains(frequencies, exportFrequency) {
		return errors.New("its frequency is missing or unknown")
	}
	exportTier := slices.Index(frequencies, exportFrequency)
	if t.window != nil {
		t = t.inWindow(tier)
	}
	if tier == hourly && exportTier <= hourly && t.window == nil {
		t.hours = []string{"*"}
	}
	if len(t.hours) == 0 {
		return errors.New("no run fits its backup window")
	}
	if exportTier >= tier {
		// An export takes one snapshot in each of its periods.
		tier = exportTier
		t.minutes, t.weekdays, t.days, t.months = t.minutes[:1], t.weekdays[:1], t.days[:1], t.months[:1]
		if tier > hourly {
			t.hours = t.hours[:1]
		}
	}
	field := func(applies bool, values []string) string {
		if !applies {
			return "*"
		}
		return strings.Join(values, ",")
	}
	return cadence.Set(schedule, cadence.FiveFields, strings.Join([]string{
		field(true, t.minutes), field(true, t.hours), field(tier >= monthly, t.days), field(tier == yearly, t.months), field(tier == weekly, t.weekdays),
	}, " "), "")
}

// inWindow keeps the hours whose runs all fall in the window. A slower policy runs as the window opens.
func (t timing) inWindow(tier int) timing {
	const minutesPerDay = 24 * 60
	from, until := t.window[0], t.window[1]
	if tier > hourly {
		t.hours, t.minutes = []string{fmt.Sprint(from / 60)}, []string{fmt.Sprint(from % 60)}
		return t
	}
	t.hours = nil
	for hour := range int64(24) {
		outside := slices.ContainsFunc(t.minutes, func(text string) bool {
			minute, _ := strconv.ParseInt(text, 10, 64)
			return (hour*60+minute-from+minutesPerDay)%minutesPerDay >= (until-from+minutesPerDay)%minutesPerDay
		})
		if !outside {
			t.hours = append(t.hours, fmt.Sprint(hour))
		}
	}
	return t
}

// retention is how many restore points each tier keeps, or nil where none is stated.
type retention []int64

func retentionOf(f object.Fields) (counts retention) {
	if len(f) == 0 {
		return nil
	}
	for tier, frequency := range frequencies {
		counts = append(counts, min(max(f.Int(frequency[1:]), 0), int64(100*365*day/periods[tier])))
	}
	return counts
}

// declare counts runs in the policy's own tier, so 24 hourly at five minutes reach back two hours.
func (r retention) declare(schedule *report.Schedule, tier int) {
	if r == nil || tier < 0 {
		return
	}
	for slower := tier + 1; slower < len(r); slower++ {
		schedule.KeepSeconds = max(schedule.KeepSeconds, float64(r[slower])*periods[slower].Seconds())
	}
	if schedule.KeepSeconds == 0 {
		schedule.KeepCount = int(r[tier])
	}
}
