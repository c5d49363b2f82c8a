package prometheus

import (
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

// evaluatedAt is Prometheus's clock, which is far from the agent's.
const evaluatedAt = 1700000000

var ref = report.WorkloadRef{Namespace: "shop", Kind: "StatefulSet", Name: "db"}

func vector(values ...any) string {
	var series []string
	for _, value := range values {
		series = append(series, fmt.Sprintf(`{"metric":{},"value":[%d,"%v"]}`, evaluatedAt, value))
	}
	return `{"status":"success","data":{"resultType":"vector","result":[` + strings.Join(series, ",") + `]}}`
}

func load(t *testing.T, url, keys string) (source.Probe, error) {
	folder := t.TempDir()
	text := fmt.Sprintf("prometheus:\n  servers:\n  - url: %s\n    tokenFile: token\n    copies:\n    - {name: c, workload: {namespace: shop, name: db}, place: {zone: b}, %s}", url, keys)
	for name, content := range map[string]string{"agent.yaml": text, "token": "hunter2\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	sections, err := config.Load(filepath.Join(folder, "agent.yaml"), []string{sourceName})
	if err != nil {
		t.Fatal(err)
	}
	return newProbe(source.Settings{Config: sections[sourceName], Interval: time.Second})
}

// ask serves one answer, from samples of the given age. An answer of "hang" or "deny" does that.
func ask(t *testing.T, keys, answer string, age int) (report func() *source.Draft) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case answer == "hang":
			<-r.Context().Done()
		case answer == "deny":
			http.Error(w, r.Header.Get("Authorization"), http.StatusForbidden)
		case r.FormValue("query") == "min(timestamp(m))":
			fmt.Fprint(w, vector(evaluatedAt-age))
		default:
			fmt.Fprint(w, answer)
		}
	}))
	t.Cleanup(server.Close)
	p, err := load(t, server.URL, keys)
	if err != nil {
		t.Fatal(err)
	}
	go p.Run(t.Context())
	return func() *source.Draft {
		inventory := &source.Inventory{Workloads: []*source.Workload{{WorkloadRef: ref, Volumes: []*source.Volume{{ID: "data", Created: time.Unix(1e9, 0)}}}}}
		p.Observe(t.Context(), inventory)
		draft := source.NewDraft(time.Now(), inventory)
		p.Contribute(draft)
		return draft
	}
}

func TestLagIncludesTheAgeOfItsSample(t *testing.T) {
	began := time.Now()
	draft := ask(t, "lagSeconds: max(m), inputs: [m]", vector(7), 50)()
	if lag := draft.Lag()[0].Points[1][1]; lag < 57 || lag > 57.001+time.Since(began).Seconds() {
		t.Errorf("the lag is %v, want 57 and the time taken", lag)
	}
	if c := draft.Workload(ref).Datasets[0].Copies[1]; c.Kind != report.Replica || !c.ByHand || c.Place.Zone != "b" {
		t.Errorf("got %+v", c)
	}
}

func TestBackupIsTheSameInEachReport(t *testing.T) {
	next := ask(t, "backupTime: m, dataset: data", vector("1699990000.9"), 1)
	first := next()
	if c := first.Workload(ref).Datasets[0].Copies[1]; c.Kind != report.Backup || !c.DataTime.Equal(time.Unix(1699990000, 0)) || !c.UsableFrom.Equal(first.ObservedAt) {
		t.Errorf("got %+v", c)
	}
	if a, b := sourcetest.Describe(first), sourcetest.Describe(next()); a != b {
		t.Errorf("%s became %s", a, b)
	}
}

func TestWhatDoesNotCount(t *testing.T) {
	const lag, backup = "lagSeconds: m", "backupTime: m"
	for _, c := range []struct {
		keys, answer string
		age          int
		want         string
	}{
		{lag, vector(), 1, "is empty"},
		{lag, vector(1), 121, "is stale"},
		{lag + ", maxAge: 10s", vector(1), 11, "is stale"},
		{lag, vector(1), -60, "dated in the future"},
		{lag, vector("NaN"), 1, "is NaN"},
		{lag, vector("+Inf"), 1, "is infinite"},
		{lag, vector(-1), 1, "is negative"},
		{lag, vector(evaluatedAt), 1, "too large"},
		{lag, vector(1, 2), 1, "several series"},
		{lag, vector("hunter2"), 1, "not that of Prometheus"},
		{lag, `{"warnings":["hunter2"],` + vector(1)[1:], 1, "may be partial"},
		{lag, `{"status":"success","data":{"resultType":"scalar","result":[1,"1"]}}`, 1, "no instant vector"},
		{lag, "<html>hunter2", 1, "not the JSON"},
		{lag, "deny", 1, "check the credential"},
		{lag, "hang", 1, "no answer within"},
		{backup, vector(0), 1, "no backup is known"},
		{backup, vector(evaluatedAt * 1000), 1, "in the future"},
		{backup, vector(999), 1, "holds other data"},
		{backup + ", dataset: other", vector(evaluatedAt), 1, "one of: data"},
	} {
		t.Run(c.want, func(t *testing.T) {
			draft := ask(t, c.keys, c.answer, c.age)()
			got, status := sourcetest.Describe(draft), draft.Statuses()[0]
			told := !status.OK && len(status.Workloads) == 1 || len(draft.Workload(ref).Findings) == 1
			if !told || !strings.Contains(got, c.want) || strings.Contains(got, "hunter2") || strings.Contains(got, "dataTime") || draft.Lag() != nil {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestConfig(t *testing.T) {
	for keys, want := range map[string]string{
		`lagSeconds: 'm{a="}", b=~"x\\.y"}'`:     "",
		`lagSeconds: '{__name__="m"}'`:           "",
		`lagSeconds: 'time() - m'`:               "under inputs",
		`lagSeconds: 'm offset 1h'`:              "under inputs",
		`lagSeconds: 'm{a="1"} or n{a="2"}'`:     "under inputs",
		`lagSeconds: 'max(m)', inputs: [max(m)]`: "plain selector",
		`lagSeconds: m, backupTime: m`:           "one query",
		`dataset: d`:                             "one query",
		`lagSeconds: m, maxAge: -1s`:             "1s or more",
	} {
		_, err := load(t, "http://127.0.0.1:1", keys)
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "agent.yaml:6")) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}
