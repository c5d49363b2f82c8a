package crunchy

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"highwater.dev/agent/internal/bucket"
	"highwater.dev/agent/internal/cadence"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/pgbackrest"
)

// backupTypes are in rising order: a newer backup can expire those of its own type or a lower one.
var backupTypes = []string{"incr", "diff", "full"}

func (d *database) readRepositories(view object.View, inventory *source.Inventory) {
	w := d.workload
	if len(d.repos) == 0 {
		w.Warnf("crunchy-no-backups", "PostgresCluster %s has no pgBackRest repository, so its WAL is thrown away with success reported. Add one under spec.backups.", w.Name)
	}
	if d.mayDropLog {
		w.Warnf("crunchy-may-drop-log", "archive-push-queue-max is set, so pgBackRest may drop WAL and report success. The archive counts only where the agent can list it.")
	}
	for _, repo := range d.repos {
		place, born := d.locate(repo, view, inventory)
		if place == nil {
			continue
		}
		if moved := d.stays.byRepo[repo.name].since; moved.After(born) {
			born = moved
		}
		d.addSchedules(repo)
		log := report.Copy{
			ID: pgbackrest.ArchiveID(repo.name), Kind: report.Log, Source: sourceName, Label: "WAL archive in " + repo.name,
			NeedsBase: true, Partial: d.mayDropLog || !repo.stanzaCreated,
		}
		for _, point := range append(d.backupsIn(repo, born), log) {
			place(&point)
			d.backups.Copies = append(d.backups.Copies, point)
		}
	}
	for _, job := range d.runs {
		if job.repo == "" && job.failed && !job.succeeded && !job.active {
			w.Warnf("crunchy-manual-backup-failed", "The last manual backup of PostgresCluster %s failed. Its Job's log says why.", w.Name)
		}
	}
}

// locate returns what places a copy in a repository, or nil, and when the repository's claim was made.
func (d *database) locate(repo repository, view object.View, inventory *source.Inventory) (place func(*report.Copy), born time.Time) {
	w := d.workload
	switch volume := d.repoVolumes[repo.name]; {
	case !repoName.MatchString(repo.name) || !repo.onVolume && repo.bucket.Name == "":
		w.Warnf("crunchy-repository-unreadable", "Repository %.40q of PostgresCluster %s is of no known kind, and does not count.", repo.name, w.Name)
		return nil, born
	case repo.onVolume && volume == nil:
		w.Warnf("crunchy-repository-missing", "Repository %s of PostgresCluster %s has no bound claim, so it holds nothing.", repo.name, w.Name)
		return nil, born
	case repo.onVolume:
		return func(point *report.Copy) {
			home := volume.Primary
			point.Place, point.Storage, point.Question = home.Place, home.Storage, home.Question
			point.DiesWithNamespace, point.Partial = true, point.Partial || home.Partial
		}, volume.Created
	}
	home, region := bucket.Locate(view, inventory, repo.bucket), ""
	home.Explain(w)
	if len(w.Volumes) > 0 {
		region = w.Volumes[0].Primary.Place.Region
	}
	return func(point *report.Copy) { home.Place(point, region) }, born
}

// backupsIn lists only those that retention cannot have removed, as the status mirrors Jobs and not the repository.
func (d *database) backupsIn(repo repository, born time.Time) (points []report.Copy) {
	if !repo.stanzaCreated {
		return nil
	}
	point := func(id, label string, cut, usable time.Time) report.Copy {
		return report.Copy{
			ID: repo.name + "/" + id, Kind: report.Backup, Source: sourceName, Label: label + " backup in " + repo.name,
			DataTime: cut, UsableFrom: usable, Consistency: "application",
		}
	}
	highest := -1
	for _, job := range d.newestFirst() {
		// The status does not say where a manual backup went, and the spec may have changed since.
		manual := job.repo == ""
		if !job.succeeded || job.repo != repo.name && (!manual || len(d.repos) > 1) {
			continue
		}
		rank, name := slices.Index(backupTypes, job.backupType), job.backupType
		if manual {
			rank, name = len(backupTypes), "manual"
		}
		if rank < 0 || job.started.IsZero() || job.completed.Before(job.started) {
			d.workload.Warnf("crunchy-backup-unreadable", "PostgresCluster %s lists a backup in %s with no known type or time. It does not count.", d.workload.Name, repo.name)
			continue
		}
		if rank <= highest || manual && highest >= 0 || job.started.Before(born) {
			continue
		}
		highest = rank
		found := point(name+"-"+job.started.Format("20060102-150405"), name, job.started, job.completed)
		if !manual {
			found.Schedule = pgbackrest.ScheduleID(repo.name, name)
		}
		points = append(points, found)
	}
	// Its start is not recorded, but cannot be before the cluster and the claim were made.
	if cut := slices.MaxFunc([]time.Time{d.created, born}, time.Time.Compare); points == nil && !d.created.IsZero() && repo.firstBackupAt.After(cut) {
		points = append(points, point("first", "first", cut, repo.firstBackupAt))
	}
	return points
}

func (d *database) newestFirst() []run {
	return slices.SortedStableFunc(slices.Values(d.runs), func(a, b run) int { return b.started.Compare(a.started) })
}

var shellSafe = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]*$`)

func (d *database) addSchedules(repo repository) {
	w, declared := d.workload, false
	for _, backupType := range slices.Backward(backupTypes) {
		if repo.crons[backupType] == "" {
			continue
		}
		declared = true
		s := report.Schedule{
			ID: pgbackrest.ScheduleID(repo.name, backupType), Label: fmt.Sprintf("The %s backup schedule of %s", backupType, repo.name),
			Paused: d.shutdown || d.standby,
		}
		if err := cadence.Set(&s, cadence.FiveFields, repo.crons[backupType], ""); err != nil {
			w.Warnf("crunchy-schedule-unreadable", "The %s backup schedule of %s in PostgresCluster %s cannot be read: %v.", backupType, repo.name, w.Name, err)
			continue
		}
		if !repo.stanzaCreated {
			s.Unavailable = "its stanza has not been created"
		}
		if backupType == "full" && repo.retainsByDays {
			s.KeepSeconds = float64(repo.retention * 86_400)
		} else if backupType == "full" {
			s.KeepCount = int(repo.retention)
		}
		if shellSafe.MatchString(w.Namespace) && shellSafe.MatchString(w.Name) {
			s.Inspect = fmt.Sprintf("kubectl -n %s describe jobs -l %s=%s,%s=%s", w.Namespace, clusterLabel, w.Name, repoLabel, repo.name)
			if d.shutdown && !d.standby {
				s.Resume = fmt.Sprintf(`kubectl -n %s patch postgrescluster %s --type merge -p '{"spec":{"shutdown":false}}'`, w.Namespace, w.Name)
			}
		}
		d.noteRuns(&s, repo.name, backupType)
		d.backups.Schedules = append(d.backups.Schedules, s)
	}
	switch {
	case !declared && !repo.stanzaCreated:
		w.Warnf("crunchy-no-stanza", "Repository %s has no stanza, so it takes no backups or WAL. The events of PostgresCluster %s say why.", repo.name, w.Name)
	case !declared:
		w.Warnf("crunchy-no-schedule", "Repository %s has no schedule, so it gets no new backups. Set its schedules in PostgresCluster %s.", repo.name, w.Name)
	}
}

func (d *database) noteRuns(s *report.Schedule, repo, backupType string) {
	for _, job := range d.newestFirst() {
		switch {
		case job.repo != repo || job.backupType != backupType:
		case job.succeeded:
			return
		case job.active:
			s.RunningSince = job.started
		case job.failed:
			s.Failing = "its last Job failed"
			return
		}
	}
}
