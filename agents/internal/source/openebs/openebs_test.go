package openebs

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/sourcetest"
)

var types = []source.ReaderType{kubernetes.Type, Type}

func TestGolden(t *testing.T) { sourcetest.Golden(t, types...) }

func probed(t *testing.T, handler http.HandlerFunc) *source.Draft {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	view := sourcetest.View(t, types, "testdata/base", "testdata/mayastor-unconfigured.yaml", "testdata/local-kinds.yaml")
	return sourcetest.Probed(t, MayastorType, "mayastor: {url: '"+server.URL+"/v0'}", types...).Read(view, sourcetest.Now)
}

var postgres = report.WorkloadRef{Namespace: "shop", Kind: "Pod", Name: "postgres"}

// entry takes each replica as node:state:child-status.
func entry(id, status string, replicas ...string) string {
	var topology []string
	for i, replica := range replicas {
		parts := strings.Split(replica, ":")
		child := map[bool]string{true: fmt.Sprintf(`,"child-status":%q`, parts[2])}[parts[2] != ""]
		topology = append(topology, fmt.Sprintf(`"r%d":{"node":%q,"pool":"p","state":%q%s}`, i, parts[0], parts[1], child))
	}
	return fmt.Sprintf(`{"spec":{"uuid":%q,"num_replicas":3},"state":{"status":%q,"replica_topology":{%s}}}`, id, status, strings.Join(topology, ","))
}

func TestMayastorVolumesOnTheSecondPage(t *testing.T) {
	for volume, want := range map[string]string{
		entry("pv-data", "Online", "c1:Online:Online", "a1:Online:Online", "b1:Online:Online"):      "3 of [a1 b1 c1] in *",
		entry("pv-data", "Degraded", "a1:Online:Online", "a2:Online:Online", "b1:Online:Degraded"):  "2 of [a1 a2] in eu-1a openebs-degraded",
		entry("pv-data", "Degraded", "a1:Online:Online", "b1:Unknown:Online", "c1:Online:"):         "1 of [a1] in eu-1a openebs-degraded",
		entry("pv-data", "Online", "a1:Online:", "b1:Online:", "c1:Online:"):                        "1 of [a1 b1 c1] in  mayastor-unjudged",
		entry("pv-data", "Faulted", "a1:Online:Faulted", "b1:Online:Faulted", "c1:Unknown:Faulted"): "partial openebs-offline",
		entry("pv-data", "Novel", "a1:Online:Online"):                                               "openebs-offline",
		entry("another", "Online", "a1:Online:Online"):                                              "openebs-volume-missing",
	} {
		w := probed(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/v0/volumes" || r.FormValue("max_entries") == "" {
				http.NotFound(w, r)
			} else if r.FormValue("starting_token") == "1" {
				fmt.Fprintf(w, `{"entries":[%s]}`, volume)
			} else {
				fmt.Fprintf(w, `{"entries":[%s],"next_token":1}`, entry("first", "Online"))
			}
		}).Workload(postgres)
		var got []string
		if primary := w.Datasets[0].Copies[0]; primary.Storage != nil {
			q := primary.Storage.Quorums[0]
			got = append(got, fmt.Sprintf("%d of %v in %s", q.Acks, q.Members, primary.Place.Zone))
		} else if primary.Partial {
			got = append(got, "partial")
		}
		for _, finding := range w.Findings {
			got = append(got, finding.Code)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestAnAPIThatGoesWrongFailsOnlyItsWorkloads(t *testing.T) {
	says := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }
	}
	for _, c := range []struct {
		want    string
		handler http.HandlerFunc
	}{
		{"no answer within", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }},
		{"check the credential", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "hunter2", http.StatusUnauthorized) }},
		{"cannot reach", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }},
		{"not the JSON", says("hunter2")},
		{"no page of volumes", says(`{}`)},
		{"no page of volumes", says(`{"entries":[{}]}`)},
		{"no page of volumes", says(`{"entries":[],"next_token":7}`)},
	} {
		draft := probed(t, c.handler)
		failed := slices.DeleteFunc(draft.Statuses(), func(s report.SourceStatus) bool { return s.OK })
		if len(failed) != 1 || !strings.Contains(failed[0].Error, c.want) || strings.Contains(failed[0].Error, "hunter2") ||
			!slices.Equal(failed[0].Workloads, []report.WorkloadRef{postgres}) || draft.Workload(postgres).Datasets[0].Copies[0].Storage != nil {
			t.Errorf("got %+v, want %s", failed, c.want)
		}
	}
}

func TestAConfigErrorNamesItsLine(t *testing.T) {
	if _, err := sourcetest.Configure(t, MayastorType, "mayastor:\n  url: api-rest:8081"); err == nil || !strings.Contains(err.Error(), "2: url") {
		t.Errorf("got %v", err)
	}
}
