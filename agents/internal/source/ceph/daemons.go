package ceph

import (
	"cmp"
	"fmt"
	"slices"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const maxMonitors = 100

// daemon is an OSD or a monitor.
type daemon struct {
	name   string
	labels map[string]string
	// place has no node while the daemon has none.
	place report.Place
	up    bool
}

// daemons are those of one cluster.
type daemons struct{ osds, monitors []daemon }

// daemonsOf finds them by namespace. Their own disks leave the report, which judges the volumes that they serve.
func daemonsOf(inventory *source.Inventory) map[string]*daemons {
	found := map[string]*daemons{}
	for _, w := range inventory.Workloads {
		d := daemon{name: w.Name, labels: w.AllLabels}
		for _, pod := range w.Pods {
			if !d.up {
				d.labels, d.place, d.up = pod.Labels, pod.Place, pod.Ready
			}
		}
		app := d.labels["app"]
		if app != "rook-ceph-osd" && app != "rook-ceph-mon" || d.labels["mon_canary"] == "true" {
			continue
		}
		all := cmp.Or(found[w.Namespace], &daemons{})
		if found[w.Namespace] = all; app == "rook-ceph-osd" {
			all.osds = append(all.osds, d)
		} else {
			all.monitors = append(all.monitors, d)
		}
		w.Volumes = nil
	}
	return found
}

// bucket is the OSD's place in the CRUSH map, which need not be where it runs: the "host" of a portable OSD is its
// claim. One with no such label is kept apart from nothing.
func (d daemon) bucket(domain string) string {
	return cmp.Or(d.labels["topology-location-"+domain], d.name)
}

// votersOf gives a monitor that is down or missing no place, so that every failure is judged without its vote.
func votersOf(c *cluster, monitors []daemon) []report.Witness {
	var voters []report.Witness
	for _, each := range monitors[:min(len(monitors), maxMonitors)] {
		voter := report.Witness{ID: each.name}
		if each.up {
			voter.Place = each.place
		}
		voters = append(voters, voter)
	}
	for len(voters) < c.monitors {
		voters = append(voters, report.Witness{ID: fmt.Sprint("missing-monitor-", len(voters)+1)})
	}
	// A monitor can be out of the quorum while its pod is ready.
	if c.fails("MON_DOWN") && !slices.ContainsFunc(voters, func(v report.Witness) bool { return v.Place == report.Place{} }) {
		voters[0].Place = report.Place{}
	}
	return voters
}
