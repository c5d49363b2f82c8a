package mysql

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/report"
)

// The most voters that the server takes.
const maxVotes = 100

func (s *server) inPrimaryComponent() bool {
	return s.last.galera != nil && strings.EqualFold(s.last.status["wsrep_cluster_status"], "primary")
}

func (s *server) synced() bool {
	return s.inPrimaryComponent() && s.last.status.on("wsrep_ready") && strings.EqualFold(s.last.status["wsrep_local_state_comment"], "synced")
}

func (r reading) clusterID() string { return r.status["wsrep_cluster_state_uuid"] }

// committed is one more than the last write's number, so that an empty cluster's is not "unknown".
func (r reading) committed() lagline.Position {
	if last := r.status["wsrep_last_committed"]; last == "" || last[0] == '-' {
		return 0
	}
	return lagline.Position(r.status.number("wsrep_last_committed")) + 1
}

// maySplit is true where a node carries on without a majority.
func (r reading) maySplit() bool {
	return slices.ContainsFunc([]string{"pc.ignore_sb", "pc.ignore_quorum"}, func(option string) bool {
		return r.galera.on(option) || strings.EqualFold(r.galera[option], "true") || r.galera[option] == "1"
	})
}

// arbitrators have no address for clients.
func (r reading) arbitrators() int {
	addresses := strings.FieldsFunc(r.status["wsrep_incoming_addresses"], func(c rune) bool { return c == ',' })
	return max(0, r.status.number("wsrep_cluster_size")-len(addresses))
}

// galeraLeaders gives one nominal primary, which stays as long as it can, or all that take writes in a split cluster.
func (r *replication) galeraLeaders(live []*server) []*server {
	nodes := only(live, (*server).inPrimaryComponent)
	for _, s := range nodes {
		if s.last.status.number("wsrep_cluster_size") < len(nodes) || s.last.clusterID() != nodes[0].last.clusterID() {
			return nodes
		}
	}
	// A donor still takes writes. Until the first report the choice is by name, and not by who answered first.
	if r.samples >= samplesBeforeReport && slices.Contains(nodes, r.primary) && r.primary.last.status.on("wsrep_ready") {
		return []*server{r.primary}
	}
	synced := only(nodes, (*server).synced)
	return synced[:min(1, len(synced))]
}

// galeraSample looks at every node, as each acknowledges writes that the others have yet to apply.
func (r *replication) galeraSample(nominal *server, now lagline.Millis) (history string, sample lagline.Sample) {
	history, sample = nominal.last.clusterID(), lagline.Sample{Asked: now, Answered: now}
	if history == r.history {
		sample.Position = r.end
	}
	for _, s := range only(r.live(now), (*server).inPrimaryComponent) {
		sample.Asked, sample.Position = min(sample.Asked, s.last.asked), max(sample.Position, s.last.committed())
	}
	sample.Snapshot = fmt.Sprint(sample.Position)
	return history, sample
}

func (r *replication) galeraPosition(s *server) lagline.Position {
	// A node that joins may be emptied first.
	joining := strings.HasPrefix(strings.ToLower(s.last.status["wsrep_local_state_comment"]), "joining")
	if joining || s.last.clusterID() != r.history {
		if s.track.Dated() {
			s.track.Lose()
		}
		return 0
	}
	return s.last.committed()
}

// galeraQuorum lists a voter once for each unit of its weight. A vote that cannot be placed is lost in every failure.
func (r *replication) galeraQuorum(arbitrators []report.Place, now lagline.Millis) (quorum report.Quorum, votesKnown bool) {
	nodes := only(r.live(now), (*server).inPrimaryComponent)
	if !slices.ContainsFunc(nodes, func(s *server) bool { return s.last.maySplit() }) {
		quorum.Members = names(only(nodes, func(s *server) bool { return s.synced() && s != r.primary }))
	}
	quorum.Members = slices.Insert(quorum.Members, 0, r.primary.Name)
	quorum.Acks = len(quorum.Members)
	for _, s := range nodes {
		quorum.Voters = append(quorum.Voters, slices.Repeat([]string{s.Name}, min(s.last.galera.number("pc.weight"), maxVotes+1))...)
	}
	others := max(r.last.status.number("wsrep_cluster_size")-len(nodes), r.last.status.number("wsrep_cluster_weight")-len(quorum.Voters))
	if len(quorum.Voters)+others > maxVotes {
		quorum.Voters = nil
		return quorum, false
	}
	for i := range others {
		witness := report.Witness{ID: fmt.Sprint("voter/", i+1)}
		// With fewer running than are listed, nothing says which are.
		if i < len(arbitrators) && len(arbitrators) <= r.last.arbitrators() {
			witness.Place = outside(arbitrators[i])
		}
		quorum.Witnesses = append(quorum.Witnesses, witness)
	}
	return quorum, true
}

func (r reading) galeraFailover(automatic bool) *report.Failover {
	// The options are ISO 8601 periods, such as PT7.5S.
	seconds := func(option string, standard float64) float64 {
		if period, err := time.ParseDuration(strings.ToLower(strings.TrimPrefix(r.galera[option], "PT"))); err == nil && period > 0 {
			return period.Seconds()
		}
		return standard
	}
	suspect := seconds("evs.suspect_timeout", 5)
	return &report.Failover{
		Automatic:      automatic,
		DetectSeconds:  &report.Range{Low: suspect, High: max(suspect, seconds("evs.inactive_timeout", 15))},
		PromoteSeconds: &report.Range{High: seconds("evs.install_timeout", 7.5)},
		Mode:           "In Galera every synced node has received a write before it is acknowledged, but may not have flushed it.",
	}
}
