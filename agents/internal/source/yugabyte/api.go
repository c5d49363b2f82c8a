package yugabyte

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"highwater.dev/agent/internal/endpoint"
)

type clusterConfig struct {
	ReplicationInfo struct {
		LiveReplicas struct {
			NumReplicas int `json:"num_replicas"`
		} `json:"live_replicas"`
	} `json:"replication_info"`
}

type hostPort struct {
	Host string `json:"host"`
}

type masterEntry struct {
	Role         string `json:"role"`
	Error        any    `json:"error"`
	Registration struct {
		HTTP  []hostPort `json:"http_addresses"`
		RPC   []hostPort `json:"private_rpc_addresses"`
		Cloud struct {
			Region string `json:"placement_region"`
			Zone   string `json:"placement_zone"`
		} `json:"cloud_info"`
	} `json:"registration"`
}

// tserverEntry lacks its UUID and placement in old releases.
type tserverEntry struct {
	Status         string   `json:"status"`
	SinceHeartbeat *float64 `json:"time_since_hb_sec"`
	UUID           string   `json:"permanent_uuid"`
	Region         string   `json:"region"`
	Zone           string   `json:"zone"`
}

type tabletEntry struct {
	State    string `json:"state"`
	Leader   string `json:"leader"`
	Replicas []struct {
		Type    string `json:"type"`
		UUID    string `json:"server_uuid"`
		Address string `json:"addr"`
	} `json:"replicas"`
}

// health gathers three answers, whose keys differ.
type health struct {
	DeadNodes        []string   `json:"dead_nodes"`
	ShortOfFactor    []string   `json:"under_replicated_tablets"`
	ShortOfPlacement []struct{} `json:"underreplicated_tablets"`
	Leaderless       []struct{} `json:"leaderless_tablets"`
}

func (u *universe) getJSON(ctx context.Context, address string, into any) error {
	body, err := u.get(ctx, address)
	if err != nil {
		return err
	}
	// The key is "Error" in some releases, which this matches too. Its text stays in the cluster.
	var failure struct{ Error any }
	if json.Unmarshal(body, &failure) == nil && failure.Error != nil {
		return fmt.Errorf("%s answered with an error: open it to see which", address)
	}
	if json.Unmarshal(body, into) != nil {
		return fmt.Errorf("the answer of %s is not the JSON that was expected: check that the address is that of YugabyteDB's web port", address)
	}
	return nil
}

func hasStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*endpoint.StatusError](err)
	return ok && refusal.Status == status
}

// leaderOf asks all masters at once, as a dead one may hang.
func (u *universe) leaderOf(ctx context.Context, masters []string) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	failures, answered := make([]error, len(masters)), make(chan int, len(masters))
	for i, master := range masters {
		go func() {
			_, failures[i] = u.get(ctx, master+"/api/v1/is-leader")
			answered <- i
		}()
	}
	for range masters {
		if i := <-answered; failures[i] == nil {
			return masters[i], nil
		}
	}
	for i, err := range failures {
		if hasStatus(err, http.StatusServiceUnavailable) {
			failures[i] = nil
		}
	}
	return "", fmt.Errorf("no master answers as the leader: %w", cmp.Or(cmp.Or(failures...), errors.New("list every master, and check that a majority of them is up")))
}

// partOf leaves time to report on the rest when one server hangs.
func partOf(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)*2/3)
}
