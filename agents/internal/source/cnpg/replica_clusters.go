package cnpg

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"highwater.dev/agent/internal/report"
)

const (
	// The postgres probe gives the same id to a standby that it can't place.
	remotePrefix    = "standby/"
	remoteRetention = 7 * 24 * time.Hour
	maxRemotes      = 20
)

// joinReplicaClusters lists each replica cluster as a copy of the one cluster here that it can be following.
// The server joins any other to its source, by their identities.
func joinReplicaClusters(databases []*database) {
	bySystem := map[string][]*database{}
	for _, d := range databases {
		if !d.replica && d.systemID != "" {
			bySystem[d.systemID] = append(bySystem[d.systemID], d)
			d.identify()
		}
	}
	for _, d := range databases {
		if !d.replica {
			continue
		}
		message := "This is a replica cluster of a database elsewhere. Its own backups and archive do not count, as nothing dates them."
		if sources := bySystem[d.systemID]; len(sources) == 1 {
			sources[0].addReplicaCluster(d)
			message = "This is a replica cluster of cluster " + sources[0].key.String() +
				". Nothing here shows how far behind it is, so its backups and archive do not count. Set the target on its source."
		} else {
			d.describeStandbySide()
		}
		d.workload.Findings = append(d.workload.Findings, report.Findingf(report.Info, "replica-cluster", "%s", message))
	}
}

func (d *database) identify() {
	if d.systemID != "" && d.timeline > 0 {
		d.dataset.Identity = &report.Identity{
			System: report.Clip("postgres/"+d.systemID, report.MaxNameBytes), Epoch: strconv.FormatInt(d.timeline, 10), Standby: d.replica,
		}
	}
}

// describeStandbySide leaves the dataset with no primary. The designated one streams from the source, and feeds the rest.
func (d *database) describeStandbySide() {
	d.identify()
	d.dataset.Recovery.Failover = nil
	for i := range d.dataset.Copies {
		c := &d.dataset.Copies[i]
		if c.Kind == report.Primary && d.pod(c.ID).Ready {
			c.KnownAs = d.knownAs
		}
		if c.Kind == report.Primary || c.Kind == report.Replica {
			c.Kind, c.ByHand, c.MaxLagSeconds, c.DelaySeconds = report.Replica, true, 0, max(0, d.applyDelay.Seconds())
		}
	}
}

// remoteID names a standby that is no instance of this cluster. A default name could be anyone's, so it gets "".
func (d *database) remoteID(name string) string {
	if _, ours := d.members[name]; ours || name == "" || name == "walreceiver" || len(name) > 63 {
		return ""
	}
	return remotePrefix + name
}

// remotes are the standbys that only the primary's metrics tell of. Their own agents place them.
func (p *progress) remotes() (copies []report.Copy) {
	for _, id := range slices.Sorted(maps.Keys(p.held)) {
		if name, remote := strings.CutPrefix(id, remotePrefix); remote && len(copies) < maxRemotes {
			copies = append(copies, report.Copy{ID: id, Kind: report.Replica, Source: probeName, Label: name, KnownAs: name, ByHand: true})
		}
	}
	return copies
}

func (d *database) addReplicaCluster(follower *database) {
	replica := follower.home(follower.primary, report.Replica)
	replica.ID, replica.Label = "cluster/"+follower.key.String(), report.Clip("Replica cluster "+follower.key.String(), report.MaxNameBytes)
	replica.DelaySeconds = max(0, follower.applyDelay.Seconds())
	if failover := d.dataset.Recovery.Failover; failover != nil && d.mayOutliveInstances(replica.Place) {
		// A dataset has one way to fail over, and only a person promotes a replica cluster.
		failover.Automatic = false
	}
	d.dataset.Copies = append(d.dataset.Copies, replica)
	if address := follower.pod(follower.primary).IP; address != "" {
		d.followers = withOverrides(d.followers, map[string]string{address: replica.ID})
	}
}

// mayOutliveInstances says whether one failure could take every instance and spare this place.
func (d *database) mayOutliveInstances(place report.Place) bool {
	primary := d.members[d.primary].Home().Place
	for _, of := range []func(report.Place) string{
		func(p report.Place) string { return p.Node },
		func(p report.Place) string { return p.Zone },
		func(p report.Place) string { return p.Region },
	} {
		spared := func(p report.Place) bool { return of(p) == report.Any || of(p) != "" && of(p) != of(primary) }
		if spared(place) && !slices.ContainsFunc(d.standbys, func(name string) bool { return spared(d.members[name].Home().Place) }) {
			return true
		}
	}
	return false
}
