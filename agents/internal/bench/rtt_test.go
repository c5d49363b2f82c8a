package bench

import (
	"testing"
	"time"
)

func TestSummaryHasTheFormOfPing(t *testing.T) {
	got := pingSummary("db:5432", 10, []float64{2, 4, 4, 4, 5, 5, 7, 9}, time.Second)
	want := "--- db:5432 ping statistics ---\n10 packets transmitted, 8 received, 20% packet loss, time 1000ms\n" +
		"rtt min/avg/max/mdev = 2.000/5.000/9.000/2.000 ms\n"
	if got != want {
		t.Errorf("got %q", got)
	}
}
