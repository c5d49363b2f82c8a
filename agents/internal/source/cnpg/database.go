package cnpg

import (
	"maps"
	"slices"

	"highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// How long a dead node takes to be noticed, in seconds.
const detectLow, detectHigh = 40, 55

// database is one Cluster at one moment. The reader leaves it in the inventory for the probe.
type database struct {
	*cluster
	key      object.Key
	workload *source.Workload
	runs     []*backup
	members  map[string]member.Member
	// archive is nil where the log is thrown away, or goes somewhere unknown.
	archive *archive
	dataset report.Dataset

	// standbys are the ids of the instances that hold a whole copy and may acknowledge a commit.
	standbys []string
	// awaited is how many acknowledgements a commit waits for, and strangers how many could come from no known copy.
	awaited, strangers int
	// followers gives the id of a replica cluster's copy by its address.
	followers map[string]string
	// undated gives the standby behind each restore point that would count if its lag at the cut were known.
	undated map[string]string
	// lastSegment gives the last segment that a backup needs from the archive.
	lastSegment map[string]segment
}

type segment struct {
	number float64
	// closed is set where the backup itself ended the segment, as one of a primary does.
	closed bool
}

func (d *database) findInstances() (hasPrimary bool) {
	d.members = map[string]member.Member{}
	for _, volume := range d.workload.Volumes {
		if name := volume.Labels["cnpg.io/instanceName"]; name != "" {
			d.members[name] = member.Member{Name: name, Volumes: append(d.members[name].Volumes, volume)}
		}
	}
	if _, hasPrimary = d.members[d.primary]; !hasPrimary {
		d.workload.Warnf("cnpg-no-primary", "Cluster %s names no primary that has a volume, so each volume is judged alone. See: %s",
			d.key, d.kubectl("describe", clusters.Kind, d.key.Name))
	}
	return hasPrimary
}

func (d *database) pod(name string) source.Pod {
	if i := slices.IndexFunc(d.workload.Pods, func(p *source.Pod) bool { return p.Name == name }); i >= 0 {
		return *d.workload.Pods[i]
	}
	return source.Pod{}
}

// home is an instance's copy, which is whole only with its data volume and none of its volumes lost.
func (d *database) home(name, kind string) report.Copy {
	m := d.members[name]
	home := m.Home()
	home.ID, home.Kind, home.Source = name, kind, sourceName
	home.Partial = slices.ContainsFunc(m.Volumes, func(v *source.Volume) bool { return v.Primary.Partial }) ||
		!slices.ContainsFunc(m.Volumes, func(v *source.Volume) bool { return v.Labels["cnpg.io/pvcRole"] == "PG_DATA" })
	return home
}

func (d *database) describeInstances(inForce *failoverQuorum) {
	d.dataset = report.Dataset{ID: datasetID, CreatedAt: d.created, Recovery: &report.Recovery{Reschedule: d.members[d.primary].Reschedule()}}
	for _, volume := range d.members[d.primary].Volumes {
		d.dataset.SizeBytes += volume.SizeBytes
		if d.dataset.Recovery.Restores == nil {
			d.dataset.Recovery.Restores = volume.Restores
		}
	}
	primary := d.home(d.primary, report.Primary)
	primary.MaxLagSeconds = d.settings.unflushed.Seconds()
	d.dataset.Copies = []report.Copy{primary}
	for _, name := range slices.Sorted(maps.Keys(d.members)) {
		if name == d.primary {
			continue
		}
		standby := d.home(name, report.Replica)
		if standby.Partial = standby.Partial || !slices.Contains(d.instances, name); !standby.Partial {
			d.standbys = append(d.standbys, name)
		}
		d.dataset.Copies = append(d.dataset.Copies, standby)
	}
	if len(d.standbys) > 0 {
		d.dataset.Recovery.Failover = &report.Failover{
			Automatic: true, DetectSeconds: &report.Range{Low: detectLow + d.failoverDelay, High: detectHigh + d.failoverDelay},
		}
	}
	d.describeQuorum(inForce)
}

// needsMetrics is true where the objects show a copy that counts only by its lag.
func (d *database) needsMetrics() bool {
	return len(d.standbys) > 0 || len(d.followers) > 0 || d.archive != nil
}
