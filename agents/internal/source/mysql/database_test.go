package mysql

import (
	"slices"
	"testing"
	"time"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

func TestPodsMakeOneDataset(t *testing.T) {
	ref, hourAgo := report.WorkloadRef{Namespace: "shop", Kind: "StatefulSet", Name: "db"}, time.Now().Add(-time.Hour)
	workload := &source.Workload{WorkloadRef: ref}
	for _, name := range []string{"a", "b"} {
		volume := &source.Volume{
			ID: "data-" + name, SizeBytes: 10, Primary: report.Copy{Kind: report.Primary, Place: report.Place{Zone: "zone-" + name}},
			Points: []report.Copy{{ID: "of-" + name, Kind: report.Snapshot, DataTime: hourAgo, UsableFrom: hourAgo}},
		}
		workload.Pods = append(workload.Pods, &source.Pod{Name: name, IP: "ip-" + name, Volumes: []*source.Volume{volume}})
		workload.Volumes = append(workload.Volumes, volume)
	}
	inventory, s := &source.Inventory{Workloads: []*source.Workload{workload}}, semiSyncPair(t)
	s.database = &database{config: databaseConfig{Workload: &ref, DSN: "mysql://u@:3307"}}
	s.observe(inventory)
	if got := s.servers[1].address; got.host != "ip-b" || got.port != "3307" {
		t.Errorf("the address is %+v", got)
	}
	s.run(2000)
	// A pod that is gone is still a copy, as its volume is left.
	workload.Pods = workload.Pods[:1]
	s.observe(inventory)

	draft := source.NewDraft(time.Now(), inventory)
	failure := s.contribute(draft, s.now, 0)
	datasets := draft.Workload(ref).Datasets
	if failure != "" || len(datasets) != 1 || datasets[0].SizeBytes != 10 {
		t.Fatalf("got %+v, %q", datasets, failure)
	}
	var counted []string
	for _, c := range datasets[0].Copies {
		if !c.Partial {
			counted = append(counted, c.Kind+" "+c.ID+" "+c.Place.Zone)
		}
	}
	// The replica's lag an hour ago is unknown, so its snapshot cannot be dated.
	if want := []string{"primary a zone-a", "replica b zone-b", "snapshot of-a "}; !slices.Equal(counted, want) {
		t.Errorf("got %q, want %q", counted, want)
	}
}
