package report

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func TestAMonthOfFiveMinuteBackupsFitsAReport(t *testing.T) {
	copies := []Copy{{ID: "log", Kind: Log, Needs: []string{"7"}}, {ID: "weekly", Kind: Backup, Schedule: "weekly"}}
	for i := range 8640 {
		copies = append(copies, Copy{ID: fmt.Sprint(i), Kind: Backup, Schedule: "often", DataTime: time.Unix(int64(i)*300, 0)})
	}
	got := Workload{Datasets: []Dataset{{Copies: copies, Schedules: make([]Schedule, 101)}}}.Fitted().Datasets[0]
	if len(got.Copies) != 5000 || len(got.Schedules) != 100 {
		t.Errorf("got %d copies and %d schedules", len(got.Copies), len(got.Schedules))
	}
	for _, id := range []string{"log", "weekly", "0", "7", "8638", "8639"} {
		if !slices.ContainsFunc(got.Copies, func(c Copy) bool { return c.ID == id }) {
			t.Errorf("%s was dropped", id)
		}
	}
}
