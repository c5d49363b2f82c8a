package cnpg

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"highwater.dev/agent/internal/cadence"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
)

func scheduleID(name string) string { return "cnpg/" + name }

func (d *database) describeSchedules(declared []*scheduledBackup) {
	// Another tool's policy is sure to give usable points only on the primary.
	d.dataset.Schedules = d.members[d.primary].Schedules()
	for _, s := range declared {
		schedule := report.Schedule{
			ID: scheduleID(s.name), Paused: s.suspended,
			Label:   report.Clip("ScheduledBackup "+d.key.Namespace+"/"+s.name, report.MaxNameBytes),
			Inspect: d.kubectl("describe", scheduledBackups.Kind, s.name),
			Resume:  d.kubectl("patch", scheduledBackups.Kind, s.name) + ` --type merge -p '{"spec":{"suspend":false}}'`,
		}
		if err := cadence.Set(&schedule, cadence.SecondsFirst, s.cron, ""); err != nil {
			d.workload.Warnf("cnpg-unreadable", "%s has a schedule that can't be read: %v.", schedule.Label, err)
		} else if len(strings.Fields(s.cron)) == 5 {
			d.workload.Warnf("cnpg-five-fields", "%s has five fields, and CloudNativePG reads the first as seconds. If you meant minutes, write \"0 %s\".", schedule.Label, s.cron)
		}
		switch {
		case s.method == bySnapshot:
		case s.method == byPlugin && s.plugin != barmanPlugin:
			schedule.PassesOver = "its plugin is not one that Highwater can read"
		case d.archive == nil || s.method == byObjectStore && d.archiving.builtIn.path == "":
			schedule.Unavailable = "the cluster has no object store for its method"
		default:
			schedule.KeepSeconds = retentionSeconds(d.archive.retention)
		}
		d.noteRuns(&schedule, s.name)
		d.dataset.Schedules = append(d.dataset.Schedules, schedule)
	}
	if len(d.dataset.Schedules) == 0 && !d.replica {
		d.workload.Warnf("cnpg-no-schedule", "Nothing backs up cluster %s on a schedule. Add a ScheduledBackup.", d.key)
	}
}

// noteRuns leaves out a run's error, which may hold a credential.
func (d *database) noteRuns(schedule *report.Schedule, name string) {
	for _, b := range d.runs {
		switch {
		case b.schedule != name || b.deleting:
		case slices.Contains(unfinishedPhases, b.phase):
			schedule.RunningSince = earlier(schedule.RunningSince, cmp.Or(b.started, b.created))
		case b.phase == "completed":
			schedule.Failing, schedule.Inspect = "", d.kubectl("describe", scheduledBackups.Kind, name)
		case failedPhases[b.phase] != "":
			schedule.Failing, schedule.Inspect = "backup "+b.name+" "+failedPhases[b.phase], d.kubectl("describe", backups.Kind, b.name)
		}
	}
}

var retentionSyntax = regexp.MustCompile(`^([1-9]\d{0,4})([dwm])$`)

// retentionSeconds reads m as months of 30 days.
func retentionSeconds(policy string) float64 {
	match := retentionSyntax.FindStringSubmatch(policy)
	if match == nil {
		return 0
	}
	count, _ := strconv.Atoi(match[1]) // The pattern admits only numbers.
	return float64(count*map[string]int{"d": 1, "w": 7, "m": 30}[match[2]]) * 24 * 60 * 60
}

var plainWord = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]*$`)

func (d *database) kubectl(verb string, kind *object.Kind, name string) string {
	quote := func(word string) string {
		if plainWord.MatchString(word) {
			return word
		}
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return fmt.Sprintf("kubectl -n %s %s %s.%s %s", quote(d.key.Namespace), verb, kind.Resource, kind.Group, quote(name))
}
