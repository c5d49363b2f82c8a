package member

import (
	"testing"
	"time"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

func TestOneStoresAnswerLocksOnlyASetThatItHoldsWhole(t *testing.T) {
	in := func(id, store string) *source.Volume {
		return &source.Volume{Points: []report.Copy{{ID: id, Kind: report.Backup, DataTime: time.Unix(1e9, 0), LockUnknown: store}}}
	}
	for other, want := range map[string]string{"a": "a", "b": "", "": ""} {
		points := Member{Volumes: []*source.Volume{in("data", "a"), in("wal", other)}}.RestorePoints()
		if len(points) != 1 || points[0].LockUnknown != want {
			t.Errorf("stores a and %q: got %+v", other, points)
		}
	}
}

func TestOneUnlocatedVolumeUnlocatesTheMember(t *testing.T) {
	known := report.Copy{Place: report.Place{Node: "n1", Zone: "eu-1a", Region: "eu-1", Cluster: report.Self}}
	unlocated := known
	unlocated.Question = &report.Question{Kind: report.VolumePlace, Subject: "san.example"}
	home := Member{Volumes: []*source.Volume{{Primary: known}, {Primary: unlocated}}}.Home()
	if home.Place != (report.Place{Region: "eu-1"}) || home.Question != nil {
		t.Errorf("got %+v", home)
	}
}
