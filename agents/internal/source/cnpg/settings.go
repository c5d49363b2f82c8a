package cnpg

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
)

// settings are the PostgreSQL parameters that bound loss. A timeout that is off or unreadable is zero.
type settings struct {
	archiveTimeout, senderTimeout time.Duration
	// awaitsStandbyDisk is false where a commit does not wait for a synchronous standby to flush.
	awaitsStandbyDisk bool
	// unflushed is how long an acknowledged commit can be off the primary's own disk.
	unflushed time.Duration
}

func settingsOf(parameters object.Fields) settings {
	commit := strings.ToLower(cmp.Or(parameters.String("synchronous_commit"), "on"))
	s := settings{
		archiveTimeout:    durationOf(cmp.Or(parameters.String("archive_timeout"), "5min"), time.Second),
		senderTimeout:     durationOf(cmp.Or(parameters.String("wal_sender_timeout"), "60s"), time.Millisecond),
		awaitsStandbyDisk: slices.Contains([]string{"on", "true", "yes", "1", "remote_apply"}, commit),
	}
	if !s.awaitsStandbyDisk && commit != "local" && commit != "remote_write" {
		const longestWriterDelay = 10 * time.Second
		s.unflushed = 3 * cmp.Or(durationOf(cmp.Or(parameters.String("wal_writer_delay"), "200ms"), time.Millisecond), longestWriterDelay)
	}
	return s
}

var (
	// PostgreSQL reads a leading zero as octal, which is only ever less than it is read as here.
	durationSyntax = regexp.MustCompile(`^\s*(\d{1,9}(?:\.\d*)?)\s*(us|ms|s|min|h|d|)\s*$`)
	units          = map[string]time.Duration{
		"us": time.Microsecond, "ms": time.Millisecond, "s": time.Second, "min": time.Minute, "h": time.Hour, "d": 24 * time.Hour,
	}
)

func durationOf(text string, bareUnit time.Duration) time.Duration {
	match := durationSyntax.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	number, _ := strconv.ParseFloat(match[1], 64) // The pattern admits only numbers.
	duration, _ := seconds(number * cmp.Or(units[match[2]], bareUnit).Seconds())
	return duration
}

// seconds refuses what is negative, not a number, or too long to add to others.
func seconds(value float64) (time.Duration, bool) {
	if value >= 0 && value < 1e9 {
		return time.Duration(value * float64(time.Second)).Round(time.Microsecond), true
	}
	return 0, false
}
