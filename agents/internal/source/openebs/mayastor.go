package openebs

import (
	"highwater.dev/agent/internal/source/kubernetes"
)

type mayastorVolume struct {
	Spec struct {
		UUID     string `json:"uuid"`
		Replicas int    `json:"num_replicas"`
	} `json:"spec"`
	State struct {
		Status   string `json:"status"`
		Replicas map[string]struct {
			Node  string `json:"node"`
			State string `json:"state"`
			// Child is what the target holds of the replica. State says only that its pool is up.
			Child string `json:"child-status"`
		} `json:"replica_topology"`
	} `json:"state"`
}

func placeMayastor(of subject, v *mayastorVolume) {
	if v == nil {
		of.refuse("openebs-volume-missing", "Mayastor lists no volume %s. Check that the agent asks the right API", of.claim.Handle)
		return
	}
	if status := v.State.Status; status != "Online" && status != "Degraded" {
		of.claim.Primary.Partial = status == "Faulted"
		of.refuse("openebs-offline", "Mayastor volume %s has status %q. Check its pools and its target's node", of.claim.Handle, status)
		return
	}
	judged := false
	for _, r := range v.State.Replicas {
		judged = judged || r.Child != ""
	}
	l := layout{engine: "Mayastor", source: probeName, wanted: v.Spec.Replicas}
	for _, r := range v.State.Replicas {
		if r.Node != "" && r.State == "Online" && (r.Child == "Online" || !judged) {
			place, _, _ := kubernetes.LocateNode(of.view, r.Node)
			l.healthy = append(l.healthy, place)
		}
	}
	if !judged && len(v.State.Replicas) > 1 {
		// With no target, nothing says which replicas are in step, so the loss of any one may be the loss of the data.
		l.spare = len(l.healthy)
		of.workload.Warnf("mayastor-unjudged", "Mayastor does not say which replicas of claim %s are in step, as happens while no pod mounts it, so none is relied on.", of.claim.ID)
	}
	of.restOn(l)
}
