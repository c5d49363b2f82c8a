package linstor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

// maxNodes is DRBD's own limit for a resource.
const maxNodes = 32

// volume is one claim of one workload, with the LINSTOR resource behind it.
type volume struct {
	*definition
	number   int
	cluster  *cluster
	view     object.View
	workload *source.Workload
	claim    *source.Volume
	progress func(node string) map[link]progress
}

func (v *volume) those(test func(*resource) bool) []*resource {
	return slices.DeleteFunc(slices.Clone(v.resources), func(r *resource) bool { return !test(r) })
}

func (v *volume) upToDate(r *resource) bool {
	return !r.diskless() && !r.has("DELETE", "DRBD_DELETE", "INACTIVE", "EVICTED") && r.diskState(v.number) == "UpToDate"
}

func (v *volume) placeOf(r *resource) report.Place {
	place, _, _ := kubernetes.LocateNode(v.view, r.Node)
	props := v.cluster.satellites[r.Node].Props
	place.Zone, place.Region = cmp.Or(place.Zone, props.Zone), cmp.Or(place.Region, props.Region)
	return place
}

func (v *volume) refuse(code, problem string) {
	v.claim.Unplace()
	v.workload.Warnf(code, "No replica of claim %s counts, as LINSTOR resource %s %s.", v.claim.ID, v.Name, problem)
}

func (v *volume) place() {
	disks := v.those(func(r *resource) bool { return !r.diskless() && !r.has("DELETE") })
	switch {
	case len(v.resources) == 0:
		v.refuse("linstor-volume-missing", "is on no node that the controller lists. Check that the agent asks the right controller")
	case len(v.resources) > maxNodes:
		v.refuse("linstor-unreadable", "is on more nodes than DRBD allows")
	case len(v.those(func(r *resource) bool { return r.Layer.Type == "DRBD" })) > 0:
		v.placeReplicas(disks)
	case len(disks) == 1:
		only := report.StorageCopy{ID: disks[0].Node, Kind: report.Primary, Place: v.placeOf(disks[0])}
		v.claim.RestOn(&report.Storage{Source: probeName, Copies: []report.StorageCopy{only}}, 1)
	default:
		v.refuse("linstor-no-drbd", "has no DRBD layer, so nothing keeps its disks alike. Add drbd to the class's layerList")
	}
}

// writers are the nodes whose view counts. With none in use, it is a fixed one that is known to have the newest data.
func (v *volume) writers() []*resource {
	current := v.those(v.upToDate)
	inUse := v.those(func(r *resource) bool { return r.State.InUse })
	silent := v.those(func(r *resource) bool { return r.diskState(v.number) == "" && !r.has("INACTIVE", "EVICTED", "DELETE") })
	switch {
	case len(current) == 0 && len(silent) == 0:
		v.claim.Primary.Partial = true
		v.refuse("linstor-no-replica", "has no disk that is UpToDate. Repair one, or restore a backup")
	case !allReach(inUse):
		v.refuse("linstor-split-brain", "is in use on "+names(inUse)+", which are not connected. Stop all but one, and discard the others' changes")
	case len(inUse) > 0:
		return inUse
	case len(silent) > 0:
		v.refuse("linstor-writer-unknown", "may be in use on "+names(silent)+", which the controller does not hear from. Bring its satellite back")
	case !allReach(current):
		v.refuse("linstor-writer-unknown", "is UpToDate on "+names(current)+", which are not connected, so any may be behind. Reconnect them")
	default:
		return current[:1]
	}
	return nil
}

func (v *volume) placeReplicas(disks []*resource) {
	writers := v.writers()
	if writers == nil {
		return
	}
	synchronous, trailing, weakness := v.copiesOf(writers)
	switch {
	case len(synchronous)+len(trailing) == 0:
		v.refuse("linstor-no-replica", "is in use on "+names(writers)+", which reaches no disk that is known to be UpToDate. Reconnect it")
		return
	case len(synchronous) == 0:
		v.refuse("linstor-asynchronous", "is in use on a node with no disk, which writes under "+weakness+". Use protocol C, or run the pod beside a disk")
		return
	}
	quorum := report.Quorum{Acks: len(synchronous)}
	for _, each := range synchronous {
		quorum.Members = append(quorum.Members, each.ID)
	}
	copies := slices.Concat(synchronous, trailing)
	v.addVoters(&quorum, writers[0], disks, copies)
	v.claim.RestOn(&report.Storage{Source: probeName, Copies: copies, Quorums: []report.Quorum{quorum}}, len(synchronous))

	if wanted := max(len(disks), v.group().Filter.PlaceCount); len(copies) < wanted {
		v.workload.Warnf("linstor-degraded", "Claim %s has %d of its %d replicas UpToDate and connected. See why with linstor resource list, under %s.",
			v.claim.ID, len(copies), wanted, v.Name)
	}
	if len(trailing) > 0 {
		var nodes []string
		for _, each := range trailing {
			nodes = append(nodes, each.ID)
		}
		measure := ""
		if v.progress(writers[0].Node) == nil {
			measure = " To measure how far, give " + probeName + " a status command for node " + writers[0].Node + "."
		}
		v.workload.Warnf("linstor-asynchronous", "Claim %s reaches %s under %s, so those replicas may be behind. Only protocol C loses nothing.%s",
			v.claim.ID, strings.Join(nodes, ", "), weakness, measure)
	}
}

// copiesOf sorts the disks that every writer reaches by whether they hold each acknowledged write. The writer comes first.
func (v *volume) copiesOf(writers []*resource) (synchronous, trailing []report.StorageCopy, weakness string) {
	for _, r := range v.those(v.upToDate) {
		each := report.StorageCopy{ID: r.Node, Kind: report.Replica, Place: v.placeOf(r)}
		reached, weak := true, ""
		for _, writer := range writers {
			if reached = reached && writer.reaches(r); writer != r {
				weak = cmp.Or(weak, v.weakness(writer, r))
			}
		}
		switch {
		case !reached:
		case weak == "" && r == writers[0]:
			each.Kind = report.Primary
			synchronous = slices.Insert(synchronous, 0, each)
		case weak == "":
			synchronous = append(synchronous, each)
		default:
			// The node knows sooner than the controller that DRBD has pulled ahead.
			if sent, seen := v.progress(writers[0].Node)[link{v.Name, r.Node, v.number}]; !seen || sent.replicating {
				if len(writers) == 1 {
					each.DataTime = sent.drained
				}
				trailing, weakness = append(trailing, each), cmp.Or(weakness, weak)
			}
		}
	}
	return synchronous, trailing, weakness
}

// addVoters follows DRBD: disks vote, and diskless nodes only break a tie. A vote with no place is lost in any failure.
func (v *volume) addVoters(quorum *report.Quorum, writer *resource, disks []*resource, copies []report.StorageCopy) {
	setting := strings.ToLower(v.propertiesOn(writer).Quorum)
	count, _ := strconv.Atoi(setting)
	switch {
	case len(disks) < 2:
		return
	case setting == "all":
		quorum.Floor = len(disks)
	case count > 0:
		quorum.Floor = min(count, maxNodes)
	case setting != "majority":
		quorum.Floor = 1
	}
	if quorum.Floor > 0 {
		return
	}
	for _, r := range disks {
		if slices.ContainsFunc(copies, func(c report.StorageCopy) bool { return c.ID == r.Node }) {
			quorum.Voters = append(quorum.Voters, r.Node)
		} else {
			quorum.Witnesses = append(quorum.Witnesses, report.Witness{ID: r.Node})
		}
	}
	breakers := v.those(func(r *resource) bool { return r.diskless() && !r.has("DELETE") })
	if len(disks)%2 == 1 || len(breakers) == 0 {
		return
	}
	// It takes a majority of the diskless nodes, so several have one vote, and it is not counted on.
	breaker := report.Witness{ID: breakers[0].Node}
	cutOff := func(r *resource) bool { return slices.Contains(quorum.Voters, r.Node) && !r.reaches(breakers[0]) }
	if len(breakers) == 1 && !slices.ContainsFunc(disks, cutOff) {
		breaker.Place = v.placeOf(breakers[0])
	}
	quorum.Witnesses = append(quorum.Witnesses, breaker)
}

func allReach(resources []*resource) bool {
	for _, a := range resources {
		if slices.ContainsFunc(resources, func(b *resource) bool { return !a.reaches(b) }) {
			return false
		}
	}
	return true
}

func names(resources []*resource) string {
	var nodes []string
	for _, r := range resources {
		nodes = append(nodes, r.Node)
	}
	return strings.Join(nodes, " and ")
}
