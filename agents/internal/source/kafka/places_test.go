package kafka

import (
	"testing"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

func TestBrokerDiesWithStorageInAnotherZone(t *testing.T) {
	stored := report.Copy{Place: report.Place{Node: report.Any, Zone: "a", Region: "r", Cluster: report.Self}, Storage: &report.Storage{}}
	pod := &source.Pod{Place: report.Place{Node: "b1", Zone: "b", Region: "r"}, Volumes: []*source.Volume{{Primary: stored}}}
	if got, want := placeOfPod(pod), (report.Place{Node: "b1", Region: "r", Cluster: report.Self, ZoneVaries: true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
