package mysql

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// A reading that is older is no evidence.
const maxReadingAge lagline.Millis = 5000

// server is one member of a database, and the last that was heard from it.
type server struct {
	member.Member
	isPod bool
	// address has no host while there is nothing to connect to.
	address address

	// last has no variables until it has answered. earlier is the reading before.
	last, earlier reading
	problem       problem

	track lagline.Track
	// attached is set once it has been seen receiving the primary's present log, so that its positions are in that log.
	attached bool
	ages     lagline.SnapshotAges
}

func (s *server) live(now lagline.Millis) bool {
	return s.problem == "" && s.last.variables != nil && now-s.last.asked <= maxReadingAge
}

// before returns its newest reading that was complete at a moment.
func (s *server) before(moment lagline.Millis) reading {
	if s.last.answered <= moment {
		return s.last
	}
	return s.earlier
}

func (s *server) cause() problem {
	if s.address.host == "" {
		return errNoAddress
	}
	return cmp.Or(s.problem, errUnreachable)
}

func (s *server) holds(volume *source.Volume) bool {
	return slices.ContainsFunc(s.Volumes, func(v *source.Volume) bool { return v.ID == volume.ID })
}

func outside(place report.Place) report.Place {
	place.Cluster = cmp.Or(place.Cluster, report.Any)
	return place
}

// listServers joins the config file with the workload's pods, and keeps what is known of those that stay.
func listServers(c databaseConfig, workload *source.Workload, previous []*server) []*server {
	byName := map[string]*server{}
	for _, pod := range workload.Pods {
		s := &server{Member: member.Member{Name: pod.Name, Place: pod.Place}, isPod: true}
		if at, err := parseDSN(c.DSN); err == nil {
			s.address, s.address.host = at, pod.IP
		}
		s.Volumes = slices.DeleteFunc(slices.Clone(pod.Volumes), func(v *source.Volume) bool {
			return len(c.Claims) > 0 && !slices.ContainsFunc(c.Claims, func(prefix string) bool { return strings.HasPrefix(v.ID, prefix) })
		})
		slices.SortFunc(s.Volumes, func(a, b *source.Volume) int { return cmp.Compare(a.ID, b.ID) })
		byName[pod.Name] = s
	}
	// A pod that is gone remains a copy while its volumes exist and no other pod has taken them.
	for _, old := range previous {
		free := slices.DeleteFunc(slices.Clone(workload.Volumes), func(v *source.Volume) bool {
			return !old.holds(v) || slices.ContainsFunc(workload.Pods, func(p *source.Pod) bool { return byName[p.Name].holds(v) })
		})
		if byName[old.Name] == nil && len(free) > 0 && len(free) == len(old.Volumes) {
			byName[old.Name] = &server{Member: member.Member{Name: old.Name, Volumes: free}, isPod: true}
		}
	}
	for _, listed := range c.Members {
		if byName[listed.Name] == nil {
			byName[listed.Name] = &server{Member: member.Member{Name: listed.Name, Place: outside(listed.Place)}}
		}
		byName[listed.Name].address, _ = parseDSN(listed.DSN) // readConfig has checked it.
	}
	for _, old := range previous {
		if next := byName[old.Name]; next != nil {
			old.Member, old.isPod, old.address = next.Member, next.isPod, next.address
			byName[old.Name] = old
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *server) int { return cmp.Compare(a.Name, b.Name) })
}
