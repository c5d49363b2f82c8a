package yugabyte

import (
	"errors"
	"fmt"
	"slices"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const datasetID = "yugabytedb"

// judged is a reading, set against the cluster as it is now.
type judged struct {
	layout
	reading  *reading
	tservers group
}

func (c universeConfig) judge(r *reading, inventory *source.Inventory) judged {
	pods := c.podsNear(inventory)
	tservers, peerOf := c.locate(r.tservers, pods), map[*server]*peer{}
	for i, s := range r.tservers {
		peerOf[s] = tservers[i]
	}
	tablets := make([]group, len(r.voterSets))
	for i, voters := range r.voterSets {
		for _, voter := range voters {
			tablets[i] = append(tablets[i], peerOf[voter])
		}
	}
	masters := c.locate(r.masters, pods)
	for _, master := range masters {
		// It may share its pod or host with a tserver.
		master.id = "master " + master.id
	}
	return judged{newLayout(tablets, masters), r, tservers}
}

// doubt is set where acknowledged writes may be gone already.
func (j judged) doubt() error {
	if slices.ContainsFunc(j.tablets, func(g group) bool { return g.spare() < 0 }) {
		return errors.New("some tablets have no majority of live voters, so their last writes may be on no live tserver: bring the tservers back, and let the agent reach them")
	}
	return nil
}

// claimsOf are the volumes that the universe stands for. A workload that runs none of its servers keeps its own.
func (j judged) claimsOf(c universeConfig, ref report.WorkloadRef, inventory *source.Inventory) (ids []string, err error) {
	i := slices.IndexFunc(inventory.Workloads, func(w *source.Workload) bool { return w.WorkloadRef == ref })
	if i < 0 {
		return nil, fmt.Errorf("there is no %s: correct the config file", ref)
	}
	w := inventory.Workloads[i]
	if !slices.ContainsFunc(slices.Concat(j.tservers, j.masters), func(p *peer) bool { return p.workload == w }) {
		return nil, fmt.Errorf("no pod of %s is a server of this universe: check workload and masters", ref)
	}
	for _, volume := range w.Volumes {
		if c.holdsData(volume.ID) {
			ids = append(ids, volume.ID)
		}
	}
	return ids, nil
}

func (j judged) dataset(c universeConfig) report.Dataset {
	flags := slowest(j.reading.timings)
	runsMasters := c.Workload == nil || slices.ContainsFunc(j.masters, func(p *peer) bool {
		return p.workload != nil && slices.Contains(c.refs(), p.workload.WorkloadRef)
	})
	dataset := report.Dataset{
		ID: datasetID, SizeBytes: j.size(), Copies: append(j.copies(j.tservers), j.fragments()...), Quorums: j.quorums(runsMasters),
		Recovery: &report.Recovery{Failover: flags.failover(j.reading.factor), Reschedule: j.primary.member().Reschedule(), OutsideCluster: c.Workload == nil},
	}
	dataset.Copies[0].MaxLagSeconds = flags.unsynced
	return dataset
}

// size is that of one replica of everything.
func (j judged) size() (bytes int64) {
	for _, p := range j.tservers {
		for _, volume := range p.volumes {
			bytes += volume.SizeBytes
		}
	}
	return bytes / int64(max(1, min(j.reading.factor, len(j.tservers))))
}

// fragments are the newest snapshot or backup of each tserver's volumes, listed so that users see why they do not count.
func (j judged) fragments() (copies []report.Copy) {
	for _, p := range j.tservers {
		for _, volume := range p.volumes {
			if len(volume.Points) == 0 {
				continue
			}
			newest := slices.MaxFunc(volume.Points, func(a, b report.Copy) int { return a.DataTime.Compare(b.DataTime) })
			newest.Partial, newest.Question, newest.Needs, newest.Schedule = true, nil, nil, ""
			if !slices.ContainsFunc(copies, func(c report.Copy) bool { return c.ID == newest.ID }) {
				copies = append(copies, newest)
			}
		}
	}
	return copies
}
