package pgbackrest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"time"

	"highwater.dev/agent/internal/report"
)

// Primary is the running database, which a repository must match.
type Primary struct {
	SystemID     string
	Timeline     uint32
	SegmentBytes uint64
}

// Repository is what can be restored from one repository. Its copies have no place yet.
type Repository struct {
	Key     int
	Backups []report.Copy
	// End is the log position that a restore reaches, from any backup since UnbrokenSince. Zero is none.
	End           uint64
	UnbrokenSince time.Time
	// Broken is set where later segments lie beyond a gap, so that End will not move on.
	Broken   bool
	Findings []report.Finding
}

// RepositoryName is pgBackRest's own, and starts the id of each copy and schedule in the repository.
func RepositoryName(key int) string { return fmt.Sprint("repo", key) }

// ArchiveID is the id of a repository's log.
func ArchiveID(repository string) string { return repository + "/archive" }

// ScheduleID names the series of full, diff or incr backups in a repository.
func ScheduleID(repository, backupType string) string { return repository + "/" + backupType }

func (r *Repository) warnf(code, format string, args ...any) {
	r.Findings = append(r.Findings, report.Findingf(report.Warning, "pgbackrest-"+code, "pgBackRest %s %s", RepositoryName(r.Key), fmt.Sprintf(format, args...)))
}

// Judge weighs each repository by itself.
func (r *Reading) Judge(primary Primary) []Repository {
	var judged []Repository
	for _, listed := range r.stanza.Repo {
		repo := Repository{Key: listed.Key}
		db, archive := r.stanza.current(repo.Key)
		switch code := listed.Status.Code; {
		case repo.Key < 1 || code == nil || *code != statusOK && *code != statusNoBackup:
			repo.warnf("unavailable", "cannot be read or has no stanza, so nothing in it counts. Run pgbackrest --stanza=%s check.", r.stanza.Name)
		case db.SystemID.String() != primary.SystemID || primary.SegmentBytes == 0:
			repo.warnf("other-database", "holds another database than the primary, so nothing in it counts. Check the stanza. After an upgrade, run stanza-upgrade and take a backup.")
		default:
			held := contents{archive, r.listings[repo.Key], lineage{Primary: primary}}
			if held.listing != nil && held.listing.timeline == primary.Timeline {
				held.forks = held.listing.forks
			}
			switch sound := repo.addBackups(r.stanza.Backup, db.generation, held); {
			case len(sound) == 0:
				repo.warnf("no-backup", "has no usable backup, so its archive restores nothing. Take a full backup.")
			case held.listing == nil:
				repo.warnf("archive-unlisted", "may have gaps in its archive, which does not count until it can be listed: %v.", r.unlisted[repo.Key])
			default:
				repo.addLog(sound, held)
			}
		}
		judged = append(judged, repo)
	}
	return judged
}

// contents are what is known of one archive. listing may be nil.
type contents struct {
	archive archive
	listing *listing
	lineage
}

func (c contents) has(s segment) bool {
	return s.String() <= c.archive.Max && c.listing.segments[s]
}

// holdsLogOf says whether the segments that make a backup consistent are there.
// Without a listing that is pgBackRest's word: it waits for them before it records a backup.
func (c contents) holdsLogOf(b backup) bool {
	first, firstOK := parseSegment(b.Archive.Start)
	last, lastOK := parseSegment(b.Archive.Stop)
	if !firstOK || !lastOK || b.Archive.Start > b.Archive.Stop || b.Archive.Start < c.archive.Min || b.Archive.Stop > c.archive.Max {
		return false
	}
	for at := first.start(c.SegmentBytes); c.listing != nil && at <= last.start(c.SegmentBytes); at += c.SegmentBytes {
		if !c.has(segmentAt(last.timeline, at, c.SegmentBytes)) {
			return false
		}
	}
	return true
}

var backupLabel = regexp.MustCompile(`^\d{8}-\d{6}F(_\d{8}-\d{6}[DI])?$`)

// A report cannot carry a later time.
const endOfTime = 253402300799

// addBackups returns those that can be restored, oldest first.
func (r *Repository) addBackups(all []backup, current generation, held contents) (sound []backup) {
	name, restorable := RepositoryName(r.Key), map[string]bool{}
	all = slices.SortedStableFunc(slices.Values(all), func(a, b backup) int { return cmp.Compare(a.Timestamp.Start, b.Timestamp.Start) })
	for _, b := range all {
		if b.Database != current {
			continue
		}
		if t := b.Timestamp; !backupLabel.MatchString(b.Label) || t.Start <= 0 || t.Stop < t.Start || t.Stop > endOfTime ||
			b.Type != "full" && (b.Type != "diff" && b.Type != "incr" || !backupLabel.MatchString(b.Prior)) {
			r.warnf("backup-unreadable", "lists backup %.40q with a label, type or time that cannot be read. It does not count.", b.Label)
			continue
		}
		point := report.Copy{
			ID: name + "/" + b.Label, Kind: report.Backup, Source: Name, Label: fmt.Sprintf("%s backup %s in %s", b.Type, b.Label, name),
			DataTime: time.Unix(b.Timestamp.Start, 0).UTC(), UsableFrom: time.Unix(b.Timestamp.Stop, 0).UTC(),
			Schedule: ScheduleID(name, b.Type), Consistency: "application", Partial: true,
		}
		chain := b.Reference
		if b.Type != "full" {
			// Each link names the one before it, as whole chains would grow with the square of their length.
			point.Needs, chain = []string{name + "/" + b.Prior}, append([]string{b.Prior}, chain...)
		}
		switch broken := slices.IndexFunc(chain, func(label string) bool { return !restorable[label] }); {
		case b.Error:
			r.warnf("page-errors", "found page checksum errors in backup %s, which does not count. The database may be corrupt: pgbackrest info --set=%[1]s names the files.", b.Label)
		case !held.holdsLogOf(b):
			r.warnf("backup-lacks-log", "lacks the WAL that backup %s needs, so it does not count. Take a full backup.", b.Label)
		case broken >= 0:
			r.warnf("chain-broken", "has backup %s, which needs %.40s. That is missing or unusable. Take a full backup.", b.Label, chain[broken])
		default:
			point.Partial, restorable[b.Label], sound = false, true, append(sound, b)
		}
		r.Backups = append(r.Backups, point)
	}
	return sound
}

// addLog follows the segments, one by one, both ways from the newest backup that leads to the primary.
func (r *Repository) addLog(sound []backup, held contents) {
	bases := slices.DeleteFunc(sound, func(b backup) bool { return !held.leadsOnFrom(b) })
	if len(bases) == 0 {
		r.warnf("other-timeline", "has no backup that is known to lead to the primary's timeline, so its archive does not count. Take a backup.")
		return
	}
	size := held.SegmentBytes
	startOf := func(b backup) uint64 {
		first, _ := parseSegment(b.Archive.Start)
		return first.start(size)
	}
	from := startOf(bases[len(bases)-1])
	until := from
	for held.has(held.fileAt(until)) {
		until += size
	}
	for from >= size && held.has(held.fileAt(from-size)) {
		from -= size
	}
	oldest := bases[slices.IndexFunc(bases, func(b backup) bool { return startOf(b) >= from })]
	r.End, r.UnbrokenSince = until, time.Unix(oldest.Timestamp.Start, 0).UTC()
	if missing := held.fileAt(until).String(); missing < held.archive.Max {
		r.Broken = true
		r.warnf("archive-gap", "lacks WAL segment %s, so a restore stops there and nothing later counts. Take a backup now. "+
			"Past archive-push-queue-max, pgBackRest drops WAL and reports success.", missing)
	}
}
