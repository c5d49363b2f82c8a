package source

import (
	"testing"

	"highwater.dev/agent/internal/report"
)

func TestSnapshotsMoveWithTheirStorage(t *testing.T) {
	on := func(node, zone string) report.Place {
		return report.Place{Node: node, Zone: zone, Cluster: report.Self}
	}
	v := Volume{
		Primary: report.Copy{ID: "data", Place: on("c1", "c")},
		Points:  []report.Copy{{Place: on("c1", "c"), Needs: []string{"data"}}},
	}
	v.RestOn(&report.Storage{Copies: []report.StorageCopy{{Place: on("a1", "a")}, {Place: on("a2", "a")}, {Place: on("b1", "b")}}}, 2)
	if want := on(report.Any, "a"); v.Primary.Place != want || v.Points[0].Place != want {
		t.Errorf("got %+v", v)
	}
	if v.Unplace(); v.Points[0].Place != (report.Place{Cluster: report.Self, ZoneVaries: true, RegionVaries: true}) {
		t.Errorf("got %+v", v)
	}
}

func TestStorageThatMayAcknowledgeInOneZoneSpansNone(t *testing.T) {
	var v Volume
	v.RestOn(&report.Storage{Quorums: []report.Quorum{{Acks: 2}}, Copies: []report.StorageCopy{
		{Place: report.Place{Node: "a1", Zone: "a"}}, {Place: report.Place{Node: "a2", Zone: "a"}}, {Place: report.Place{Node: "b1", Zone: "b"}},
	}}, 3)
	if want := (report.Place{Node: report.Any, Cluster: report.Self, ZoneVaries: true}); v.Primary.Place != want {
		t.Errorf("got %+v", v.Primary.Place)
	}
}
