package source

import (
	"slices"
	"time"

	"highwater.dev/agent/internal/report"
)

// Mirror is a live copy that trails the data, such as an asynchronous remote replica or an application's log.
type Mirror struct {
	// Copy is a report.Replica or report.Log. Give it no DataTime, which would change it with every report.
	Copy report.Copy
	// DataTime is the moment up to which it is known to hold every write. Zero is no evidence.
	DataTime time.Time
}

// Line is its lag at one moment, drawn as growing: nothing says that it has moved on since.
func (m Mirror) Line(ref report.WorkloadRef, datasetID string, at time.Time) (line report.LagLine, known bool) {
	// A report carries its time cut to the millisecond.
	lag := at.Truncate(time.Millisecond).Sub(m.DataTime).Round(time.Millisecond).Seconds()
	// A data time in the future proves nothing. The tolerance is the server's.
	if m.DataTime.IsZero() || lag < -5 {
		return line, false
	}
	points := [][2]float64{{0, max(lag, 0)}}
	if back := min(lag, 1); back > 0 {
		points = [][2]float64{{-back, lag - back}, {0, lag}}
	}
	return report.LagLine{WorkloadRef: ref, Dataset: datasetID, Copy: m.Copy.ID, Points: points}, true
}

// mirrorsOf are those that a dataset can be recovered from. For a database that means the mirrors of its primary's
// only volume: several volumes are not mirrored at one instant, and a standby's holds only what the standby held.
func (e *entry) mirrorsOf(dataset report.Dataset) []Mirror {
	for _, c := range dataset.Copies {
		if c.Kind != report.Primary {
			continue
		}
		var own []*Volume
		for _, pod := range e.pods {
			for _, volume := range pod.Volumes {
				if pod.Name == c.ID && slices.Contains(e.joined[dataset.ID], volume) {
					own = append(own, volume)
				}
			}
		}
		if len(own) == 1 {
			return own[0].Mirrors
		}
	}
	return nil
}

func withMirrors(dataset report.Dataset, mirrors []Mirror) report.Dataset {
	for _, mirror := range mirrors {
		dataset.Copies = append(slices.Clip(dataset.Copies), mirror.Copy)
	}
	return dataset
}
