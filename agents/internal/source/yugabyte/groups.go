package yugabyte

import (
	"maps"
	"slices"

	"highwater.dev/agent/internal/report"
)

type dimension int

// From the narrowest failure to the widest.
const (
	node dimension = iota
	zone
	region
	cluster
)

var dimensions = []dimension{node, zone, region, cluster}

func (d dimension) String() string { return [...]string{"node", "zone", "region", "cluster"}[d] }

func (d dimension) of(place *report.Place) *string {
	return [...]*string{&place.Node, &place.Zone, &place.Region, &place.Cluster}[d]
}

// failure is the loss of one place. With no name it takes only what has no known place.
type failure struct {
	dimension dimension
	name      string
}

func (f failure) strikes(place report.Place) bool {
	name := *f.dimension.of(&place)
	return name == "" || name == f.name
}

func (f failure) stops(p *peer) bool { return f.strikes(p.runs) || f.destroys(p) }

func (f failure) destroys(p *peer) bool {
	storage := p.home.Storage
	if storage == nil {
		return f.strikes(p.home.Place)
	}
	lost, acks := 0, 1
	for _, replica := range storage.Copies {
		if f.strikes(replica.Place) {
			lost++
		}
	}
	if len(storage.Quorums) > 0 {
		acks = storage.Quorums[0].Acks
	}
	return lost >= min(acks, len(storage.Copies))
}

// group is the voters of a Raft group: the masters, or all the tablets that have the same ones.
type group []*peer

func (g group) majority() int { return len(g)/2 + 1 }

func (g group) live() group { return g.where(func(p *peer) bool { return p.down == "" }) }

// spare is how many more voters it can lose.
func (g group) spare() int { return len(g.live()) - g.majority() }

func (g group) where(holds func(*peer) bool) group {
	return slices.DeleteFunc(slices.Clone(g), func(p *peer) bool { return !holds(p) })
}

// failures are those that can touch it.
func (g group) failures(d dimension) (failures []failure) {
	names := map[string]bool{"": true}
	for _, p := range g {
		names[*d.of(&p.runs)], names[*d.of(&p.home.Place)] = true, true
		if p.home.Storage != nil {
			for _, replica := range p.home.Storage.Copies {
				names[*d.of(&replica.Place)] = true
			}
		}
	}
	delete(names, report.Any)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		failures = append(failures, failure{d, name})
	}
	return failures
}

// outages are the failures that leave it without a majority.
func (g group) outages(d dimension) []failure {
	live, spare := g.live(), g.spare()
	return slices.DeleteFunc(live.failures(d), func(f failure) bool { return len(live.where(f.stops)) <= spare })
}

// losses are the failures that may take every copy of an acknowledged write.
func (g group) losses(d dimension) []failure {
	live := g.live()
	return slices.DeleteFunc(live.failures(d), func(f failure) bool { return len(live.where(f.destroys)) < min(g.majority(), len(live)) })
}

// voters are placed where they run, as a volume that outlives its node does not vote.
// One that is down has no place, so that every failure counts it as lost.
func (g group) voters() (voters []report.Witness) {
	for _, p := range g {
		if p.down == "" {
			voters = append(voters, report.Witness{ID: p.id, Place: p.runs})
		} else {
			voters = append(voters, report.Witness{ID: p.id + " (down)"})
		}
	}
	return voters
}
