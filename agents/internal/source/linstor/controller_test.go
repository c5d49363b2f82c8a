package linstor

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

type record = map[string]any

const (
	protocol = "DrbdOptions/Net/protocol"
	quorum   = "DrbdOptions/Resource/quorum"
)

// site is what a controller knows of the stretched cluster: four disks, a tiebreaker, and a1 in use.
type site struct {
	disks, flags map[string]string
	inUse, cut   []string
	// believes are cut off, but still say that they are connected.
	believes                             []string
	layer                                string
	controller, group, definition        record
	nodeProps, resourceProps             map[string]record
	nodeConnections, resourceConnections []record
	broken                               atomic.Pointer[http.HandlerFunc]
}

func stretched() *site {
	return &site{
		disks: map[string]string{"a1": "UpToDate", "a2": "UpToDate", "b1": "UpToDate", "b2": "UpToDate", "c1": "TieBreaker"},
		flags: map[string]string{"c1": "DISKLESS DRBD_DISKLESS TIE_BREAKER"}, inUse: []string{"a1"}, layer: "DRBD",
		controller: record{}, group: record{}, definition: record{quorum: "majority"},
		nodeProps: map[string]record{}, resourceProps: map[string]record{},
	}
}

func between(value string, ends ...string) (connections []record) {
	for pair := range slices.Chunk(ends, 2) {
		connections = append(connections, record{"node_a": pair[0], "node_b": pair[1], "props": record{protocol: value}})
	}
	return connections
}

func acrossSites(value string) []record {
	return between(value, "a1", "b1", "b2", "a1", "a2", "b1", "a2", "b2")
}

func (s *site) answers() record {
	nodes, resources := []record{}, []record{}
	for node, disk := range s.disks {
		connections := record{}
		for peer := range s.disks {
			if peer != node {
				connected := slices.Contains(s.cut, node) == slices.Contains(s.cut, peer) || slices.Contains(s.believes, node)
				connections[peer] = record{"connected": connected}
			}
		}
		nodes = append(nodes, record{"name": node, "props": s.nodeProps[node]})
		resources = append(resources, record{
			"name": "pv-data", "node_name": node, "flags": strings.Fields(s.flags[node]), "props": s.resourceProps[node],
			"state":   record{"in_use": slices.Contains(s.inUse, node)},
			"volumes": []record{{"volume_number": 0, "state": record{"disk_state": disk}}},
			"layer_object": record{"type": s.layer, "drbd": record{
				"connections": connections, "drbd_resource_definition": record{"secret": "hunter2"},
			}},
		})
	}
	return record{
		"/v1/nodes": nodes, "/v1/view/resources": resources, "/v1/controller/properties": s.controller,
		"/v1/resource-definitions":                              []record{{"name": "pv-data", "resource_group_name": "high-available", "props": s.definition}},
		"/v1/resource-groups":                                   []record{{"name": "high-available", "props": s.group, "select_filter": record{"place_count": 4}}},
		"/v1/node-connections":                                  append([]record{}, s.nodeConnections...),
		"/v1/resource-definitions/pv-data/resource-connections": append([]record{}, s.resourceConnections...),
	}
}

// serve returns the config file that names the controller.
func (s *site) serve(t *testing.T) string {
	answers := s.answers()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if broken := s.broken.Load(); broken != nil {
			(*broken)(w, r)
		} else if answer, known := answers[r.URL.Path]; known {
			json.NewEncoder(w).Encode(answer)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return "linstor-api:\n  url: " + server.URL + "/\n"
}
