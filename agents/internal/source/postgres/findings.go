package postgres

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"highwater.dev/agent/internal/report"
)

const maxMessageBytes = 1000

func warning(code, format string, args ...any) report.Finding {
	return report.Finding{Code: code, Severity: report.Warning, Message: clip(fmt.Sprintf(format, args...), maxMessageBytes)}
}

func (r *replication) findings(now millis) []report.Finding {
	if r.followed != nil {
		return r.standbyFindings(now)
	}
	return slices.Concat(commitFindings(r.last), archiveFindings(r.last.settings), r.copyFindings(now))
}

func commitFindings(primary reading) []report.Finding {
	s, awaited := primary.settings, standbysAwaited(primary.StandbyNames)
	const where = "for the server, a database or a role"
	switch level := s.commitLevel(); {
	case s.CommitDefaultHidden:
		return []report.Finding{warning("postgres-commit-level-hidden",
			"synchronous_commit is overridden for the probe's own role, database or connection, which hides the server's value. "+
				"It is taken to be off. Probe a database that has no such setting.")}
	case level == commitOff:
		return []report.Finding{warning("postgres-commit-off",
			"synchronous_commit is off %s. Commits wait for no disk, so even a crash can lose the last %g s.", where, s.unflushed().Seconds())}
	case awaited == 0:
		return nil
	case level == commitLocal:
		return []report.Finding{warning("postgres-commit-local",
			"synchronous_commit is local %s, so those commits do not wait for the synchronous standbys.", where)}
	case level == commitRemoteWrite:
		return []report.Finding{warning("postgres-commit-remote-write",
			"synchronous_commit is remote_write %s. Commits do not wait for a standby's disk, so zero loss is not guaranteed.", where)}
	}
	connected := len(slices.DeleteFunc(slices.Clone(primary.Senders), func(s sender) bool { return !s.acknowledges() }))
	if connected < awaited {
		return []report.Finding{warning("postgres-writes-blocked",
			"Commits wait for %d synchronous standby(s) and %d can answer, so writes are blocked.", awaited, connected)}
	}
	return nil
}

func archiveFindings(s settings) []report.Finding {
	switch {
	case !s.ArchiveMode:
		return nil
	case s.ArchiveDiscards:
		return []report.Finding{warning("postgres-archive-discards",
			"archive_mode is on, but archive_command is empty or does nothing. There is no archive.")}
	case s.ArchiveFailing:
		return []report.Finding{warning("postgres-archive-failing", "The last attempt to archive WAL failed. The primary's log says why.")}
	case s.ArchiveTimeout == 0:
		return []report.Finding{warning("postgres-archive-no-timeout",
			"archive_timeout is 0, so a commit is archived only once its segment is full, however long that takes.")}
	}
	return nil
}

// copyMessages each take a list of copies.
var copyMessages = map[string]string{
	"postgres-fsync-off":          "fsync is off on %s. A power cut there can corrupt the database.",
	"postgres-member-unreachable": "The probe cannot ask %s. Apply delays and cascaded standbys there are not seen.",
	"postgres-other-history":      "On another timeline or database than the primary, so receiving nothing that counts: %s.",
	"postgres-disconnected":       "Not connected: %s.",
	"postgres-lag-unknown":        "Not counted until they hold what the primary held when the probe first saw it: %s.",
	"postgres-copying-tables":     "Not counted while a subscriber makes its first copy of a table: %s.",
	"postgres-name-shared":        "Several standbys connect as %s, and the slowest is reported. Give each its own application_name.",
	"postgres-standby-unlisted":   "This agent does not know the place of %s. Add each as a member in its config file, unless another cluster's agent probes it.",
	"postgres-not-streaming":      "Not streaming from the primary: %s.",
	"postgres-standby-unnamed":    "The primary's agent can't recognise %s, so lag is counted from the last replayed commit. Set a unique application_name in primary_conninfo.",
}

func (r *replication) copyFindings(now millis) []report.Finding {
	affected := map[string][]string{}
	note := func(code, name string, applies bool) {
		if applies {
			affected[code] = append(affected[code], name)
		}
	}
	for _, m := range r.members {
		s, cause := r.servers[m.name], r.problemOf(m, now)
		note("postgres-member-unreachable", fmt.Sprintf("%s (%s)", m.name, cause), cause != "")
		note("postgres-fsync-off", m.name, s.reading != nil && !s.reading.settings.Fsync)
		note("postgres-other-history", m.name, s.live(now) && !r.sameHistory(*s.reading))
	}
	for _, id := range slices.Sorted(maps.Keys(r.tracks)) {
		t := r.tracks[id]
		note("postgres-disconnected", id, !r.connected(id, now))
		note("postgres-lag-unknown", id, t.Present() && !t.Dated())
		note("postgres-copying-tables", id, r.mayBeCopying(id))
		note("postgres-name-shared", id, r.sightings[id].ambiguous)
		note("postgres-standby-unlisted", id, strings.HasPrefix(id, unlistedPrefix))
	}
	return wordFindings(affected)
}

func wordFindings(affected map[string][]string) (findings []report.Finding) {
	for _, code := range slices.Sorted(maps.Keys(affected)) {
		findings = append(findings, warning(code, copyMessages[code], strings.Join(affected[code], ", ")))
	}
	return findings
}

// connected is false too for a standby that answers the probe and has no upstream.
func (r *replication) connected(id string, now millis) bool {
	s := r.servers[id]
	return r.tracks[id].Present() && (!s.live(now) || s.reading.Receiving)
}
