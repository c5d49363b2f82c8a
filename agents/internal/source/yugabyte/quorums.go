package yugabyte

import (
	"math"
	"slices"

	"highwater.dev/agent/internal/report"
)

// maxQuorums is the server's limit for a dataset.
const maxQuorums = 20

// layout reduces a sharded database to what the server judges. The server takes a dataset to be whole if its primary
// survives or if ANY quorum holds, but a universe is whole only if EVERY tablet is. So only the worst tablet's quorum
// has members, and the nominal primary is a voter whose loss exposes it. The other quorums only vote.
type layout struct {
	tablets []group
	masters group
	worst   group
	primary *peer
}

func newLayout(tablets []group, masters group) layout {
	l := layout{tablets: tablets, masters: masters}
	var highest []int
	// The masters' catalog is a tablet too, but it stands for the universe only if it is more exposed than all others.
	for i, g := range slices.Concat(tablets, []group{masters}) {
		if i == len(tablets) && l.primary == nil {
			break
		}
		urgency := -g.spare()
		if i == len(tablets) {
			urgency = math.MinInt
		}
		var losses [cluster + 1][]failure
		for _, d := range dimensions {
			losses[d] = g.losses(d)
		}
		for _, p := range g.live() {
			var rank []int
			for _, d := range dimensions {
				rank = append(rank, min(1, len(exposedBy(losses[d], p))))
			}
			// Ties go to the first, and never to a tablet's leader, so that the choice is stable.
			if rank = append(rank, urgency); slices.Compare(rank, highest) > 0 {
				highest, l.worst, l.primary = rank, g, p
			}
		}
	}
	return l
}

func exposedBy(losses []failure, p *peer) []failure {
	return slices.DeleteFunc(slices.Clone(losses), func(f failure) bool { return !f.destroys(p) })
}

// hidesLoss says whether the masters or another tablet can lose writes to a kind of failure that the worst survives.
func (l layout) hidesLoss(d dimension) bool {
	loses := func(g group) bool { return len(g.losses(d)) > 0 }
	return len(exposedBy(l.worst.losses(d), l.primary)) == 0 && (loses(l.masters) || slices.ContainsFunc(l.tablets, loses))
}

func (l layout) ridesOut(d dimension) bool {
	stops := func(g group) bool { return len(g.outages(d)) > 0 }
	return !stops(l.masters) && !slices.ContainsFunc(l.tablets, stops)
}

func (l layout) copies(tservers group) (copies []report.Copy) {
	var ridden []dimension
	for _, d := range dimensions {
		if l.ridesOut(d) {
			ridden = append(ridden, d)
		}
	}
	masters := l.worst.where(func(p *peer) bool { return !slices.Contains(tservers, p) })
	for _, p := range slices.Concat(tservers, masters).live() {
		c := p.home
		c.ID, c.Kind, c.Source = p.id, report.Replica, sourceName
		c.Partial = !slices.Contains(l.worst, p)
		for _, d := range ridden {
			// The server takes a primary that is tied to no node to be down with every node, beside that node's own voter.
			if name := d.of(&c.Place); *name == report.Any {
				*name = *d.of(&p.runs)
			}
		}
		if p != l.primary {
			copies = append(copies, c)
			continue
		}
		c.Kind = report.Primary
		for _, d := range dimensions {
			if l.hidesLoss(d) {
				c.Place.Blur(d.of(&c.Place))
				c.Storage, c.Question = nil, nil
			}
		}
		copies = slices.Insert(copies, 0, c)
	}
	return copies
}

// quorums counts the masters against the loss of a pod only if that pod may be theirs.
func (l layout) quorums(runsMasters bool) []report.Quorum {
	worst := report.Quorum{Acks: l.worst.majority(), Floor: l.worst.majority(), Witnesses: l.worst.voters()}
	for _, p := range l.worst.live() {
		worst.Members = append(worst.Members, p.id)
	}
	for _, g := range l.tablets {
		// The loss of a pod is judged by this floor alone.
		worst.Floor = max(worst.Floor, len(worst.Members)-g.spare())
	}
	if runsMasters {
		worst.Floor = max(worst.Floor, len(worst.Members)-l.masters.spare())
	}
	quorums := []report.Quorum{worst, votingOnly(l.masters.voters())}
	covered := map[failure]bool{}
	for i, g := range slices.Concat([]group{l.worst}, l.tablets) {
		known := len(covered)
		for _, d := range dimensions {
			for _, f := range g.outages(d) {
				covered[f] = true
			}
		}
		// A set of voters that stops with no further failure changes no figure.
		if i > 0 && len(covered) > known {
			quorums = append(quorums, votingOnly(g.voters()))
		}
	}
	if len(quorums) > maxQuorums {
		return append(quorums[:maxQuorums-1], votingOnly([]report.Witness{{ID: "the voters of further tablets"}}))
	}
	return quorums
}

// votingOnly has no members, so it can take a majority away but never vouch for a write.
func votingOnly(voters []report.Witness) report.Quorum {
	return report.Quorum{Acks: len(voters)/2 + 1, Members: []string{}, Witnesses: voters}
}
