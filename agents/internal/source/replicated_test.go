package source

import (
	"testing"
	"time"
)

func TestScheduledLagIsNeverBelowTheLagAtTheEndOfATransfer(t *testing.T) {
	for transfer, want := range map[time.Duration]float64{0: 1500, 5 * time.Minute: 1500, 6 * time.Minute: 1800, 30 * time.Minute: 3600} {
		if got := ScheduledLag(20*time.Minute, transfer); got != want {
			t.Errorf("a transfer of %v: got %v, want %v", transfer, got, want)
		}
	}
}
