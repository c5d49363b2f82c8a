package postgres

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

var ordersRef = report.WorkloadRef{Namespace: "shop", Kind: "StatefulSet", Name: "orders"}

func zonalVolume(id, zone string, snapshots ...report.Copy) *source.Volume {
	place := report.Place{Node: report.Any, Zone: zone, Region: "eu", Cluster: report.Self}
	return &source.Volume{ID: id, SizeBytes: 10, Primary: report.Copy{ID: id, Kind: report.Primary, Place: place}, Points: snapshots}
}

func snapshotAt(id string, cut time.Time) report.Copy {
	return report.Copy{ID: id, Kind: report.Snapshot, DataTime: cut, UsableFrom: cut, Consistency: "crash"}
}

func ordersInventory(pods ...*source.Pod) *source.Inventory {
	workload := &source.Workload{WorkloadRef: ordersRef, Pods: pods}
	for _, pod := range pods {
		workload.Volumes = append(workload.Volumes, pod.Volumes...)
	}
	return &source.Inventory{Workloads: []*source.Workload{workload}}
}

// observeOrders reports once, with orders-0 as the primary and a standby that is known only by its address.
func observeOrders(inventory *source.Inventory, claims ...string) (workload report.Workload, failure string) {
	d := newDatabase(databaseConfig{Workload: &ordersRef, DSN: "user=u", Claims: claims}, lagline.NewClock(time.Now()), slog.New(slog.DiscardHandler))
	d.setMembers(inventory)
	primary, standby := healthyPrimary(), streaming("walreceiver", "async", 1000)
	standby.Address = "10.0.0.2"
	primary.Senders = []sender{standby}
	d.state.record("orders-0", primary)
	draft := source.NewDraft(time.Now(), inventory)
	failure = d.contribute(draft)
	return draft.Workload(ordersRef), failure
}

func TestPodsMakeOneDataset(t *testing.T) {
	hourAgo := time.Now().Add(-time.Hour)
	localWAL := zonalVolume("wal-0", "a", snapshotAt("wal-snap", hourAgo))
	localWAL.Primary.Place.Node = "n1"
	workload, failure := observeOrders(ordersInventory(
		&source.Pod{Name: "orders-0", IP: "10.0.0.1", Volumes: []*source.Volume{
			zonalVolume("data-0", "a", snapshotAt("whole", hourAgo), snapshotAt("alone", hourAgo.Add(time.Minute))),
			localWAL, zonalVolume("uploads-0", "a"),
		}},
		&source.Pod{Name: "orders-1", IP: "10.0.0.2", Volumes: []*source.Volume{zonalVolume("data-1", "b", snapshotAt("of-standby", hourAgo))}},
	), "data-", "wal-")
	if failure != "" || len(workload.Datasets) != 2 || workload.Datasets[1].ID != "uploads-0" {
		t.Fatalf("got %+v, %q, want the database and the volume that is no part of it", workload.Datasets, failure)
	}
	dataset := workload.Datasets[0]
	if got := findCopy(t, dataset, "orders-0"); got.Kind != report.Primary || got.Place.Node != "n1" {
		t.Errorf("the primary is %+v, and should die with the node of its WAL", got)
	}
	if got := findCopy(t, dataset, "orders-1"); got.Kind != report.Replica || got.Place.Zone != "b" {
		t.Errorf("the standby is %+v", got)
	}
	for id, partial := range map[string]bool{"whole": false, "alone": true, "of-standby": true} {
		if got := findCopy(t, dataset, id); got.Partial != partial {
			t.Errorf("snapshot %s has partial = %v", id, got.Partial)
		}
	}
	if got := codes(workload.Findings); slices.Contains(got, "postgres-standby-unlisted") || !slices.Contains(got, "postgres-snapshot-not-counted") {
		t.Errorf("findings are %v", got)
	}
}

func TestWhatCannotBeVouchedFor(t *testing.T) {
	for name, inventory := range map[string]*source.Inventory{
		"no such workload": {},
		"no volume":        ordersInventory(&source.Pod{Name: "orders-0", IP: "10.0.0.1"}),
	} {
		if _, failure := observeOrders(inventory); failure == "" {
			t.Errorf("%s: no failure", name)
		}
	}
}

func TestStandbyWithoutAVolumeDiesWithItsPod(t *testing.T) {
	workload, _ := observeOrders(ordersInventory(
		&source.Pod{Name: "orders-0", IP: "10.0.0.1", Volumes: []*source.Volume{zonalVolume("data-0", "a")}},
		&source.Pod{Name: "orders-1", IP: "10.0.0.2", Place: report.Place{Node: "n2", Zone: "b"}},
	))
	if got := findCopy(t, workload.Datasets[0], "orders-1").Place; got.Node != "n2" {
		t.Errorf("its place is %+v", got)
	}
}

func TestSnapshotFromBeforeAPromotionDoesNotCount(t *testing.T) {
	now := time.Now()
	for name, c := range map[string]struct {
		timeline  uint32
		promotion promotion
		counts    bool
	}{
		"never promoted":           {1, promotion{}, true},
		"promoted before the cut":  {3, promotion{3, now.Add(-2 * time.Hour)}, true},
		"promoted after the cut":   {3, promotion{3, now.Add(-time.Minute)}, false},
		"promoted again since":     {4, promotion{3, now.Add(-2 * time.Hour)}, false},
		"promoted at unknown time": {2, promotion{}, false},
	} {
		primary, ages := reading{Timeline: c.timeline, promotion: c.promotion}, lagline.SnapshotAges{}
		ages.NotePrimary(primary.primarySince(now), now, now)
		points := []report.Copy{snapshotAt("s", now.Add(-time.Hour))}
		if ages.Date(points); points[0].Partial == c.counts {
			t.Errorf("%s: partial is %v", name, points[0].Partial)
		}
	}
}

func TestSetOfSnapshotsIsAsWeakAsItsWeakest(t *testing.T) {
	cut := time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)
	data, wal := snapshotAt("data", cut.Add(time.Second)), snapshotAt("wal", cut)
	data.LockedUntil, wal.UsableFrom, wal.Needs = cut.Add(time.Hour), time.Time{}, []string{"wal-0"}
	points := (member{name: "orders-0", volumes: []*source.Volume{zonalVolume("data-0", "a", data), zonalVolume("wal-0", "a", wal)}}).data().RestorePoints()
	if len(points) != 1 {
		t.Fatalf("got %+v", points)
	}
	got := points[0]
	if !got.DataTime.Equal(cut) || got.Consistency != "none" || !got.UsableFrom.IsZero() || !got.LockedUntil.IsZero() || !slices.Equal(got.Needs, []string{"orders-0"}) {
		t.Errorf("got %+v", got)
	}
}
