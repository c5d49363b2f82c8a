package kafka

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// atlas is what this Kubernetes cluster tells of where a broker may be.
type atlas struct {
	// pods are by IP address, and by "name.namespace".
	pods         map[string]*source.Pod
	regionOfZone map[string]string
}

func newAtlas(inventory *source.Inventory) atlas {
	a := atlas{map[string]*source.Pod{}, map[string]string{}}
	for _, w := range inventory.Workloads {
		for _, pod := range w.Pods {
			a.pods[pod.Name+"."+w.Namespace] = pod
			if ip := net.ParseIP(pod.IP); ip != nil && !ip.IsLoopback() {
				a.pods[pod.IP] = pod
			}
			if pod.Place.Zone != "" {
				a.regionOfZone[pod.Place.Zone] = pod.Place.Region
			}
		}
	}
	return a
}

func (a atlas) place(b broker, c *cluster) report.Place {
	labels := strings.Split(b.host, ".")
	isService := slices.Contains(labels, "svc")
	pod := a.pods[b.host]
	if pod == nil && (len(labels) == 3 || len(labels) > 3 && isService) {
		pod = a.pods[labels[0]+"."+labels[2]]
	}
	if pod != nil {
		return placeOfPod(pod)
	}
	place := c.Place
	if isService || cmp.Or(place.Cluster, report.Self) == report.Self {
		place.Cluster = report.Self
		if isService {
			place.Node = ""
		}
	} else {
		place.Node = cmp.Or(place.Node, report.Any)
	}
	// A rack is any text. Two racks may share a zone, and one may be the workload's zone under another name.
	if _, isZone := a.regionOfZone[b.rack]; isZone {
		place.Zone = b.rack
	}
	place.Zone = cmp.Or(c.Racks[b.rack], place.Zone)
	place.Region = cmp.Or(a.regionOfZone[place.Zone], place.Region)
	return place
}

var dimensions = []func(*report.Place) *string{
	func(p *report.Place) *string { return &p.Node },
	func(p *report.Place) *string { return &p.Zone },
	func(p *report.Place) *string { return &p.Region },
	func(p *report.Place) *string { return &p.Cluster },
}

// placeOfPod leaves unknown whatever the pod's volumes may not share with it, as they do not on NFS.
func placeOfPod(pod *source.Pod) report.Place {
	place := pod.Place
	for _, volume := range pod.Volumes {
		for _, of := range dimensions {
			if name := *of(&volume.Primary.Place); name != report.Any && name != *of(&place) {
				place.Blur(of(&place))
			}
		}
	}
	place.Cluster = report.Self
	return place
}

// storageOf is the worst partition's in-sync replicas, placed so that they die with whatever kills any partition.
func storageOf(t topic, places map[int32]report.Place) *report.Storage {
	worst := slices.MinFunc(t.partitions, func(a, b partition) int {
		return cmp.Or(cmp.Compare(len(a.inSync), len(b.inSync)), slices.Compare(a.inSync, b.inSync))
	})
	quorum := report.Quorum{Acks: len(worst.inSync), Floor: t.floorOf(worst)}
	storage := &report.Storage{Source: sourceName}
	for _, id := range worst.inSync {
		replica := report.StorageCopy{ID: fmt.Sprintf("broker-%d", id), Kind: report.Replica, Place: places[id]}
		storage.Copies, quorum.Members = append(storage.Copies, replica), append(quorum.Members, replica.ID)
	}
	storage.Quorums = []report.Quorum{quorum}
	for _, of := range dimensions {
		fatal := map[string]bool{}
		for _, p := range t.partitions {
			if name, confined := confinedTo(p, places, of); confined {
				fatal[name] = true
			}
		}
		if len(fatal) == 0 {
			continue
		}
		// No name stands for two, so that is reported as unknown, which any loss strikes.
		name := ""
		if len(fatal) == 1 {
			name = slices.Collect(maps.Keys(fatal))[0]
		}
		for i := range storage.Copies {
			place := &storage.Copies[i].Place
			if *of(place) = name; len(fatal) > 1 {
				place.Blur(of(place))
			}
		}
	}
	return storage
}

// confinedTo gives the one place that may hold all of a partition. It is empty where any may.
func confinedTo(p partition, places map[int32]report.Place, of func(*report.Place) *string) (name string, confined bool) {
	for _, id := range p.inSync {
		place := places[id]
		own := *of(&place)
		if own == report.Any || own != "" && name != "" && own != name {
			return "", false
		}
		name = cmp.Or(own, name)
	}
	return name, true
}

func (t topic) floorOf(p partition) int { return int(max(1, min(t.minInSync, int64(len(p.replicas))))) }
