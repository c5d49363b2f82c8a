package kubernetes

import (
	"cmp"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
)

// LocateNode gives a node's place and labels. One that is not in the cluster has no known zone or region.
func LocateNode(view object.View, name string) (place report.Place, labels map[string]string, known bool) {
	if n := nodes.Get(view, object.Key{Name: name}); n != nil {
		return n.place, n.labels, true
	}
	return report.Place{Node: name, Cluster: report.Self}, nil, false
}

// NodesByHostname gives each node's name by its kubernetes.io/hostname label, which may differ from it.
func NodesByHostname(view object.View) map[string]string {
	names := map[string]string{}
	for key, n := range nodes.All(view) {
		names[cmp.Or(n.labels["kubernetes.io/hostname"], key.Name)] = key.Name
	}
	return names
}
