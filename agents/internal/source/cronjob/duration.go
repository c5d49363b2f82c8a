package cronjob

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	day     = 24 * time.Hour
	longest = 100 * 365 * day
	term    = `(\d+(?:\.\d+)?) ?(ms|seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w) ?`
)

var (
	terms = regexp.MustCompile(term)
	words = regexp.MustCompile(`^(?:` + term + `)+$`)
	iso   = regexp.MustCompile(`^p(?:\d+w)?(?:\d+d)?(?:t(?:\d+(?:\.\d+)?[hms])+)?$`)
	// A capital M may mean months or minutes.
	capitalM = regexp.MustCompile(`M(?:[^a-zA-Z]|$)`)
	units    = map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': day, 'w': 7 * day}
)

// parseDuration reads what the server takes as a target. It is zero for anything else.
func parseDuration(text string) time.Duration {
	text = strings.Join(strings.Fields(text), " ")
	lower := strings.ToLower(text)
	if !iso.MatchString(lower) && (!words.MatchString(lower) || capitalM.MatchString(text)) {
		return 0
	}
	var total float64
	for _, match := range terms.FindAllStringSubmatch(lower, -1) {
		count, _ := strconv.ParseFloat(match[1], 64)
		unit := units[match[2][0]]
		if match[2] == "ms" {
			unit = time.Millisecond
		}
		total += count * float64(unit)
	}
	return time.Duration(min(total, float64(longest))).Truncate(time.Second)
}
