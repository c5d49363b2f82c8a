package source

import (
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
)

// Inventory is what the Kubernetes API shows at one moment. Probes must not change it.
type Inventory struct {
	// Workloads are sorted by reference.
	Workloads []*Workload
	// Stale is set while the API cannot be read: Workloads is then the last known state, or empty.
	Stale bool
}

// Workload is something that runs pods, or a claim that nothing mounts. Only those with data are reported.
type Workload struct {
	report.WorkloadRef
	// Labels hold the allow-listed labels only, and both annotation maps only highwater.dev keys.
	Labels               map[string]string
	Annotations          map[string]string
	NamespaceAnnotations map[string]string
	// Pods are sorted by name. Those that have finished are left out.
	Pods []*Pod
	// Volumes are sorted by ID, and include claims that no pod mounts right now.
	Volumes  []*Volume
	Findings []report.Finding
}

// Pod is one process of a workload.
type Pod struct {
	Name  string
	IP    string
	Ready bool
	// Place is that of the pod's node. A pod that is not scheduled has only a cluster.
	Place report.Place
	// Volumes are the persistent ones. Without any, the pod's data lasts only as long as the pod.
	Volumes []*Volume
}

// Volume is a claim or a host path, with everything that it can be recovered from.
type Volume struct {
	// ID is the claim's name, and the id of the volume's dataset.
	ID string
	// Claim is empty for a host path.
	Claim object.Key
	// Driver is the CSI driver, and Handle its name for the volume.
	Driver, Handle string
	SizeBytes      int64
	// Primary is the volume itself: where its data lives, and any replicated storage beneath it.
	Primary report.Copy
	// Snapshots are oldest first. One that dies with the volume names Primary.ID in Needs.
	Snapshots  []report.Copy
	Reschedule *report.Reschedule
}

// Dataset describes a volume that nothing else is known about.
func (v *Volume) Dataset() report.Dataset {
	dataset := report.Dataset{ID: v.ID, SizeBytes: v.SizeBytes, Copies: append([]report.Copy{v.Primary}, v.Snapshots...)}
	if v.Reschedule != nil {
		dataset.Recovery = &report.Recovery{Reschedule: v.Reschedule}
	}
	return dataset
}
