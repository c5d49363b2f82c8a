package yugabyte

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/sourcetest"
)

type object = map[string]any

const insideConfig = `
yugabyte:
  universes:
    - workload: {namespace: db, name: yb-tserver}
      masters: [http://master-0:7000/, http://master-1:7000]
`

// fake is a universe and its cluster. Its pages have the shapes that master-path-handlers.cc writes.
type fake struct {
	config            string
	tservers, masters []object
	tablets           []object
	flags             map[string]string
	// pages replace answers, by path or by the first label of a host and a path: a body, a status or a handler.
	pages     object
	inventory *source.Inventory
}

func tserverHost(i int) string {
	return fmt.Sprintf("yb-tserver-%d.yb-tservers.db.svc.cluster.local", i)
}

func workloadIn(name string, zones []string) *source.Workload {
	w := &source.Workload{WorkloadRef: report.WorkloadRef{Namespace: "db", Kind: "StatefulSet", Name: name}}
	for i, zone := range zones {
		pod := fmt.Sprintf("%s-%d", name, i)
		place := report.Place{Node: "node-" + pod, Zone: zone, Region: "eu", Cluster: report.Self}
		w.Pods = append(w.Pods, &source.Pod{Name: pod, Running: true, Place: place})
		if name == "yb-tserver" {
			volume := &source.Volume{ID: "datadir0-" + pod, SizeBytes: 10 << 30, Primary: report.Copy{ID: "volume", Kind: report.Primary, Place: place}}
			w.Pods[i].Volumes, w.Volumes = []*source.Volume{volume}, append(w.Volumes, volume)
		}
	}
	return w
}

// newFake has a tserver in each of these zones, and masters in a, b and c. Each tablet is led by its first voter.
func newFake(zones string, tablets ...[]int) *fake {
	f := &fake{config: insideConfig, pages: object{}, flags: map[string]string{
		"raft_heartbeat_interval_ms": "500", "leader_failure_max_missed_heartbeat_periods": "6", "leader_lease_duration_ms": "2000",
		"rpc_connection_timeout_ms": "15000", "durable_wal_write": "false", "interval_durable_wal_write_ms": "1000",
	}}
	masterZones := []string{"a", "b", "c"}
	f.inventory = &source.Inventory{Workloads: []*source.Workload{workloadIn("yb-master", masterZones), workloadIn("yb-tserver", strings.Fields(zones))}}
	for i, zone := range strings.Fields(zones) {
		f.tservers = append(f.tservers, object{"status": "ALIVE", "time_since_hb_sec": 0.4, "cloud": "aws", "region": "eu", "zone": zone, "permanent_uuid": fmt.Sprint("uuid-", i)})
	}
	for i, role := range []string{"FOLLOWER", "LEADER", "FOLLOWER"} {
		f.masters = append(f.masters, object{"role": role, "registration": object{
			"http_addresses": []object{{"host": fmt.Sprintf("yb-master-%d.yb-masters.db.svc.cluster.local", i), "port": 7000}},
			"cloud_info":     object{"placement_cloud": "aws", "placement_region": "eu", "placement_zone": masterZones[i]},
		}})
	}
	for _, voters := range tablets {
		var replicas []object
		for _, i := range voters {
			replicas = append(replicas, object{"type": "VOTER", "server_uuid": fmt.Sprint("uuid-", i), "addr": tserverHost(i) + ":9100"})
		}
		f.tablets = append(f.tablets, object{"state": "RUNNING", "replicas": replicas, "leader": fmt.Sprint("uuid-", voters[0])})
	}
	f.tablets = append(f.tablets, object{"table_id": "sys.catalog.uuid", "state": "RUNNING"})
	return f
}

func threeZones() *fake { return newFake("a b c", []int{0, 1, 2}, []int{2, 0, 1}) }

func (f *fake) pod(i int) *source.Pod { return f.inventory.Workloads[1].Pods[i] }

func (f *fake) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	host, path, _ := strings.Cut(r.URL.Path[1:], "/")
	host, _, _ = strings.Cut(hostOf(host), ".")
	tservers, flags := object{}, []object{}
	for i, entry := range f.tservers {
		tservers[tserverHost(i)+":9000"] = entry
	}
	for name, value := range f.flags {
		flags = append(flags, object{"name": name, "value": value, "type": "Default"})
	}
	var page any = http.StatusNotFound
	standard := object{
		"master-0/api/v1/is-leader":        http.StatusServiceUnavailable,
		"/api/v1/is-leader":                object{"STATUS": "OK"},
		"/api/v1/cluster-config":           object{"version": 1, "replication_info": object{"live_replicas": object{"num_replicas": 3}}},
		"/api/v1/masters":                  object{"masters": f.masters},
		"/api/v1/tablet-servers":           object{"": tservers},
		"/api/v1/health-check":             `{"dead_nodes":[],"most_recent_uptime":900,"under_replicated_tablets":[]}`,
		"/api/v1/tablet-under-replication": `{"underreplicated_tablets":[]}`,
		"/api/v1/tablet-replication":       `{"leaderless_tablets":[]}`,
		"/dump-entities":                   object{"tablets": f.tablets},
		"/api/v1/varz":                     object{"flags": flags},
	}
	for _, pages := range []object{standard, f.pages} {
		for _, key := range []string{"/" + path, host + "/" + path} {
			if pages[key] != nil {
				page = pages[key]
			}
		}
	}
	switch page := page.(type) {
	case int:
		w.WriteHeader(page)
	case string:
		fmt.Fprint(w, page)
	case func(*http.Request):
		page(r)
	default:
		_ = json.NewEncoder(w).Encode(page)
	}
}

func hang(r *http.Request) { <-r.Context().Done() }

func load(t *testing.T, text string) ([]*universe, error) {
	dir := t.TempDir()
	for name, content := range map[string]string{"agent.yaml": text, "password": "hunter2\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	sections, err := config.Load(filepath.Join(dir, "agent.yaml"), []string{sourceName})
	if err != nil {
		t.Fatal(err)
	}
	return readConfig(sections[sourceName])
}

// serve sends every request to one loopback server, with the host that was meant at the start of its path.
func (f *fake) serve(t *testing.T) []*universe {
	server := httptest.NewServer(f)
	t.Cleanup(server.Close)
	universes, err := load(t, f.config)
	if err != nil {
		t.Fatal(err)
	}
	for _, u := range universes {
		get := u.get
		u.get = func(ctx context.Context, address string) ([]byte, error) {
			return get(ctx, server.URL+"/"+strings.TrimPrefix(address, "http://"))
		}
	}
	return universes
}

func (f *fake) draft(t *testing.T) *source.Draft {
	p := newProbe(f.serve(t), time.Minute, func() time.Time { return sourcetest.Now })
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan struct{})
	go func() { p.Run(ctx); close(ended) }()
	p.Observe(ctx, f.inventory)
	draft := source.NewDraft(sourcetest.Now, f.inventory)
	p.Contribute(draft)
	stop()
	<-ended
	return draft
}
