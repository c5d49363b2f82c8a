package portworx

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

const maxReplicas = 3

// metro is one Portworx cluster that spans the sites of two Kubernetes clusters.
type metro struct {
	local, remote string
	// behind are the sites that are inactive or not in sync.
	behind     []string
	hasWitness bool
}

// metroOf is nil where Portworx has a single domain.
func metroOf(view object.View) *metro {
	for _, status := range domainStatuses.All(view) {
		if len(status.all) < 2 {
			continue
		}
		m := &metro{}
		for _, d := range status.all {
			switch {
			// Only its name marks the domain that holds no data.
			case strings.Contains(strings.ToLower(d.name), "witness"):
				m.hasWitness = m.hasWitness || d.active
				continue
			case d.name == status.local:
				m.local = d.name
			case m.remote == "" || d.name < m.remote:
				m.remote = d.name
			}
			if !d.active || !d.inSync {
				m.behind = append(m.behind, d.name)
			}
		}
		slices.Sort(m.behind)
		return m
	}
	return nil
}

// placeVolume leaves the user's question open for a volume that states no replication factor.
func placeVolume(view object.View, w *source.Workload, volume *source.Volume, m *metro) {
	attributes, parameters := kubernetes.AttributesOf(view, volume), kubernetes.ParametersOf(view, volume)
	setting := func(key string) string { return strings.TrimSpace(cmp.Or(attributes[key], parameters[key])) }
	// Portworx only passes these through, to an array or an NFS server.
	if setting("backend") != "" || setting("proxy_endpoint") != "" {
		return
	}
	replicas, err := strconv.Atoi(setting("repl"))
	stated := err == nil && replicas >= 1 && replicas <= maxReplicas
	if !stated {
		replicas = 1
		if setting("repl") != "" {
			w.Warnf("portworx-unreadable", "The repl of claim %s is not 1, 2 or 3, so it counts with one replica.", volume.ID)
		}
	}
	pinned := setting("nodes") != "" || setting("zones") != "" || setting("racks") != ""
	region := volume.Primary.Place.Region
	switch {
	case m == nil:
	case replicas < 2:
		w.Warnf("portworx-metro-one-replica", "Claim %s is known to have only one replica, so Metro DR does not protect it. Use a class with repl 2.", volume.ID)
	case m.local == "" || m.remote == "":
		replicas = 1
		w.Warnf("portworx-metro-behind", "Stork does not show both sites of Metro DR, so one replica counts. Run: storkctl get clusterdomainsstatus")
	case len(m.behind) > 0:
		replicas = 1
		w.Warnf("portworx-metro-behind", "Metro DR is inactive or not in sync in %s, so one replica counts. Run: storkctl get clusterdomainsstatus", strings.Join(m.behind, " and "))
	case pinned:
		w.Warnf("portworx-metro-pinned", "The class of claim %s picks its replicas' nodes, racks or zones, so none is known to be at the other site.", volume.ID)
	default:
		if !m.hasWitness {
			w.Warnf("portworx-no-witness", "Metro DR shows no active witness, so losing either site may stop both. Add a witness node at a third site.")
		}
		volume.Settle(report.Place{Node: report.Any, Zone: report.Any, Region: region, Cluster: report.Any}, m.storage(region))
		return
	}
	if stated {
		place := report.Place{Region: region, Cluster: report.Self}
		// Where nodes carry zones, a replica may be in any of them.
		place.ZoneVaries = slices.ContainsFunc(w.Pods, func(pod *source.Pod) bool { return pod.Place.Zone != "" })
		storage := onSeparateNodes(replicas, place)
		if replicas > 1 {
			place.Node = report.Any
		}
		volume.Settle(place, storage)
	}
}

// onSeparateNodes claims nothing of zones: only Portworx's own API knows which nodes it chose.
func onSeparateNodes(replicas int, place report.Place) *report.Storage {
	storage := &report.Storage{Source: sourceName}
	quorum := report.Quorum{Acks: replicas, SpreadAcross: "node"}
	for i := range replicas {
		id := fmt.Sprint("replica-", i+1)
		storage.Copies = append(storage.Copies, report.StorageCopy{ID: id, Kind: report.Replica, Place: place})
		quorum.Members = append(quorum.Members, id)
	}
	storage.Quorums = []report.Quorum{quorum}
	return storage
}

// storage has one copy for each site, and takes the sites for zones of one region.
func (m *metro) storage(region string) *report.Storage {
	here := report.Place{Region: region, Cluster: report.Self}
	there := report.Place{Node: report.Any, Zone: report.Any, Region: region, Cluster: report.Any}
	local, remote := report.Clip("domain/"+m.local, report.MaxNameBytes), report.Clip("domain/"+m.remote, report.MaxNameBytes)
	copies := []report.StorageCopy{{ID: local, Kind: report.Replica, Place: here}, {ID: remote, Kind: report.Replica, Place: there}}
	// The witness keeps Portworx running, but only a person moves the workload to the other site. So it gets no
	// vote here, and one site alone is no majority.
	here.Node = report.Any
	sites := []report.Witness{{ID: "this site", Place: here}, {ID: "other site", Place: there}}
	return &report.Storage{Source: sourceName, Copies: copies, Quorums: []report.Quorum{{Acks: 2, Members: []string{local, remote}, Witnesses: sites}}}
}
