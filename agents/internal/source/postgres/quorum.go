package postgres

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"highwater.dev/agent/internal/report"
)

// commitLevel is what a commit waits for, weakest first.
type commitLevel int

const (
	commitOff commitLevel = iota
	commitLocal
	commitRemoteWrite
	commitRemoteFlush
)

// commitLevel is the weakest that any database or role gets by default.
func (s settings) commitLevel() commitLevel {
	if s.CommitDefaultHidden {
		return commitOff
	}
	weakest := commitRemoteFlush
	for _, value := range s.CommitLevels {
		level := commitOff
		switch strings.ToLower(value) {
		case "on", "true", "yes", "1", "remote_apply":
			level = commitRemoteFlush
		case "remote_write":
			level = commitRemoteWrite
		case "local":
			level = commitLocal
		}
		weakest = min(weakest, level)
	}
	return weakest
}

// unflushed is PostgreSQL's documented bound on how long an acknowledged commit can be off the disk.
func (s settings) unflushed() millis {
	if s.commitLevel() == commitOff {
		return 3 * s.WriterDelay
	}
	return 0
}

var standbyCount = regexp.MustCompile(`(?i)^\s*(?:(?:first|any)\s+)?(\d+)\s*\(`)

// standbysAwaited reads the number from synchronous_standby_names. Which standbys match is left to the server.
func standbysAwaited(names string) int {
	if strings.TrimSpace(names) == "" {
		return 0
	}
	if match := standbyCount.FindStringSubmatch(names); match != nil {
		count, _ := strconv.Atoi(match[1]) // The server has parsed it.
		return count
	}
	return 1
}

func (s sender) acknowledges() bool {
	return (s.SyncState == "sync" || s.SyncState == "quorum") && (s.State == "streaming" || s.State == "stopping")
}

// acknowledgers follows which standbys commits wait for. Commits from before that last changed were
// promised to others or to none, so a standby counts only once it has flushed them too.
type acknowledgers struct {
	arrangement string
	since       lsn
}

func (a *acknowledgers) update(r reading) {
	arrangement := fmt.Sprint(r.StandbyNames, "\x00", r.settings.commitLevel())
	for _, s := range r.Senders {
		if s.acknowledges() {
			arrangement += " " + strconv.Itoa(s.PID)
		}
	}
	if arrangement != a.arrangement {
		a.arrangement, a.since = arrangement, r.Flushed
	}
}

// quorum returns nothing where no standby is sure to hold every commit.
// copyOf names the whole, durable copy behind a sender, or returns "".
func (a *acknowledgers) quorum(r reading, primary string, copyOf func(sender) string) []report.Quorum {
	if r.settings.commitLevel() < commitRemoteFlush {
		return nil
	}
	awaited := standbysAwaited(r.StandbyNames)
	var standbys []string
	for _, s := range r.Senders {
		if !s.acknowledges() {
			continue
		}
		if id := copyOf(s); id != "" && s.Flushed >= a.since {
			standbys = append(standbys, id)
		} else {
			// It can give one of the acknowledgements, and that one protects nothing.
			awaited--
		}
	}
	// With fewer standbys than are awaited, writes stop, and those that are left hold everything.
	awaited = min(awaited, len(standbys))
	if awaited < 1 {
		return nil
	}
	slices.Sort(standbys)
	return []report.Quorum{{Acks: awaited + 1, Members: append([]string{primary}, standbys...)}}
}
