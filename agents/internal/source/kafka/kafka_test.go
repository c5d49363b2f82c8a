package kafka

import (
	"context"
	"encoding/pem"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/sourcetest"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func load(t *testing.T, text string) (*probe, error) {
	folder := t.TempDir()
	for name, content := range map[string]string{"agent.yaml": "kafka:\n  clusters:\n" + text, "password": "hunter2\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	sections, err := config.Load(filepath.Join(folder, "agent.yaml"), []string{sourceName})
	if err != nil {
		t.Fatal(err)
	}
	made, err := newProbe(source.Settings{Config: sections[sourceName], Interval: time.Second})
	p, _ := made.(*probe)
	return p, err
}

func workload(name, rebuiltFrom string) *source.Workload {
	return &source.Workload{
		WorkloadRef: report.WorkloadRef{Namespace: "shop", Kind: "StatefulSet", Name: name},
		Annotations: map[string]string{annotation: rebuiltFrom},
		Volumes:     []*source.Volume{{ID: "data", Primary: report.Copy{ID: "data", Kind: report.Primary}}},
	}
}

func observe(t *testing.T, p *probe, workloads ...*source.Workload) *source.Draft {
	go p.Run(t.Context())
	inventory := &source.Inventory{Workloads: workloads}
	p.Observe(t.Context(), inventory)
	draft := source.NewDraft(noon, inventory)
	p.Contribute(draft)
	return draft
}

func TestEachKindOfTopic(t *testing.T) {
	cases := map[string]func(*topic){
		"sound":                  func(*topic) {},
		"compacted":              func(t *topic) { t.compacted = true },
		"unclean":                func(t *topic) { t.unclean = true },
		"unclean-and-behind":     func(t *topic) { t.unclean, t.partitions[1].inSync = true, []int32{2, 3} },
		"worst-partition":        func(t *topic) { t.partitions[1].inSync = []int32{3} },
		"floor-above-replicas":   func(t *topic) { t.minInSync = 5 },
		"for-ever-but-for-size":  func(t *topic) { t.retentionMs, t.retentionBytes = -1, 1<<30 },
		"racks-that-are-no-zone": func(t *topic) { t.brokers = map[int32]broker{1: {"x", "r1"}, 2: {"y", "r2"}, 3: {"z", "r3"}} },
		"no-size-producer-times": func(t *topic) { t.bytes, t.producerTimes = -1, true },
		"absent":                 func(t *topic) { *t = topic{missing: true} },
	}
	p, err := load(t, "  - {name: events, brokers: ['127.0.0.1:1'], place: {cluster: '*'}, racks: {az1: a, az2: b, az3: c}}")
	if err != nil {
		t.Fatal(err)
	}
	p.read = func(_ *cluster, _ context.Context, name string) (topic, error) {
		all := partition{replicas: []int32{1, 2, 3}, inSync: []int32{1, 2, 3}, start: 5, end: 9, oldest: noon}
		read := topic{
			partitions: []partition{all, all}, brokers: map[int32]broker{1: {"x", "az1"}, 2: {"y", "az2"}, 3: {"z", "az3"}},
			settings: settings{minInSync: 2, retentionMs: 604800000, retentionBytes: -1}, bytes: 9 << 30,
		}
		if cases[name] == nil {
			return read, errors.New("it is down")
		}
		cases[name](&read)
		return read, nil
	}
	workloads := []*source.Workload{workload("down", "events/down"), workload("no-cluster", "other/sound"), workload("no-slash", "sound")}
	for name := range cases {
		workloads = append(workloads, workload(name, " events / "+name))
	}
	sourcetest.Compare(t, "testdata/topics.golden", observe(t, p, workloads...))
}

func TestPlacesOfBrokers(t *testing.T) {
	pod := report.Place{Node: "n1", Zone: "a", Region: "r", Cluster: report.Self}
	onNFS := []*source.Volume{{Primary: report.Copy{Place: report.Place{Node: "filer", Zone: "a", Region: "r"}}}}
	known := newAtlas(&source.Inventory{Workloads: []*source.Workload{{
		WorkloadRef: report.WorkloadRef{Namespace: "bus"},
		Pods:        []*source.Pod{{Name: "k-0", IP: "192.0.2.7", Place: pod}, {Name: "k-1", Place: pod, Volumes: onNFS}},
	}}})
	outside := &cluster{Place: report.Place{Cluster: report.Any}}
	for _, c := range []struct {
		broker
		cluster *cluster
		want    report.Place
	}{
		{broker{"k-0.brokers.bus.svc.cluster.local", "b"}, outside, pod},
		{broker{"192.0.2.7", ""}, outside, pod},
		{broker{"k-1.brokers.bus", ""}, outside, report.Place{Zone: "a", Region: "r", Cluster: report.Self}},
		{broker{"kafka.bus.svc", ""}, outside, report.Place{Cluster: report.Self}},
		{broker{"kafka.example", "a"}, outside, report.Place{Node: "*", Zone: "a", Region: "r", Cluster: "*"}},
		{broker{"kafka.example", "hall"}, &cluster{}, report.Place{Cluster: report.Self}},
	} {
		if got := known.place(c.broker, c.cluster); got != c.want {
			t.Errorf("%v is at %+v, want %+v", c.broker, got, c.want)
		}
	}
}

// The oracle loses each zone, and looks at every partition.
func TestStorageDiesWithAnyPartition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	survived := 0
	for range 3000 {
		places, read := map[int32]report.Place{}, topic{}
		for id := range int32(5) {
			places[id] = report.Place{Zone: []string{"a", "b", "c", ""}[random.IntN(4)]}
		}
		for range 1 + random.IntN(4) {
			var p partition
			for _, id := range random.Perm(5)[:1+random.IntN(3)] {
				p.inSync = append(p.inSync, int32(id))
			}
			read.partitions = append(read.partitions, p)
		}
		storage := storageOf(read, places)
		for _, lost := range []string{"a", "b", "c"} {
			outlives := func(p report.Place) bool { return p.Zone != lost && p.Zone != "" }
			broken := read.has(func(p partition) bool {
				return !slices.ContainsFunc(p.inSync, func(id int32) bool { return outlives(places[id]) })
			})
			if slices.ContainsFunc(storage.Copies, func(c report.StorageCopy) bool { return outlives(c.Place) }) {
				if survived++; broken {
					t.Fatalf("%+v outlives zone %s, but %+v in %+v do not", storage, lost, read.partitions, places)
				}
			}
		}
	}
	if survived < 1000 {
		t.Errorf("only %d cases survive", survived)
	}
}

func TestReach(t *testing.T) {
	at := func(minutes int) time.Time { return noon.Add(time.Duration(minutes) * time.Minute) }
	held := func(start, end int64, oldest int) partition {
		return partition{start: start, end: end, oldest: at(oldest)}
	}
	var r reach
	for minute, step := range []struct {
		what       string
		id         byte
		partitions []partition
		want       int
	}{
		{"an empty topic may be new", 1, []partition{{}, {}}, 0},
		{"its first record changes nothing", 1, []partition{held(0, 1, 1), {}}, 0},
		{"made again, and filled", 2, []partition{held(0, 9, -90), held(0, 9, -50)}, -90},
		{"one partition is cut", 2, []partition{held(0, 9, -90), held(3, 9, -40)}, -40},
		{"it never moves back", 2, []partition{held(0, 9, -90), held(4, 9, -80)}, -40},
		{"one is emptied", 2, []partition{{start: 9, end: 9}, held(4, 9, -80)}, 5},
		{"and stays so", 2, []partition{{start: 9, end: 9}, held(4, 9, -80)}, 5},
		{"a new record is dated long ago", 2, []partition{held(12, 13, -999), held(4, 9, -80)}, 7},
		{"made again under the same id", 2, []partition{held(0, 1, 8), {}}, 8},
		{"dated in the future", 3, []partition{held(2, 3, 500)}, 9},
		{"far back, the next whole hour", 4, []partition{held(2, 3, -3010)}, -3000},
	} {
		read := topic{id: [16]byte{step.id}, partitions: step.partitions}
		if got := r.follow(read, at(minute), at(minute)); !got.Equal(at(step.want)) {
			t.Errorf("%s: unbroken since %v, want %v", step.what, got, at(step.want))
		}
	}
}

func TestBrokersThatFail(t *testing.T) {
	serve := func(answer string) string {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { listener.Close() })
		go func() {
			for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
				defer conn.Close()
				conn.Write([]byte(answer))
			}
		}()
		return "brokers: ['" + listener.Addr().String() + "'], sasl: plain, user: u, passwordFile: password}\n"
	}
	p, err := load(t, "  - {name: hung, "+serve("")+"  - {name: web, "+serve("HTTP/1.1 400 hunter2\r\n\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	draft := observe(t, p, workload("a", "hung/t"), workload("b", "web/t"), workload("c", "none/t"))
	status := draft.Statuses()[0]
	if status.OK || len(status.Workloads) != 2 || strings.Contains(sourcetest.Describe(draft), "hunter2") ||
		!strings.Contains(status.Error, "hung/t can't be read: it gave no answer") || !strings.Contains(status.Error, "web/t can't be read: no broker answered") {
		t.Errorf("got %+v", status)
	}
}

func TestCertificateIsChecked(t *testing.T) {
	server := httptest.NewTLSServer(http.NotFoundHandler())
	defer server.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	for keys, trusted := range map[string]bool{"tls: true": false, "caFile: " + authority: true, "serverName: other.test, caFile: " + authority: false} {
		p, err := load(t, "  - {name: a, brokers: ['"+server.Listener.Addr().String()+"'], "+keys+"}")
		if err != nil {
			t.Fatal(err)
		}
		if got := observe(t, p, workload("a", "a/t")).Statuses()[0].Error; strings.Contains(got, "certificate was not accepted") == trusted {
			t.Errorf("%s: got %q", keys, got)
		}
	}
}

func TestConfigErrors(t *testing.T) {
	for text, want := range map[string]string{
		"{name: a/b, brokers: ['h:1']}":         "needs a name",
		"{name: b}":                             "needs brokers",
		"{name: b, brokers: ['u:hunter2@h:1']}": "host:port",
		"{name: b, brokers: ['h:1'], user: u}":  "go together",
		"{name: b, brokers: ['h:1'], sasl: x, user: u, passwordFile: password}":  "must be PLAIN",
		"{name: b, brokers: ['h:1'], sasl: plain, user: u, passwordFile: wrong}": "cannot be read",
		"{name: b, brokers: ['h:1'], caFile: password}":                          "no PEM",
		"{name: a, brokers: ['h:1']}":                                            "twice",
	} {
		_, err := load(t, "  - {name: a, brokers: ['h:1']}\n  - "+text)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "agent.yaml:4") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q on line 4", text, err, want)
		}
	}
}
