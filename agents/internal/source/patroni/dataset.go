package patroni

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// contribute returns why the cluster cannot be vouched for, or "". Its last facts are reported even then.
func (c *cluster) contribute(draft *source.Draft, now lagline.Millis) (failure string) {
	if c.missing {
		return "the Kubernetes cluster has no such workload"
	}
	s, earlier := c.state, draft.Dataset(c.ref, DatasetID)
	measured := earlier != nil && slices.ContainsFunc(earlier.Copies, func(each report.Copy) bool { return each.Source == "postgres" })
	if c.isOutside() {
		c.addWorkload(draft, earlier != nil)
	}
	primaries, standbyLeaders := s.primaries(now), s.those(now, status.leadsStandbys)
	following := len(primaries) == 0 && len(standbyLeaders) == 1
	if !following && !slices.Contains(primaries, s.leader) && len(primaries) < 2 {
		failure = c.whyNoLeader(now)
	} else if !measured && c.isEphemeral(s.leader) {
		failure = "the primary " + s.leader + " has no persistent volume, or is no pod of the workload and has no place"
	}
	if failure != "" {
		draft.AddFinding(c.ref, report.Findingf(report.Warning, "patroni-probe-failed", "Patroni cannot be probed: %s.", failure))
	}
	switch {
	case measured:
	case following:
		c.replaceDataset(draft, standbyLeaders[0])
		follow(draft.Dataset(c.ref, DatasetID), standbyLeaders[0], s.peers[standbyLeaders[0]].status)
	case s.leader != "" || len(primaries) > 0:
		c.replaceDataset(draft, cmp.Or(append([]string{s.leader}, primaries...)...))
		if failure == "" && len(primaries) == 1 {
			c.measure(draft, now)
		}
	}
	if dataset := draft.Dataset(c.ref, DatasetID); dataset != nil {
		c.addFailover(draft, dataset, now, failure == "" && !following)
	}
	return failure
}

func (c *cluster) isOutside() bool { return c.config != nil && c.config.Workload == nil }

// isEphemeral is true of a member whose data would seem to outlive its pod, and does not.
func (c *cluster) isEphemeral(name string) bool {
	return slices.ContainsFunc(c.members, func(m member.Member) bool {
		return m.Name == name && len(m.Volumes) == 0 && (m.Place.Cluster == "" || m.Place.Cluster == report.Self && !c.isOutside())
	})
}

func (c *cluster) addWorkload(draft *source.Draft, probed bool) {
	if !probed {
		draft.AddWorkload(report.Workload{WorkloadRef: c.ref, Annotations: c.config.Annotations})
	} else if c.config.Annotations != nil && !maps.Equal(c.config.Annotations, draft.Workload(c.ref).Annotations) {
		draft.AddFinding(c.ref, report.Findingf(report.Warning, "patroni-annotations-ignored",
			"This database is listed under postgres too, so its annotations under patroni do not count. Move them there."))
	}
}

func (c *cluster) whyNoLeader(now lagline.Millis) string {
	var causes []string
	for _, name := range slices.Sorted(maps.Keys(c.urls)) {
		if p := c.state.peers[name]; !p.live(now) {
			causes = append(causes, name+": "+problemOf(p))
		}
	}
	return cmp.Or(strings.Join(causes, "; "), "no member with an address is a running primary")
}

// replaceDataset keeps an operator's backups, and takes the roles from Patroni, as pods' labels can be stale.
func (c *cluster) replaceDataset(draft *source.Draft, primary string) {
	dataset, volumeIDs := Describe(sourceName, c.members, primary)
	dataset.Recovery.OutsideCluster = c.isOutside()
	ours := map[string]bool{}
	for _, m := range c.members {
		for _, volume := range m.Volumes {
			for _, point := range volume.Points {
				ours[point.ID] = true
			}
		}
	}
	promotions := c.state.overview.promotions
	for i := range dataset.Copies {
		each := &dataset.Copies[i]
		wasStandby := ours[each.ID] && len(promotions) > 0 && each.DataTime.Before(promotions[len(promotions)-1].At)
		if track := c.state.tracks[each.ID]; wasStandby || track != nil && track.Lost() {
			each.Partial, each.Question = true, nil
		}
	}
	if operator, operated := draft.Withdraw(c.ref, DatasetID); operated {
		dataset.CreatedAt, dataset.Schedules = operator.CreatedAt, member.JoinSchedules(operator.Schedules, dataset.Schedules)
		for _, each := range operator.Copies {
			if each.Kind != report.Primary && each.Kind != report.Replica && !ours[each.ID] {
				dataset.Copies = append(dataset.Copies, each)
			}
		}
	}
	dataset.Identity = identityOf(c.state.last.status)
	draft.ReplaceVolumes(c.ref, volumeIDs, dataset)
}

func identityOf(s status) *report.Identity {
	if _, err := strconv.ParseUint(s.System, 10, 64); err != nil {
		return nil
	}
	return &report.Identity{System: "postgres/" + s.System, Epoch: strconv.FormatUint(uint64(s.Timeline), 10)}
}

// follow describes a standby cluster, whose primary is somewhere else.
func follow(dataset *report.Dataset, leader string, s status) {
	if dataset.Identity = identityOf(s); dataset.Identity != nil {
		dataset.Identity.Standby = true
	}
	Undate(dataset)
	for i := range dataset.Copies {
		if each := &dataset.Copies[i]; each.ID == leader {
			each.Kind, each.KnownAs = report.Replica, leader
		}
	}
}

// measure adds what the PostgreSQL probe would, as far as the API shows it.
func (c *cluster) measure(draft *source.Draft, now lagline.Millis) {
	s, dataset := c.state, draft.Dataset(c.ref, DatasetID)
	dataset.Quorums = s.quorums(now)
	for _, name := range slices.Sorted(maps.Keys(s.tracks)) {
		if points := s.tracks[name].Draw(min(now, s.last.asked)); len(points) > 0 {
			draft.AddLag(report.LagLine{WorkloadRef: c.ref, Dataset: DatasetID, Copy: name, Points: lagline.Relative(points, now)})
		} else if !s.tracks[name].Dated() {
			draft.AddFinding(c.ref, report.Findingf(report.Warning, "patroni-lag-unknown",
				"%s does not count until it holds what the primary held when the agent first saw it.", name))
		}
	}
	if s.overview.settings.weakCommit {
		draft.AddFinding(c.ref, report.Findingf(report.Warning, "patroni-commit-weak",
			"With this synchronous_commit, commits do not wait for a standby's disk, so zero loss is not guaranteed."))
	}
	draft.AddFinding(c.ref, report.Findingf(report.Info, "patroni-api-only",
		"Patroni's API alone shows neither the WAL archive nor a synchronous_commit that is set outside its configuration, "+
			"and its lag reads high. Add this database to the agent's PostgreSQL probe."))
}

// addFailover says who would take over. Unless led, nothing is known to happen by itself.
func (c *cluster) addFailover(draft *source.Draft, dataset *report.Dataset, now lagline.Millis, led bool) {
	s := c.state
	if s.overview == nil {
		c.assumeFailover(dataset)
		return
	}
	settings := s.overview.settings
	// The leader's word is newer than the store's.
	settings.Paused, dataset.Promotions = settings.Paused || s.last.Paused, s.overview.promotions
	primaries, candidates := s.primaries(now), 0
	dataset.Copies, dataset.Quorums = slices.Clone(dataset.Copies), slices.Clone(dataset.Quorums)
	for i := range dataset.Copies {
		each := &dataset.Copies[i]
		if each.Kind != report.Replica {
			continue
		}
		if len(primaries) > 1 && slices.Contains(primaries, each.ID) {
			each.Kind, dataset.Quorums = report.Primary, nil
		} else if each.ByHand = !led; led && each.ID != s.leader {
			why := s.obstacleTo(each.ID, c.urls[each.ID] != "", now)
			if each.ByHand = why.code != ""; !each.ByHand {
				candidates++
			} else if c.has(each.ID) {
				draft.AddFinding(c.ref, report.Findingf(why.severity, why.code, "Patroni can't be relied on to promote %s: %s.", each.ID, why.because))
			}
		}
	}
	for i := range dataset.Quorums {
		dataset.Quorums[i].MayFallBack = settings.Synchronous && !settings.Strict
	}
	recovery := *cmp.Or(dataset.Recovery, &report.Recovery{})
	recovery.Failover, dataset.Recovery = settings.Failover(candidates > 0 && len(primaries) == 1), &recovery
	if led {
		c.addModeFindings(draft, settings)
	}
}

// assumeFailover is for a Patroni that has never answered. What its operator declares, if it has one, stands.
func (c *cluster) assumeFailover(dataset *report.Dataset) {
	dataset.Quorums = slices.Clone(dataset.Quorums)
	for i := range dataset.Quorums {
		dataset.Quorums[i].MayFallBack = c.found == nil || !c.found.Declared.Strict
	}
}

func (c *cluster) addModeFindings(draft *source.Draft, settings Settings) {
	warn := func(applies bool, code, message string) {
		if applies {
			draft.AddFinding(c.ref, report.Findingf(report.Warning, code, "%s", message))
		}
	}
	_, acks := c.state.acknowledgers()
	warn(settings.Paused, "patroni-paused", "Patroni is paused, so nothing promotes a standby. End that with patronictl resume.")
	warn(c.state.last.Unlocked, "patroni-unlocked", "The primary holds no leader lock. Check that Patroni can reach its configuration store.")
	warn(acks == 0 && settings.Strict, "patroni-writes-blocked", "Patroni is in strict synchronous mode and has no synchronous standby, so writes are blocked.")
	warn(acks == 0 && settings.Synchronous && !settings.Strict, "patroni-fell-back",
		"synchronous_mode is on, but no standby is synchronous, so commits wait for none. Bring a standby back, or set synchronous_mode_strict to stop writes instead.")
}
