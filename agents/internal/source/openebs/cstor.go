package openebs

import (
	"slices"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source/kubernetes"
)

var (
	cstorVolumes  = object.Define(cstorKind("CStorVolume", "cstorvolumes"), keepCStorVolume)
	cstorReplicas = object.Define(cstorKind("CStorVolumeReplica", "cstorvolumereplicas"), keepCStorReplica)
)

func cstorKind(name, resource string) object.Kind {
	return object.Kind{Group: "cstor.openebs.io", Name: name, Resource: resource, Versions: []string{"v1"}, Optional: true}
}

type cstorVolume struct {
	phase                    string
	replication, consistency int
	// healthyIDs are the replicas that the target holds to be healthy, if it lists any.
	healthyIDs []string
	lists      bool
}

func keepCStorVolume(f object.Fields) *cstorVolume {
	count := func(path string) int { return int(min(max(f.Int(path), 0), maxReplicas)) }
	v := &cstorVolume{phase: f.String("status.phase"), replication: count("spec.replicationFactor"), consistency: count("spec.consistencyFactor")}
	for _, status := range f.List("status.replicaStatuses") {
		if v.lists = true; status.String("mode") == "Healthy" {
			v.healthyIDs = append(v.healthyIDs, status.String("replicaId"))
		}
	}
	return v
}

type cstorReplica struct {
	id, volume, host, phase string
	deleting                bool
}

func keepCStorReplica(f object.Fields) *cstorReplica {
	labels := f.StringMap("metadata.labels", "")
	return &cstorReplica{
		id: f.String("spec.replicaid"), volume: labels["openebs.io/persistent-volume"], host: labels["kubernetes.io/hostname"],
		phase: f.String("status.phase"), deleting: f.Deleting(),
	}
}

// cstor has its objects by the name of the PersistentVolume.
type cstor struct {
	volumes  map[string][]*cstorVolume
	replicas map[string][]*cstorReplica
	hosts    map[string]string
}

func readCStor(view object.View) cstor {
	c := cstor{map[string][]*cstorVolume{}, map[string][]*cstorReplica{}, kubernetes.NodesByHostname(view)}
	for key, v := range cstorVolumes.All(view) {
		c.volumes[key.Name] = append(c.volumes[key.Name], v)
	}
	for _, r := range cstorReplicas.All(view) {
		c.replicas[r.volume] = append(c.replicas[r.volume], r)
	}
	return c
}

func (c cstor) place(of subject) {
	name := of.claim.Handle
	switch found := c.volumes[name]; {
	case of.view[cstorVolumes.Kind].Items == nil || of.view[cstorReplicas.Kind].Items == nil || len(c.hosts) == 0:
		// Nothing is known, so the user is still asked.
	case len(found) != 1:
		of.refuse("openebs-volume-missing", "there is no single CStorVolume %s", name)
	case found[0].phase != "Healthy" && found[0].phase != "Degraded":
		of.refuse("openebs-offline", "CStorVolume %s is in phase %q. Check its target pod and pools", name, found[0].phase)
	case found[0].replication == 0 || found[0].consistency == 0:
		of.refuse("openebs-unreadable", "CStorVolume %s lacks its replicationFactor or consistencyFactor", name)
	default:
		of.restOn(c.layoutOf(of.view, found[0], c.replicas[name]))
	}
}

func (c cstor) layoutOf(view object.View, v *cstorVolume, replicas []*cstorReplica) layout {
	l := layout{engine: "cStor", source: sourceName, wanted: v.replication, floor: v.consistency}
	var healthy []*cstorReplica
	writable := max(v.replication, len(replicas))
	for _, r := range replicas {
		if r.phase == "Healthy" {
			healthy = append(healthy, r)
		} else if r.phase == "Offline" {
			writable--
		}
	}
	// A replica's own pool writes its phase, so one on a dead node stays Healthy. The target knows better.
	outdated := v.lists && len(v.healthyIDs) < len(healthy)
	for _, r := range healthy {
		place, _, known := kubernetes.LocateNode(view, c.hosts[r.host])
		if known && !r.deleting && (!outdated || slices.Contains(v.healthyIDs, r.id)) {
			l.healthy = append(l.healthy, place)
		}
	}
	// A replica that is rebuilding acknowledges writes too, and so can stand in for a healthy one.
	l.spare = max(writable-v.consistency, 0)
	if v.replication == 1 {
		l.floor = 0
	}
	return l
}
