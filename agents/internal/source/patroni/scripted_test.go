package patroni

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const secret = "hunter2-secret"

var ref = report.WorkloadRef{Kind: "PostgreSQL", Name: "db"}

func load(t *testing.T, entries string) config.Section {
	t.Helper()
	folder := t.TempDir()
	for name, text := range map[string]string{"agent.yaml": "patroni:\n  clusters:\n" + entries, "password": secret} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	sections, err := config.Load(filepath.Join(folder, "agent.yaml"), []string{sourceName})
	if err != nil {
		t.Fatal(err)
	}
	return sections[sourceName]
}

func primaryAt(position int, more string) string {
	return fmt.Sprintf(`{"state":"running","role":"primary","timeline":2,"database_system_identifier":"77","patroni":{"version":"4.0.4"},"xlog":{"location":%d}%s}`, position, more)
}

// standbyAt lets more override any key.
func standbyAt(position int, more string) string {
	return fmt.Sprintf(`{"state":"running","role":"replica","timeline":2,"database_system_identifier":"77","patroni":{"version":"4.0.4"},"xlog":{"received_location":%d,"replayed_location":%[1]d}%s}`, position, more)
}

func sending(syncStates ...string) string {
	rows := ""
	for i, state := range syncStates {
		rows += fmt.Sprintf(`,{"application_name":"%c","state":"streaming","sync_state":%q}`, 'b'+i, state)
	}
	return `,"replication":[` + rows[1:] + `]`
}

// script is a cluster of the members a, b and c. An empty status is a 503.
type script struct{ a, b, c, config, members, history string }

func (s script) handler(status string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answers := map[string][2]string{
			"/patroni": {status}, "/config": {s.config, "{}"}, "/history": {s.history, "[]"},
			"/cluster": {s.members, `{"members":[{"name":"a","role":"leader"},{"name":"b","lag":0},{"name":"c","lag":"unknown"}]}`},
		}
		for _, answer := range answers[r.URL.Path] {
			if answer != "" {
				fmt.Fprint(w, answer)
				return
			}
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// run asks each member twice in turn, and contributes to a draft.
func (s script) run(t *testing.T, draft *source.Draft) (failure string) {
	t.Helper()
	clusters, err := readConfig(load(t, fmt.Sprintf("  - name: db\n    members: [{name: a, url: %q}, {name: b, url: %q}, {name: c, url: %q}]",
		serve(t, s.handler(s.a))+"/", serve(t, s.handler(s.b))+"/patroni", serve(t, s.handler(s.c)))))
	if err != nil {
		t.Fatal(err)
	}
	c, clock := clusters[ref], lagline.NewClock(time.Now())
	c.locate(nil, nil)
	for _, name := range []string{"a", "b", "c", "a", "b", "c"} {
		_ = c.ask(context.Background(), address{c, name, c.urls[name]}, clock)
	}
	return c.contribute(draft, clock.Now())
}

func emptyDraft() *source.Draft { return source.NewDraft(time.Now(), &source.Inventory{}) }
