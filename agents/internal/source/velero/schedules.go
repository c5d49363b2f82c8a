package velero

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"highwater.dev/agent/internal/cadence"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
)

func (s *scan) readSchedules() {
	runs := map[object.Key][]*run{}
	for _, r := range s.runs {
		// Another cluster may have a schedule of the same name.
		if key := (object.Key{Namespace: r.key.Namespace, Name: r.schedule}); r.local() && !r.deleting {
			runs[key] = append(runs[key], r)
		}
	}
	for key, each := range schedules.All(s.view) {
		if each.deleting {
			continue
		}
		if !slices.Contains(s.inventory.PolicyTools, "Velero") {
			s.inventory.PolicyTools = append(s.inventory.PolicyTools, "Velero")
		}
		s.readSchedule(key, each, runs[object.Key{Namespace: key.Namespace, Name: asLabel(key.Name)}])
	}
}

func (s *scan) readSchedule(key object.Key, each *schedule, runs []*run) {
	common := report.Schedule{
		ID: scheduleID(key.Namespace, asLabel(key.Name)), Label: report.Clip("Velero schedule "+key.String(), report.MaxNameBytes),
		Paused: each.paused, Inspect: command("schedule describe", key),
	}
	if each.paused {
		common.Resume = command("schedule unpause", key)
	}
	var last *run
	for _, r := range runs {
		if !r.running() {
			last = r
		} else if common.RunningSince.IsZero() {
			common.RunningSince = r.began()
		}
	}
	template := each.spec
	if last != nil {
		common.Inspect = command("backup describe --details", last.key)
		// Velero writes its server's defaults into each backup.
		if !template.filesStated {
			template.allFiles = last.allFiles
		}
		if template.ttl == 0 {
			template.ttl = last.ttl
		}
	}
	common.KeepSeconds = cmp.Or(template.ttl, defaultTTL).Seconds()
	common.Unavailable = s.unavailable(key.Namespace, template.location)
	var fault string
	if !slices.Contains([]string{"", "New", "Enabled"}, each.phase) {
		fault = fmt.Sprintf("is in phase %.40q", each.phase)
	} else if err := cadence.Set(&common, cadence.FiveFields, each.cron, ""); err != nil {
		fault = fmt.Sprintf("has a schedule that can't be read (%.100v)", err)
	}
	covered := false
	for _, c := range s.claims {
		if !template.covers(c) {
			continue
		}
		if covered = true; fault != "" {
			c.warnf("schedule-unreadable", "%s %s, so it promises no backups.", common.Label, fault)
		}
		own := common
		own.Failing, own.PassesOver = outcome(template, last, c)
		for _, u := range c.uses {
			u.volume.Schedules = append(u.volume.Schedules, own)
		}
		if last != nil && last.hooksFailed && last.holds[c] {
			c.warnf("backup-hook-failed", "A hook failed in the last backup of %s, so the application may not have been quiesced.", common.Label)
		}
	}
	if !covered && fault != "" {
		s.inventory.Notef("%s %s, so it promises no backups.", common.Label, fault)
	}
}

func (s *scan) unavailable(namespace, name string) string {
	named := fmt.Sprintf("storage location %.253s", cmp.Or(name, "default"))
	switch store := s.locationOf(namespace, name); {
	case store == nil:
		return named + " was not found"
	case !store.available:
		return named + " is not available"
	case store.readOnly:
		return named + " is read-only"
	}
	return ""
}

// outcome says how a schedule is doing for one claim. What the last run did outranks what its scope predicts.
func outcome(template spec, last *run, c *claim) (failing, passesOver string) {
	_, passesOver = template.plan(c)
	switch {
	case last == nil:
	case last.holds[c]:
		if _, mispredicted := last.plan(c); mispredicted == passesOver {
			passesOver = ""
		}
	case last.failed() || last.phase == partiallyFailed && passesOver == "" && !c.Predates(last.started):
		failing = fmt.Sprintf("backup %.253s ended as %s", last.key.Name, last.phase)
	case passesOver != "" || !last.usable() || c.Predates(last.started) || !last.covers(c):
	case last.unproven:
		passesOver = "its count of snapshots does not match the claims in scope, and only a read-only credential for the bucket can tell which it holds"
	case template.policy != "":
		passesOver = fmt.Sprintf("its last backup holds none of this volume's data, which resource policy %.253s may skip", template.policy)
	default:
		passesOver = "its last backup holds none of this volume's data, as when Velero lacks a snapshot plugin, the EnableCSI feature or its node agent"
	}
	return failing, passesOver
}

// command is empty for a name that no API server would take, and that a shell might act on.
func command(verb string, key object.Key) string {
	if validation.IsDNS1123Subdomain(key.Name) != nil || validation.IsDNS1123Label(key.Namespace) != nil {
		return ""
	}
	return fmt.Sprintf("velero -n %s %s %s", key.Namespace, verb, key.Name)
}
