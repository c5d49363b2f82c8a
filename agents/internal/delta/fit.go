package delta

import (
	"slices"

	"highwater.dev/agent/internal/report"
)

// These keep a workload within the server's limits.
const (
	pointsPerDataset  = 4_000
	pointsPerWorkload = 10_000
	maxFindings       = 100
)

// fit leaves out the oldest restore points of a workload that has too many, which can only make it look worse.
func fit(workload report.Workload) report.Workload {
	total := 0
	for _, dataset := range workload.Datasets {
		total += len(dataset.Copies)
	}
	limit := pointsPerDataset
	if total > pointsPerWorkload {
		limit = min(limit, max(1, pointsPerWorkload/len(workload.Datasets)))
	}
	var findings []report.Finding
	for i, dataset := range workload.Datasets {
		if len(dataset.Copies) <= limit {
			continue
		}
		var live, points []report.Copy
		for _, c := range dataset.Copies {
			if c.Kind == report.Snapshot || c.Kind == report.Backup {
				points = append(points, c)
			} else {
				live = append(live, c)
			}
		}
		if len(points) > limit {
			slices.SortStableFunc(points, func(a, b report.Copy) int { return a.DataTime.Compare(b.DataTime) })
			workload.Datasets[i].Copies = append(live, points[len(points)-limit:]...)
			findings = []report.Finding{report.Findingf(report.Info, "too-many-restore-points",
				"Only the newest %d restore points of a dataset are reported, so the reach may be longer than shown.", limit)}
		}
	}
	for _, finding := range workload.Findings {
		if len(findings) < maxFindings && !slices.Contains(findings, finding) {
			findings = append(findings, finding)
		}
	}
	workload.Findings = findings
	return workload
}
