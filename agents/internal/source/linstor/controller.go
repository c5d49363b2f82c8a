package linstor

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"highwater.dev/agent/internal/endpoint"
)

const parallelRequests = 4

// properties are the few that are kept. Others may hold secrets.
type properties struct {
	Protocol     string `json:"DrbdOptions/Net/protocol"`
	OnCongestion string `json:"DrbdOptions/Net/on-congestion"`
	Quorum       string `json:"DrbdOptions/Resource/quorum"`
}

// resource is one node's part of a volume.
type resource struct {
	Name  string     `json:"name"`
	Node  string     `json:"node_name"`
	Flags []string   `json:"flags"`
	Props properties `json:"props"`
	State struct {
		InUse bool `json:"in_use"`
	} `json:"state"`
	Volumes []struct {
		Number int `json:"volume_number"`
		State  struct {
			Disk string `json:"disk_state"`
		} `json:"state"`
	} `json:"volumes"`
	Layer struct {
		Type string `json:"type"`
		DRBD struct {
			Connections map[string]struct {
				Connected bool `json:"connected"`
			} `json:"connections"`
		} `json:"drbd"`
	} `json:"layer_object"`
}

func (r *resource) has(flags ...string) bool {
	return slices.ContainsFunc(r.Flags, func(flag string) bool { return slices.Contains(flags, flag) })
}

func (r *resource) diskless() bool {
	return r.has("DISKLESS", "DRBD_DISKLESS", "TIE_BREAKER", "NVME_INITIATOR", "EBS_INITIATOR")
}

// diskState is empty where the controller does not hear from the node.
func (r *resource) diskState(number int) string {
	for _, volume := range r.Volumes {
		if volume.Number == number && volume.State.Disk != "Unknown" && volume.State.Disk != "DUnknown" {
			return volume.State.Disk
		}
	}
	return ""
}

// reaches needs the word of both ends, as either may not have noticed a cut yet.
func (r *resource) reaches(peer *resource) bool {
	return r == peer || r.Layer.DRBD.Connections[peer.Node].Connected && peer.Layer.DRBD.Connections[r.Node].Connected
}

type connection struct {
	A     string     `json:"node_a"`
	B     string     `json:"node_b"`
	Props properties `json:"props"`
}

// pair is two nodes, in either order.
type pair [2]string

func pairOf(a, b string) pair { return pair{min(a, b), max(a, b)} }

func byPair(connections []connection) map[pair]properties {
	found := map[pair]properties{}
	for _, c := range connections {
		found[pairOf(c.A, c.B)] = c.Props
	}
	return found
}

type definition struct {
	Name  string     `json:"name"`
	Group string     `json:"resource_group_name"`
	Props properties `json:"props"`
	// resources are sorted by node.
	resources   []*resource
	connections map[pair]properties
}

type group struct {
	Name   string     `json:"name"`
	Props  properties `json:"props"`
	Filter struct {
		PlaceCount int `json:"place_count"`
	} `json:"select_filter"`
}

type satellite struct {
	Name  string `json:"name"`
	Props struct {
		properties
		Zone   string `json:"Aux/topology/topology.kubernetes.io/zone"`
		Region string `json:"Aux/topology/topology.kubernetes.io/region"`
	} `json:"props"`
}

// cluster is all that the controller said in one round. Groups are by lower-case name, as LINSTOR ignores case.
type cluster struct {
	props       properties
	definitions map[string]*definition
	groups      map[string]group
	satellites  map[string]satellite
	connections map[pair]properties
}

type controller struct {
	url    string
	client *endpoint.Client
}

var errNotLinstor = errors.New("it lists no nodes, or resources with no name: check that url is that of the LINSTOR controller")

// read fails as a whole, since any level that it missed could hold the property that makes a connection asynchronous.
func (c controller) read(ctx context.Context) (*cluster, error) {
	found := &cluster{definitions: map[string]*definition{}, groups: map[string]group{}, satellites: map[string]satellite{}}
	var (
		satellites  []satellite
		resources   []resource
		definitions []definition
		groups      []group
		connections []connection
	)
	for _, list := range []struct {
		path string
		into any
	}{
		{"nodes", &satellites}, {"view/resources", &resources}, {"resource-definitions", &definitions},
		{"resource-groups", &groups}, {"node-connections", &connections}, {"controller/properties", &found.props},
	} {
		if err := c.client.GetJSON(ctx, c.url+"/v1/"+list.path, list.into); err != nil {
			return nil, err
		}
	}
	if len(satellites) == 0 || slices.ContainsFunc(resources, func(r resource) bool { return r.Name == "" || r.Node == "" }) {
		return nil, errNotLinstor
	}
	found.connections = byPair(connections)
	for _, each := range satellites {
		found.satellites[each.Name] = each
	}
	for _, each := range groups {
		found.groups[strings.ToLower(each.Name)] = each
	}
	for _, each := range definitions {
		found.definitions[each.Name] = &each
	}
	slices.SortFunc(resources, func(a, b resource) int { return strings.Compare(a.Node, b.Node) })
	for _, each := range resources {
		if d := found.definitions[each.Name]; d != nil {
			d.resources = append(d.resources, &each)
		}
	}
	return found, c.readConnections(ctx, slices.Collect(maps.Values(found.definitions)))
}

// readConnections asks once for each resource, as no view lists them all.
func (c controller) readConnections(ctx context.Context, definitions []*definition) error {
	requests, ctx := errgroup.WithContext(ctx)
	requests.SetLimit(parallelRequests)
	for _, d := range definitions {
		if len(d.resources) < 2 {
			continue
		}
		requests.Go(func() error {
			var connections []connection
			err := c.client.GetJSON(ctx, c.url+"/v1/resource-definitions/"+url.PathEscape(d.Name)+"/resource-connections", &connections)
			if refusal := (*endpoint.StatusError)(nil); errors.As(err, &refusal) && refusal.Status == http.StatusNotFound {
				// It was deleted since it was listed.
				d.resources = nil
				return nil
			}
			d.connections = byPair(connections)
			return err
		})
	}
	return requests.Wait()
}
