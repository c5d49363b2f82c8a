package patroni

import (
	"fmt"
	"slices"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/report"
)

// obstacle is why Patroni would not promote a standby.
type obstacle struct{ code, severity, because string }

// obstacleTo returns the zero value for a standby that Patroni would promote. asked is false for one with no address.
func (s *state) obstacleTo(name string, asked bool, now lagline.Millis) obstacle {
	settings, p := s.overview.settings, s.peers[name]
	i := slices.IndexFunc(s.overview.members, func(m listed) bool { return m.Name == name })
	switch {
	case i < 0:
		return obstacle{"patroni-not-member", report.Warning, "it lists no member of that name"}
	case !asked:
		return obstacle{"patroni-member-unasked", report.Warning, "the agent has no address for its REST API"}
	case !p.live(now):
		return obstacle{"patroni-member-unreachable", report.Warning, problemOf(p)}
	case p.Tags.forbidFailover() || s.overview.members[i].Tags.forbidFailover():
		return obstacle{"patroni-nofailover", report.Info, "it has the tag nofailover, or a failover_priority of 0"}
	case p.WatchdogFailed:
		return obstacle{"patroni-watchdog-failed", report.Warning, "its watchdog is required, and can't be used"}
	case (p.asked - p.storeSeenAt).Seconds() > settings.Lease+settings.Loop:
		return obstacle{"patroni-store-lost", report.Warning, "it has lost touch with the configuration store"}
	case !s.follows(p, now):
		return obstacle{"patroni-other-history", report.Warning, "it is not running on the leader's timeline"}
	case settings.Synchronous && !p.Synchronous && !p.InQuorum:
		return obstacle{"patroni-not-synchronous", report.Info, "in synchronous mode it promotes only a synchronous standby"}
	case float64(p.behindBytes) > settings.maxLagBytes:
		return obstacle{"patroni-too-far-behind", report.Warning,
			fmt.Sprintf("it is more than maximum_lag_on_failover (%.0f bytes) behind", settings.maxLagBytes)}
	}
	return obstacle{}
}

func problemOf(p *peer) string {
	if p != nil && p.err != nil {
		return p.err.Error()
	}
	return "it gives no answer, so check that it is up"
}

// quorums are those that the API alone can vouch for. A standby counts once it holds the commits that did not wait for it.
func (s *state) quorums(now lagline.Millis) []report.Quorum {
	names, acks := s.acknowledgers()
	members := []string{s.leader}
	for _, name := range names {
		p := s.peers[name]
		if s.follows(p, now) && p.Log.Replayed >= s.awaitedFrom && !slices.Contains(members, name) {
			members = append(members, name)
		} else {
			// It can give one of the acknowledgements, and that one protects nothing.
			acks--
		}
	}
	if acks < 1 || s.overview.settings.weakCommit {
		return nil
	}
	return []report.Quorum{{Acks: acks + 1, Members: members}}
}
