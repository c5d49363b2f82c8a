package portworx

import (
	"slices"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// plan is a migration schedule, with all that it refers to.
type plan struct {
	*schedule
	now time.Time
	// target is nil where the pair is missing.
	target *pair
	every  time.Duration
	latest run
	// made are its migrations to the present pair, newest first.
	made []*migration
}

func plansOf(view object.View, now time.Time) (plans []plan) {
	for key, s := range schedules.All(view) {
		if s.twin {
			continue
		}
		sibling := func(name string) object.Key { return object.Key{Namespace: key.Namespace, Name: name} }
		p := plan{schedule: s, now: now, target: pairs.Get(view, sibling(s.pair))}
		if every := namespacedPolicies.Get(view, sibling(s.policy)); every != nil {
			p.every = *every
		} else if every := policies.Get(view, object.Key{Name: s.policy}); every != nil {
			p.every = *every
		}
		for _, each := range s.runs {
			if !each.started.Before(p.latest.started) {
				p.latest = each
			}
			if m := migrations.Get(view, sibling(each.name)); m != nil && m.pair == s.pair {
				p.made = append(p.made, m)
			}
		}
		slices.SortFunc(p.made, func(a, b *migration) int { return b.started.Compare(a.started) })
		plans = append(plans, p)
	}
	return plans
}

// matches counts the wanted labels that an object has.
func matches(wanted, labels map[string]string) (count int) {
	for key, value := range wanted {
		if has, found := labels[key]; found && has == value {
			count++
		}
	}
	return count
}

// covers says whether the schedule is meant for the claim's namespace.
func (p plan) covers(w *source.Workload, volume *source.Volume) bool {
	return slices.Contains(p.namespaces, volume.Claim.Namespace) || matches(p.namespaceLabels, w.NamespaceLabels) > 0
}

func (p plan) selects(volume *source.Volume) bool {
	return matches(p.labels, volume.Labels) == len(p.labels) && matches(p.exceptLabels, volume.Labels) == 0
}

// describe adds a mirror, not a restore point: the other cluster holds only the latest state.
func (p plan) describe(w *source.Workload, volume *source.Volume, underMetro bool) {
	warn := func(code, fault string) {
		w.Warnf(code, "Migration schedule %s %s. Run: %s", p.key, fault, p.key.Kubectl("describe", schedules.String()))
	}
	switch {
	case p.target == nil:
		warn("migration-no-pair", "names a ClusterPair that was not found, so it does not count")
		return
	case !p.withVolumes || !p.target.hasStorage:
		// Under Metro DR the data is already there, and the schedule is for the objects.
		if !underMetro {
			warn("migration-without-volumes", "copies objects but no data, as includeVolumes is false or its pair has no storage")
		} else if p.suspended {
			warn("migration-suspended", "is suspended, so the other site's objects are growing old")
		}
		return
	}
	i := slices.IndexFunc(p.made, func(m *migration) bool {
		return m.carried[volume.Claim] == volume.Name && !volume.Predates(m.started)
	})
	var last *migration
	if i >= 0 {
		last = p.made[i]
	}
	code, fault := p.fault(volume, last)
	if code != "" {
		warn(code, fault)
	}
	if last == nil {
		return
	}
	peer := report.Clip("cluster of ClusterPair "+p.key.Namespace+"/"+p.pair, report.MaxNameBytes)
	mirror := source.Mirror{DataTime: last.started, Copy: report.Copy{
		ID: report.Clip("migration/"+p.key.String(), report.MaxIDBytes), Kind: report.Replica, Source: sourceName, Label: peer,
		Place: report.Place{Node: report.Any, Cluster: report.Any}, Consistency: "crash", ByHand: true,
		Question: &report.Question{Kind: report.CopyPlace, Subject: peer},
	}}
	if code == "" {
		mirror.Copy.MaxLagSeconds = source.ScheduledLag(p.every, last.finished.Sub(last.started))
	}
	volume.Mirrors = append(volume.Mirrors, mirror)
}

// fault is the first reason why the claim may not be carried on time.
func (p plan) fault(volume *source.Volume, last *migration) (code, clause string) {
	running := slices.Contains([]string{"", "Pending", "InProgress"}, p.latest.status) && !p.latest.started.IsZero()
	switch {
	case !p.selects(volume):
		return "migration-passes-over", "leaves out claim " + volume.ID + " by its selectors"
	case p.suspended:
		return "migration-suspended", "is suspended. Stork does that itself when the other side is activated or this domain is inactive"
	case !p.target.ready:
		return "migration-pair-down", "has a ClusterPair that is not ready"
	case p.every == 0:
		return "schedule-unreadable", "has a policy that is missing or starts no run"
	case running && p.now.Sub(p.latest.started) > 2*p.every:
		return "migration-stuck", "has a run that has not ended in two intervals, and starts no other until it does"
	case p.latest.status == "Failed":
		return "migration-failed", "failed in its last run"
	case last == nil || !running && last != p.made[0]:
		return "migration-passes-over", "did not carry claim " + volume.ID + " in its last run"
	case !running && p.now.Sub(last.finished) > 2*p.every:
		return "migration-stalled", "has started no run for two intervals"
	}
	return "", ""
}
