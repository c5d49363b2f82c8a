package patroni

import (
	"net"
	"slices"
	"strconv"

	"highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const (
	// DatasetID is the PostgreSQL probe's too.
	DatasetID = "postgres"
	// DefaultPort is that of the REST API.
	DefaultPort = 8008
)

// Target is a cluster that an operator's reader found, and leaves in the inventory for the probe.
type Target struct {
	Workload *source.Workload
	// Members are named after their pods.
	Members []member.Member
	Scheme  string
	Port    int
	// Declared is what the operator's object asks for.
	Declared Settings
}

// urlOf is empty for a member with no pod, or whose pod has no address.
func (t *Target) urlOf(name string) string {
	for _, pod := range t.Workload.Pods {
		if pod.Name == name && pod.IP != "" {
			return t.Scheme + "://" + net.JoinHostPort(pod.IP, strconv.Itoa(t.Port))
		}
	}
	return ""
}

// Describe joins members into one dataset, and names the volumes whose place it takes.
// If none of them is called primary, none counts as holding every write.
func Describe(sourceName string, members []member.Member, primary string) (dataset report.Dataset, volumeIDs []string) {
	recovery := &report.Recovery{}
	dataset = report.Dataset{ID: DatasetID, Recovery: recovery}
	if i := slices.IndexFunc(members, func(m member.Member) bool { return m.Name == primary }); i >= 0 {
		recovery.Reschedule, dataset.Schedules = members[i].Reschedule(), members[i].Schedules()
	} else {
		dataset.Copies = []report.Copy{{ID: "primary", Kind: report.Primary, Source: sourceName, Place: report.Place{Cluster: report.Self}, Partial: true}}
	}
	listed := map[string]bool{}
	for _, m := range members {
		live := m.Home()
		live.ID, live.Kind, live.Source = m.Name, report.Replica, sourceName
		var size int64
		for _, volume := range m.Volumes {
			volumeIDs, size = append(volumeIDs, volume.ID), size+volume.SizeBytes
			live.Partial = live.Partial || volume.Primary.Partial
			recovery.Restores = member.JoinRestores(recovery.Restores, volume.Restores)
		}
		if m.Name == primary {
			live.Kind = report.Primary
		}
		dataset.SizeBytes, dataset.Copies = max(dataset.SizeBytes, size), append(dataset.Copies, live)
		dataset.Schedules = member.JoinSchedules(dataset.Schedules, m.Schedules())
		for _, point := range m.RestorePoints() {
			if m.Name != primary {
				// Nothing says how far behind the standby was at the cut.
				point.Partial, point.Question = true, nil
			}
			// Members can share a volume.
			if !listed[point.ID] {
				listed[point.ID], dataset.Copies = true, append(dataset.Copies, point)
			}
		}
	}
	return dataset, volumeIDs
}

// Undate stops a standby cluster's restore points from counting, as nothing says how far behind it was at each cut.
func Undate(dataset *report.Dataset) {
	for i := range dataset.Copies {
		if each := &dataset.Copies[i]; each.Kind == report.Snapshot || each.Kind == report.Backup {
			each.Partial, each.Question = true, nil
		}
	}
}
