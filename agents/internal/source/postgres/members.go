package postgres

import (
	"cmp"
	"slices"
	"strings"

	shared "highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// member is one PostgreSQL server of a database.
type member struct {
	name            string
	applicationName string
	// dsn is empty for a server that is seen only through its upstream.
	dsn string
	// place is where the data lives if there are no volumes.
	place report.Place

	isPod   bool
	podIP   string
	volumes []*source.Volume
}

func (m member) data() shared.Member {
	return shared.Member{Name: m.name, Place: m.place, Volumes: m.volumes}
}

func outsidePlace(place *report.Place) report.Place {
	var result report.Place
	if place != nil {
		result = *place
	}
	result.Cluster = cmp.Or(result.Cluster, report.Any)
	return result
}

// listMembers joins the config file with the workload's pods. workload is nil outside the cluster.
func listMembers(c databaseConfig, workload *source.Workload, previous []member) []member {
	var members []member
	if workload != nil {
		members = podMembers(c, workload, previous)
	}
	for _, listed := range c.Members {
		i := slices.IndexFunc(members, func(m member) bool { return m.name == listed.Name })
		switch {
		case i >= 0:
			members[i].dsn = cmp.Or(listed.DSN, members[i].dsn)
			members[i].applicationName = cmp.Or(listed.ApplicationName, listed.Name)
		case c.Workload == nil || listed.Place != nil:
			members = append(members, member{
				name:            listed.Name,
				applicationName: cmp.Or(listed.ApplicationName, listed.Name),
				dsn:             listed.DSN,
				place:           outsidePlace(listed.Place),
			})
		}
	}
	slices.SortFunc(members, func(a, b member) int { return cmp.Compare(a.name, b.name) })
	return members
}

func podMembers(c databaseConfig, workload *source.Workload, previous []member) []member {
	var members []member
	for _, pod := range workload.Pods {
		m := member{name: pod.Name, applicationName: pod.Name, place: pod.Place, isPod: true, podIP: pod.IP}
		if c.DSN != "" && pod.IP != "" {
			m.dsn = withHost(c.DSN, pod.IP)
		}
		for _, volume := range pod.Volumes {
			if len(c.Claims) == 0 || slices.ContainsFunc(c.Claims, func(p string) bool { return strings.HasPrefix(volume.ID, p) }) {
				m.volumes = append(m.volumes, volume)
			}
		}
		slices.SortFunc(m.volumes, func(a, b *source.Volume) int { return cmp.Compare(a.ID, b.ID) })
		members = append(members, m)
	}
	// A pod that is gone remains a copy while its volumes exist and no other pod has taken them.
	for _, old := range previous {
		kept := slices.DeleteFunc(slices.Clone(workload.Volumes), func(v *source.Volume) bool {
			return !old.holds(v) || slices.ContainsFunc(members, func(m member) bool { return m.name == old.name || m.holds(v) })
		})
		if len(kept) > 0 && len(kept) == len(old.volumes) {
			old.volumes, old.dsn, old.podIP = kept, "", ""
			members = append(members, old)
		}
	}
	return members
}

func (m member) holds(volume *source.Volume) bool {
	return slices.ContainsFunc(m.volumes, func(v *source.Volume) bool { return v.ID == volume.ID })
}

// identify names the copy behind a row of pg_stat_replication on the member called upstream.
// Clients that replay nothing, such as pg_basebackup, are not standbys and get "".
func identify(s sender, upstream string, members []member) string {
	if s.Logical || s.Flushed == 0 || s.Replayed == 0 {
		return ""
	}
	var byAddress []string
	for _, m := range members {
		if m.name == upstream {
			continue
		}
		if foldName(m.applicationName) == foldName(s.Name) {
			return m.name
		}
		if m.podIP != "" && m.podIP == s.Address {
			byAddress = append(byAddress, m.name)
		}
	}
	if len(byAddress) == 1 {
		return byAddress[0]
	}
	return unlistedPrefix + s.Name
}
