// Package cadence rewrites each tool's cron dialect in the one plain form that the server reads.
package cadence

import (
	"errors"
	"fmt"
	"strings"
	"time"
	// A static binary in an empty image has no zone files.
	_ "time/tzdata"

	"github.com/robfig/cron/v3"

	"highwater.dev/agent/internal/report"
)

// Dialects of cron. Both take descriptors such as @daily and @every 6h, and a CRON_TZ= prefix.
var (
	FiveFields = cron.NewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor)
	// SecondsFirst reads five fields as starting with seconds too.
	SecondsFirst = cron.NewParser(cron.Second | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.DowOptional | cron.Descriptor)
)

const (
	maxCronBytes = 200
	// The library sets this bit in a field that was written as a star.
	starBit = 1 << 63
)

// Set fills in when a schedule runs. An empty timeZone is UTC. After an error the schedule promises nothing.
func Set(schedule *report.Schedule, dialect cron.Parser, expression, timeZone string) error {
	expression = strings.TrimSpace(expression)
	if !strings.HasPrefix(expression, "TZ=") && !strings.HasPrefix(expression, "CRON_TZ=") {
		expression = "CRON_TZ=" + timeZone + " " + expression
	} else if !strings.Contains(expression, " ") {
		// The library would panic.
		return errors.New("it has only a time zone")
	}
	parsed, err := dialect.Parse(expression)
	if err != nil {
		return err
	}
	switch parsed := parsed.(type) {
	case cron.ConstantDelaySchedule:
		schedule.IntervalSeconds = min(parsed.Delay.Seconds(), 1e9)
	case *cron.SpecSchedule:
		text := strings.Join([]string{
			field(parsed.Second, 0, 59), field(parsed.Minute, 0, 59), field(parsed.Hour, 0, 23),
			field(parsed.Dom, 1, 31), field(parsed.Month, 1, 12), field(parsed.Dow, 0, 6),
		}, " ")
		text = strings.TrimPrefix(text, "0 ")
		switch {
		case parsed.Next(time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)).IsZero():
			return errors.New("it names a date that never comes")
		case len(text) > maxCronBytes || parsed.Location == time.Local:
			return errors.New("it is too long, or its time zone has no name")
		}
		schedule.Cron = text
		if parsed.Location != time.UTC {
			schedule.TimeZone = parsed.Location.String()
		}
	}
	return nil
}

// field lists the values that are set, with runs as ranges.
func field(bits uint64, low, high int) string {
	if bits&starBit != 0 {
		return "*"
	}
	var parts []string
	for from := low; from <= high; from++ {
		if bits&(1<<from) == 0 {
			continue
		}
		until := from
		for until < high && bits&(1<<(until+1)) != 0 {
			until++
		}
		if until == from {
			parts = append(parts, fmt.Sprint(from))
		} else {
			parts = append(parts, fmt.Sprintf("%d-%d", from, until))
		}
		from = until
	}
	return strings.Join(parts, ",")
}
