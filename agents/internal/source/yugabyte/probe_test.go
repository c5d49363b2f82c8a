package yugabyte

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/sourcetest"
)

func hasFinding(draft *source.Draft, code string) bool {
	return strings.Contains(sourcetest.Describe(draft), `{"code":"`+code+`"`)
}

func TestBadAnswersFailTheSource(t *testing.T) {
	for _, c := range []struct {
		path string
		page any
		want string
	}{
		{"/api/v1/is-leader", http.StatusServiceUnavailable, "list every master"},
		{"/api/v1/is-leader", http.StatusUnauthorized, "check the credential"},
		{"/api/v1/is-leader", func(*http.Request) { panic(http.ErrAbortHandler) }, "cannot reach"},
		{"/api/v1/cluster-config", `{"error":"hunter2"}`, "answered with an error"},
		{"/api/v1/tablet-under-replication", `{"Error":"Not the leader"}`, "answered with an error"},
		{"/api/v1/health-check", `{"error":"Not the leader"`, "not the JSON"},
		{"/dump-entities", "<html>hunter2", "not the JSON"},
		{"/dump-entities", "{}", "no tablets"},
		{"/api/v1/masters", "{}", "no masters"},
		{"/api/v1/varz", "{}", "check flagsPath"},
		{"/api/v1/varz", `{"flags":[{"name":"rpc_connection_timeout_ms","value":"hunter2"}]}`, "not a usable number"},
	} {
		f := threeZones()
		f.config += "      user: agent\n      passwordFile: password\n"
		f.pages[c.path] = c.page
		draft := f.draft(t)
		status := draft.Statuses()[0]
		if status.OK || len(status.Workloads) != 1 || !strings.Contains(status.Error, c.want) || strings.Contains(sourcetest.Describe(draft), "hunter2") {
			t.Errorf("%s %v: %+v", c.path, c.page, status)
		}
	}
}

func TestOnlyTheFailingUniverseIsUnknown(t *testing.T) {
	f := threeZones()
	f.config += "    - {name: ledger, masters: ['http://master-0:7000']}\n"
	draft := f.draft(t)
	failed := draft.Statuses()[0].Workloads
	if len(failed) != 1 || failed[0].Name != "ledger" || !slices.Contains(draft.Refs(), failed[0]) {
		t.Errorf("got %s", sourcetest.Describe(draft))
	}
}

func TestWrongWorkloadKeepsItsVolumes(t *testing.T) {
	f := threeZones()
	for _, pod := range f.inventory.Workloads[1].Pods {
		pod.Name = "other-" + pod.Name
	}
	draft := f.draft(t)
	if !strings.Contains(draft.Statuses()[0].Error, "no pod of") || len(draft.Workload(f.inventory.Workloads[1].WorkloadRef).Datasets) != 3 {
		t.Errorf("got %s", sourcetest.Describe(draft))
	}
}

func TestHungTserverIsDown(t *testing.T) {
	f := threeZones()
	f.pages["yb-tserver-2/api/v1/varz"] = hang
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
	defer cancel()
	r, err := f.serve(t)[0].read(ctx, sourcetest.Now)
	if err != nil || r.tservers[2].down == "" || r.tservers[0].down != "" {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestTimeoutsOutOfOrder(t *testing.T) {
	for _, c := range [][3]string{
		{"leader_lease_duration_ms", "3000", ""},
		{"rpc_connection_timeout_ms", "5000", ""},
		{"leader_lease_duration_ms", "500", "no longer than a heartbeat"},
		{"leader_lease_duration_ms", "3001", "outlasts an election"},
		{"rpc_connection_timeout_ms", "2000", "ends before an election"},
	} {
		f := threeZones()
		f.flags[c[0]] = c[1]
		if draft := f.draft(t); hasFinding(draft, "timeouts-out-of-order") != (c[2] != "") || !strings.Contains(sourcetest.Describe(draft), c[2]) {
			t.Errorf("%v: %s", c, sourcetest.Describe(draft))
		}
	}
}

func TestConfigErrorsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		insideConfig + "      metricsPath: metrics\n":                                               "6",
		insideConfig + "      tserverPort: 99999\n":                                                 "6",
		insideConfig + "      xcluster: {}\n":                                                       "6",
		insideConfig + "      name: both\n":                                                         "4",
		insideConfig + "    - {name: x}\n":                                                          "6",
		insideConfig + "    - {name: x, masters: ['master:7000']}\n":                                "6",
		insideConfig + "    - {name: x, masters: ['http://a:hunter2@master']}\n":                    "6",
		insideConfig + "    - {workload: {namespace: db, name: yb-tserver}, masters: ['http://m']}": "6",
	} {
		_, err := load(t, text)
		if err == nil {
			t.Fatalf("accepted %s", text)
		}
		if _, after, _ := strings.Cut(err.Error(), "agent.yaml"); !strings.Contains(after[:10], want) || strings.Contains(after, "hunter2") {
			t.Errorf("%s: %v", text, err)
		}
	}
}
