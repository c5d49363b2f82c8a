package yugabyte

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// peer is a server, with what the cluster knows of it.
type peer struct {
	server
	id string
	// workload is set where it is a pod.
	workload *source.Workload
	volumes  []*source.Volume
	// runs is where it votes, and home is the fate of its data.
	runs report.Place
	home report.Copy
}

type podOf struct {
	*source.Pod
	workload *source.Workload
}

func (p podOf) answersTo(host string) bool {
	labels := strings.Split(host, ".")
	return host != "" && host == p.IP || labels[0] == p.Name && (len(labels) < 3 || labels[2] == p.workload.Namespace)
}

// podsNear lists the pods in the namespaces of the universe's workloads, where its masters run too.
func (c universeConfig) podsNear(inventory *source.Inventory) (pods []podOf) {
	refs := c.refs()
	for _, w := range inventory.Workloads {
		if c.Workload != nil && slices.ContainsFunc(refs, func(ref report.WorkloadRef) bool { return ref.Namespace == w.Namespace }) {
			for _, pod := range w.Pods {
				pods = append(pods, podOf{pod, w})
			}
		}
	}
	return pods
}

// locate places servers by their pods' nodes. Typed names count only outside the cluster, where nothing can check them.
func (c universeConfig) locate(servers []*server, pods []podOf) []*peer {
	candidates, claimants := make([][]podOf, len(servers)), map[*source.Pod]int{}
	for i, s := range servers {
		if _, placed := c.Places[s.host]; placed {
			continue
		}
		for _, pod := range pods {
			if pod.answersTo(s.host) {
				candidates[i] = append(candidates[i], pod)
				claimants[pod.Pod]++
			}
		}
	}
	peers, taken := make([]*peer, len(servers)), map[string]int{}
	for i, s := range servers {
		p := &peer{server: *s, id: report.Clip(s.address, maxHostBytes), runs: c.Places[s.host]}
		// Another cluster may have a pod of the same name.
		if found := candidates[i]; len(found) == 1 && claimants[found[0].Pod] == 1 {
			pod := found[0]
			// Not the pod's bare name, by which the mirror of one volume would count for the whole database.
			p.id, p.workload, p.runs = pod.Name+"."+pod.workload.Namespace, pod.workload, pod.Place
			p.volumes = slices.DeleteFunc(slices.Clone(pod.Volumes), func(v *source.Volume) bool { return !c.holdsData(v.ID) })
			if !pod.Running {
				p.down = cmp.Or(p.down, "its pod is not running")
			}
		} else if c.Workload == nil {
			p.runs.Zone, p.runs.Region = cmp.Or(p.runs.Zone, s.typed.Zone), cmp.Or(p.runs.Region, s.typed.Region)
			p.runs.Cluster = cmp.Or(p.runs.Cluster, report.Any)
		}
		if p.workload == nil && p.runs != (report.Place{}) {
			p.runs.Node = cmp.Or(p.runs.Node, s.host)
		}
		if taken[p.id]++; taken[p.id] > 1 {
			p.id = fmt.Sprintf("%s-%d", p.id, taken[p.id])
		}
		p.home = p.member().Home()
		peers[i] = p
	}
	return peers
}

func (p *peer) member() member.Member {
	return member.Member{Name: p.id, Place: p.runs, Volumes: p.volumes}
}
