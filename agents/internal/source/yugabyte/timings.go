package yugabyte

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"highwater.dev/agent/internal/report"
)

// timings are one server's flags, in seconds.
type timings struct {
	heartbeat, election, lease, rpcTimeout float64
	// unsynced is how long an acknowledged write may stay off the disk.
	unsynced float64
	// metricsAge is how old the xCluster gauges may be.
	metricsAge float64
	factor     int
}

func (u *universe) flagsOf(ctx context.Context, base string) (timings, error) {
	var page struct {
		Flags []struct{ Name, Value string }
	}
	address := base + u.config.FlagsPath
	if err := u.getJSON(ctx, address, &page); err != nil {
		return timings{}, err
	}
	if len(page.Flags) == 0 {
		return timings{}, fmt.Errorf("%s lists no flags: check flagsPath", address)
	}
	values := map[string]string{}
	for _, flag := range page.Flags {
		values[flag.Name] = flag.Value
	}
	var fault error
	number := func(name string, standard float64) float64 {
		text, listed := values[name]
		if !listed {
			return standard
		}
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(value) || value < 0 || value > 1e9 {
			fault = fmt.Errorf("flag %s at %s is not a usable number: check its value", name, address)
		}
		return value
	}
	heartbeatMs := number("raft_heartbeat_interval_ms", 500)
	t := timings{
		heartbeat:  heartbeatMs / 1000,
		election:   min(heartbeatMs*number("leader_failure_max_missed_heartbeat_periods", 6)/1000, 1e6),
		lease:      number("leader_lease_duration_ms", 2000) / 1000,
		rpcTimeout: number("rpc_connection_timeout_ms", 15000) / 1000,
		metricsAge: number("update_metrics_interval_ms", 15000) / 1000,
		factor:     int(number("replication_factor", 3)),
	}
	if values["durable_wal_write"] != "true" {
		t.unsynced = number("interval_durable_wal_write_ms", 1000) / 1000
	}
	return t, fault
}

func slowest(all []timings) (worst timings) {
	for _, t := range all {
		worst.election, worst.lease, worst.rpcTimeout = max(worst.election, t.election), max(worst.lease, t.lease), max(worst.rpcTimeout, t.rpcTimeout)
		worst.unsynced, worst.metricsAge = max(worst.unsynced, t.unsynced), max(worst.metricsAge, t.metricsAge)
	}
	return worst
}

// failover runs from an election, after a process that closed its connections, to the timeout for one that fell silent.
func (t timings) failover(factor int) *report.Failover {
	// A new leader waits for the old one's lease to end.
	wait := max(t.lease-t.election, 0)
	return &report.Failover{
		Automatic:      true,
		DetectSeconds:  &report.Range{Low: t.election, High: max(t.election, t.rpcTimeout)},
		PromoteSeconds: &report.Range{Low: wait, High: wait},
		Mode: fmt.Sprintf("YugabyteDB has replication factor %d, and is judged by its worst tablet. It elects a leader in %g s, and gives up on a silent peer after %g s.",
			factor, t.election, t.rpcTimeout),
	}
}

// disorder says which flag breaks the order heartbeat < lease ≤ election ≤ RPC timeout.
func (t timings) disorder() string {
	switch {
	case t.lease <= t.heartbeat:
		return fmt.Sprintf("The leader lease (%g s) is no longer than a heartbeat (%g s), so leaders keep losing it. Raise leader_lease_duration_ms.", t.lease, t.heartbeat)
	case t.lease > t.election:
		return fmt.Sprintf("The leader lease (%g s) outlasts an election (%g s), so a new leader must wait. Lower leader_lease_duration_ms.", t.lease, t.election)
	case t.rpcTimeout < t.election:
		return fmt.Sprintf("The RPC timeout (%g s) ends before an election (%g s), so calls are retried with no leader to take them. Raise rpc_connection_timeout_ms.", t.rpcTimeout, t.election)
	}
	return ""
}
