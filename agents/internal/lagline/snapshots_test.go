package lagline

import (
	"testing"
	"time"

	"highwater.dev/agent/internal/report"
)

func TestSnapshotOfAStandbyIsAsOldAsItsLag(t *testing.T) {
	start, ages := time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC), SnapshotAges{wasStandby: true}
	ages.note(lagSpan{start, start.Add(30 * time.Second), 40 * time.Second})
	for _, when := range []string{"at first", "once the lag is forgotten"} {
		points := []report.Copy{{ID: "s", DataTime: start.Add(10 * time.Second)}}
		ages.Date(points)
		if got := points[0]; got.Partial || !got.DataTime.Equal(start.Add(-30*time.Second)) {
			t.Errorf("%s: got %+v", when, got)
		}
		ages.note(lagSpan{from: start.Add(2 * lagMemory), until: start.Add(3 * lagMemory)})
	}
}
