package longhorn

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"highwater.dev/agent/internal/cadence"
	"highwater.dev/agent/internal/report"
)

func scheduleID(job string) string { return sourceName + "/" + job }

func (s *scan) addSchedules(of subject) {
	for _, j := range s.jobs {
		inGroup := slices.ContainsFunc(j.groups, func(group string) bool { return slices.Contains(of.groups, group) })
		if !inGroup && !slices.Contains(of.jobs, j.key.Name) {
			continue
		}
		schedule := report.Schedule{
			ID: scheduleID(j.key.Name), Label: report.Clip("Longhorn recurring job "+j.key.Name, report.MaxNameBytes),
			PassesOver: s.passesOver(of),
		}
		if err := cadence.Set(&schedule, cadence.FiveFields, j.cron, ""); err != nil {
			of.workload.Warnf("longhorn-unreadable", "Longhorn recurring job %s has a schedule that cannot be read: %v.", j.key, err)
			continue
		}
		switch {
		case !j.byAge:
			schedule.KeepCount = j.keepCount
		case j.keepFor > 0:
			schedule.KeepSeconds = min(j.keepFor.Seconds(), 1e9)
		default:
			schedule.Failing = "it keeps copies by age and has no retainAge, so it never starts"
		}
		if validation.IsDNS1123Label(j.key.Namespace) == nil && validation.IsDNS1123Subdomain(of.key.Name) == nil {
			schedule.Inspect = fmt.Sprintf("kubectl -n %s describe volumes.longhorn.io %s", j.key.Namespace, of.key.Name)
			if j.task == report.Backup {
				schedule.Inspect = fmt.Sprintf("kubectl -n %s describe backups.longhorn.io -l backup-volume=%s", j.key.Namespace, of.key.Name)
			}
		}
		if j.task == report.Backup {
			schedule.Unavailable = s.unavailable(of, of.target)
			s.noteRuns(&schedule, of, j)
		}
		of.claim.Schedules = append(of.claim.Schedules, schedule)
	}
}

func (s *scan) passesOver(of subject) string {
	switch {
	case of.robustness == "faulted":
		return "the volume is faulted"
	case of.restoring:
		return "the volume is a standby or is being restored"
	case of.state == "detached" && s.setting(of, jobsWhileDetached) != "true":
		return "the volume is detached, and the setting " + jobsWhileDetached + " is off"
	}
	return ""
}

func (s *scan) unavailable(of subject, name string) string {
	switch t := targets.Get(s.view, of.sibling(name)); {
	case !s.listed(targets.Kind):
	case t == nil || t.store == store{}:
		return report.Clip("backup target "+name+" is not set up", report.MaxNameBytes)
	case !t.available:
		return report.Clip("backup target "+name+" cannot be reached", report.MaxNameBytes)
	}
	return ""
}

// noteRuns looks at the runs since the job's last good backup. Longhorn's error text stays in the cluster.
func (s *scan) noteRuns(schedule *report.Schedule, of subject, j *job) {
	runs := slices.DeleteFunc(slices.Clone(s.backups[of.key.Name]), func(b *backup) bool { return b.job != j.key.Name || !s.madeHere(b) })
	slices.SortStableFunc(runs, func(a, b *backup) int { return a.started.Compare(b.started) })
	var failing string
	for _, b := range runs {
		switch b.state {
		case "Completed":
			failing, schedule.RunningSince = "", time.Time{}
		case "Error":
			failing = report.Clip("backup "+b.name+" ended in an error", report.MaxNameBytes)
		case "", "Pending", "InProgress":
			if schedule.RunningSince.IsZero() {
				schedule.RunningSince = b.started
			}
		}
	}
	if failing != "" {
		schedule.Failing = failing
	}
}
