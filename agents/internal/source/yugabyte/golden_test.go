package yugabyte

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/sourcetest"
)

func TestGolden(t *testing.T) {
	for name, change := range map[string]func(*fake){
		"article-three-zones": func(*fake) {},
		"two-zones":           func(f *fake) { *f = *newFake("a b b", []int{0, 1, 2}) },
		"one-bad-tablet":      func(f *fake) { *f = *newFake("a b c a b c", []int{0, 1, 2}, []int{3, 4, 5}, []int{0, 2, 5}) },
		"typed-zone-is-wrong": func(f *fake) { f.pod(2).Place.Zone, f.pod(2).Volumes[0].Primary.Place.Zone = "b", "b" },
		"dead-but-alive":      func(f *fake) { f.tservers[2]["time_since_hb_sec"] = 40 },
		"majority-lost":       func(f *fake) { f.tservers[1]["status"], f.tservers[2]["status"] = "DEAD", "DEAD" },
		"back-with-no-data":   func(f *fake) { f.tservers[1]["permanent_uuid"] = "new" },
		"not-yet-a-voter": func(f *fake) {
			f.tablets[0]["replicas"].([]object)[2]["type"] = "PRE_VOTER"
			f.pages["/api/v1/tablet-under-replication"] = `{"underreplicated_tablets":[{"table_uuid":"t","tablet_uuid":"x"}]}`
		},
		"leaderless": func(f *fake) {
			f.pages["/api/v1/tablet-replication"] = `{"leaderless_tablets":[{"table_uuid":"t","tablet_uuid":"x","reason":"No valid leader lease"}]}`
		},
		"masters-in-one-zone": func(f *fake) {
			for _, pod := range f.inventory.Workloads[0].Pods {
				pod.Place.Zone = "b"
			}
		},
		"master-down": func(f *fake) { f.masters[2]["error"] = object{"code": "NETWORK_ERROR"} },
		"cloud-disks": func(f *fake) {
			for _, volume := range f.inventory.Workloads[1].Volumes {
				volume.Primary.Place.Node = report.Any
			}
		},
		"volume-snapshots": func(f *fake) {
			for _, volume := range f.inventory.Workloads[1].Volumes {
				volume.Points = []report.Copy{{ID: "snap-" + volume.ID, Kind: report.Snapshot, Source: "csi", DataTime: sourcetest.Now.Add(-time.Hour)}}
				volume.Mirrors = []source.Mirror{{Copy: report.Copy{ID: "mirror", Kind: report.Replica}, DataTime: sourcetest.Now}}
			}
		},
		"slow-flags": func(f *fake) {
			f.flags["durable_wal_write"] = "true"
			f.pages["yb-tserver-1/api/v1/varz"] = `{"flags":[{"name":"leader_lease_duration_ms","value":"8000"},{"name":"raft_heartbeat_interval_ms","value":"1000"},{"name":"durable_wal_write","value":"true"}]}`
		},
		"tserver-elsewhere": func(f *fake) {
			w := f.inventory.Workloads[1]
			w.Pods, w.Volumes = w.Pods[:2], w.Volumes[:2]
		},
		"outside": func(f *fake) {
			f.config = "yugabyte:\n  universes:\n    - {name: ledger, masters: ['http://master-1:7000']}\n"
			f.inventory = &source.Inventory{}
		},
		"xcluster": func(f *fake) { f.withXCluster("2500000", "500000") },
	} {
		t.Run(name, func(t *testing.T) {
			f := threeZones()
			change(f)
			sourcetest.Compare(t, "testdata/"+name+".golden", f.draft(t))
		})
	}
}

func TestLeadersAndReleasesChangeNothing(t *testing.T) {
	f := newFake("a b c a b c", []int{0, 1, 2}, []int{3, 4, 5}, []int{0, 4, 2})
	want := sourcetest.Describe(f.draft(t))
	f.tablets[0]["leader"] = "uuid-2"
	slices.Reverse(f.tablets)
	slices.Reverse(f.masters)
	for _, entry := range f.tservers {
		delete(entry, "permanent_uuid")
		delete(entry, "zone")
	}
	f.pages["/api/v1/tablet-under-replication"], f.pages["master-0/api/v1/is-leader"] = http.StatusNotFound, hang
	if got := sourcetest.Describe(f.draft(t)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestEachListedWorkloadRestsOnTheUniverse(t *testing.T) {
	f := threeZones()
	f.config += "      otherWorkloads: [{namespace: db, name: yb-master}]\n"
	f.masters[2]["role"] = "UNKNOWN_ROLE"
	draft := f.draft(t)
	for _, w := range f.inventory.Workloads {
		// With one master down, the loss of another's pod stops the universe.
		if got := draft.Workload(w.WorkloadRef).Datasets; len(got) != 1 || got[0].Quorums[0].Floor != 3 {
			t.Errorf("%s has %+v", w.Name, got)
		}
	}
}
