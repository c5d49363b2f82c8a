package source

import (
	"math"
	"slices"
	"time"

	"highwater.dev/agent/internal/report"
)

// Relocate says where a volume really lives, and takes along the snapshots that were placed with it.
func (v *Volume) Relocate(place report.Place) {
	for i, point := range v.Points {
		if point.Question == nil && point.Place == v.Primary.Place && slices.Contains(point.Needs, v.Primary.ID) {
			v.Points[i].Place = place
		}
	}
	v.Primary.Place = place
}

// ScheduledLag is how many seconds a mirror trails just before its next transfer ends. The time that a transfer
// takes is rounded up to quarters of the interval, so that the figure does not change with each one.
func ScheduledLag(interval, transfer time.Duration) float64 {
	if interval <= 0 {
		return 0
	}
	quarter := interval.Seconds() / 4
	took := max(1, math.Ceil(transfer.Seconds()/quarter)) * quarter
	// A transfer that overruns puts off the next cut too.
	return min(max(interval.Seconds(), took)+took, 1e9)
}
