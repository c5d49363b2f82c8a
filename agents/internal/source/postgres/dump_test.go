package postgres

import (
	"testing"
	"time"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

func TestADumpProtectsTheWholeDatabase(t *testing.T) {
	began := time.Now().Add(-time.Hour)
	primary, standby := zonalVolume("data-0", "a"), zonalVolume("data-1", "b")
	// The primary's claim is newer than the dump, which names only the standby's.
	primary.Created, standby.Created = began.Add(time.Minute), began.Add(-time.Minute)
	inventory := ordersInventory(
		&source.Pod{Name: "orders-0", IP: "10.0.0.1", Volumes: []*source.Volume{primary, zonalVolume("uploads-0", "a")}},
		&source.Pod{Name: "orders-1", IP: "10.0.0.2", Volumes: []*source.Volume{standby}},
	)
	inventory.Workloads[0].Dumps = []source.Dump{{Volumes: []string{"data-1"}, Schedule: report.Schedule{ID: "nightly"}, Points: []report.Copy{
		{ID: "dump", Kind: report.Backup, DataTime: began}, {ID: "of-earlier-data", Kind: report.Backup, DataTime: began.Add(-time.Hour)},
	}}}
	workload, _ := observeOrders(inventory, "data-")
	database, uploads := workload.Datasets[0], workload.Datasets[1]
	if got := findCopy(t, database, "dump"); got.Partial || !got.DataTime.Equal(began) || len(database.Copies) != 3 || len(database.Schedules) != 1 {
		t.Errorf("got %+v, want two members, one dump and its schedule", database)
	}
	if len(uploads.Copies) != 1 || uploads.Schedules != nil {
		t.Errorf("the dump covers %+v", uploads)
	}
}
