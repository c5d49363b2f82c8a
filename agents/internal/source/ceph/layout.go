package ceph

import (
	"fmt"
	"maps"
	"slices"

	"highwater.dev/agent/internal/report"
)

// The levels of a place, from the narrowest.
const (
	node = iota
	zone
	region
	levels
)

func nameAt(place *report.Place, level int) *string {
	return [levels]*string{&place.Node, &place.Zone, &place.Region}[level]
}

// layout is where one pool keeps an object. CRUSH picks other OSDs for each, and a volume is many objects,
// so what counts is the worst choice that the rule allows.
type layout struct {
	pool
	// present pieces are sure to exist, and writes stop below floor.
	present, floor int
	// osds are those that have a node.
	osds []daemon
	// worst is the most pieces that one node, zone or region may hold.
	worst [levels]int
}

func layoutOf(c *cluster, p pool, osds []daemon) layout {
	if c.site != "" {
		// Every pool of a stretch cluster gets the one rule.
		p.domain, p.subDomain, p.perDomain = c.site, c.withinSite, 2
	}
	l := layout{pool: p, present: c.piecesOf(p, osds), floor: c.floorOf(p)}
	l.osds = slices.DeleteFunc(slices.Clone(osds), func(osd daemon) bool { return osd.place.Node == "" })
	for level := range levels {
		for _, name := range namesOf(l.osds, level) {
			within := map[string]map[string]bool{}
			for _, osd := range l.osds {
				if at := *nameAt(&osd.place, level); at == name || at == "" {
					add(within, osd.bucket(p.domain), osd.bucket(p.subDomain))
				}
			}
			l.worst[level] = max(l.worst[level], min(l.present, p.roomIn(within)))
		}
	}
	return l
}

func add(sets map[string]map[string]bool, key, member string) {
	if sets[key] == nil {
		sets[key] = map[string]bool{}
	}
	sets[key][member] = true
}

// roomIn is how many pieces of one object fit in some domains, each given with its sub-domains.
func (p pool) roomIn(domains map[string]map[string]bool) (pieces int) {
	for _, subDomains := range domains {
		pieces += min(p.perDomain, len(subDomains))
	}
	return pieces
}

func namesOf(osds []daemon, level int) []string {
	names := map[string]bool{}
	for _, osd := range osds {
		names[*nameAt(&osd.place, level)] = true
	}
	return slices.Sorted(maps.Keys(names))
}

func (l layout) survives(level int) bool { return l.present-l.worst[level] >= l.needed }
func (l layout) serves(level int) bool   { return l.present-l.worst[level] >= l.floor }

// reach counts the levels whose loss the data survives. To survive one is to survive the narrower ones.
func (l layout) reach() (reach int) {
	for reach < levels && l.survives(reach) {
		reach++
	}
	return reach
}

// weakest stands for pools that a volume needs all of.
func weakest(layouts []layout) layout {
	chosen := slices.MinFunc(layouts, func(a, b layout) int { return a.reach() - b.reach() })
	for level := range levels {
		if chosen.serves(level) && slices.ContainsFunc(layouts, func(l layout) bool { return !l.serves(level) }) {
			chosen.floor = chosen.present - chosen.worst[level] + 1
		}
	}
	return chosen
}

// span is what the whole pool dies with.
func (l layout) span() report.Place {
	span := report.Place{Cluster: report.Self}
	for level := range levels {
		if names := namesOf(l.osds, level); l.survives(level) {
			*nameAt(&span, level) = report.Any
		} else if len(names) == 1 {
			*nameAt(&span, level) = names[0]
		} else {
			span.Blur(nameAt(&span, level))
		}
	}
	return span
}

// certainNames places each piece where the rule has no choice, and is nil elsewhere.
func (l layout) certainNames(level int) (names []string) {
	domains := map[string][]daemon{}
	for _, osd := range l.osds {
		domains[osd.bucket(l.domain)] = append(domains[osd.bucket(l.domain)], osd)
	}
	if len(domains)*l.perDomain != l.present {
		return nil
	}
	for _, domain := range slices.Sorted(maps.Keys(domains)) {
		within := namesOf(domains[domain], level)
		if len(within) != 1 || within[0] == "" {
			return nil
		}
		names = append(names, slices.Repeat(within, l.perDomain)...)
	}
	return names
}

func (l layout) storage(voters []report.Witness) *report.Storage {
	storage := &report.Storage{Source: sourceName}
	// A write waits for every piece, and the data is lost once fewer than needed are left.
	quorum := report.Quorum{Acks: l.present - l.needed + 1, Floor: l.floor}
	piece := "replica"
	if l.needed > 1 {
		piece = "chunk"
	}
	for i := range l.present {
		id := fmt.Sprintf("%s-%d", piece, i+1)
		quorum.Members = append(quorum.Members, id)
		storage.Copies = append(storage.Copies, report.StorageCopy{ID: id, Kind: report.Replica, Place: report.Place{Cluster: report.Self}})
	}
	span := l.span()
	for level := range levels {
		names := l.certainNames(level)
		switch {
		case !l.survives(level):
			// Too few chunks are worth as little as none.
			names = slices.Repeat([]string{*nameAt(&span, level)}, l.present)
		case l.worst[level] == 1 && level != region:
			quorum.SpreadAcross = [...]string{"node", "zone"}[level]
		case names == nil:
			// A piece with no place is lost in every failure, and the others in none.
			names = append(make([]string, l.worst[level]), slices.Repeat([]string{report.Any}, l.present-l.worst[level])...)
		}
		if names == nil {
			names = make([]string, l.present)
		}
		for i, name := range names {
			place := &storage.Copies[i].Place
			if *nameAt(place, level) = name; name == "" && len(namesOf(l.osds, level)) > 1 {
				place.Blur(nameAt(place, level))
			}
		}
	}
	// Monitors get a quorum of their own, as the pool's rule does not keep them apart.
	storage.Quorums = []report.Quorum{quorum, {Acks: quorum.Acks, Members: quorum.Members, Witnesses: voters}}
	return storage
}
