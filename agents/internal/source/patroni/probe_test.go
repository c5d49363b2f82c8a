package patroni

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/sourcetest"
)

func probeOnce(t *testing.T, settings source.Settings, draft *source.Draft) report.SourceStatus {
	t.Helper()
	p, err := newProbe(settings)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { p.Run(ctx) })
	p.Observe(ctx, draft.Inventory)
	draft.ObservedAt = time.Now()
	p.Contribute(draft)
	return draft.Statuses()[0]
}

func TestABadAnswerFailsOnlyItsOwnCluster(t *testing.T) {
	healthy := script{}.handler(primaryAt(9, ""))
	entries, wants := "  - {name: db, members: [{name: a, url: '"+serve(t, healthy)+"'}]}\n", map[string]http.HandlerFunc{
		"gave no answer within": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"cannot reach":          func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"check the credential":  func(w http.ResponseWriter, _ *http.Request) { http.Error(w, secret, http.StatusUnauthorized) },
		"is not the JSON":       func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>"+secret) },
		"is not Patroni's":      func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{}") },
		"is a running primary":  script{}.handler(`{"state":"stopped","role":"master","patroni":{"version":"3.0.2"}}`),
	}
	for want, handler := range wants {
		entries += fmt.Sprintf("  - {name: %q, user: u, passwordFile: password, members: [{name: a, url: %q}]}\n", want, serve(t, handler))
	}
	draft := emptyDraft()
	status := probeOnce(t, source.Settings{Config: load(t, entries)}, draft)
	if len(status.Workloads) != len(wants) || summary(draft.Workload(ref)) != "a:primary manual" || strings.Contains(sourcetest.Describe(draft), secret) {
		t.Fatal(sourcetest.Describe(draft))
	}
	for _, failed := range status.Workloads {
		if message := draft.Workload(failed).Findings[0].Message; !strings.Contains(message, failed.Name) {
			t.Errorf("got %q, want %q", message, failed.Name)
		}
	}
}

func TestAnOperatorsClusterNeedsNoConfiguration(t *testing.T) {
	server := httptest.NewTLSServer(script{
		config: `{"postgresql":{"parameters":{"ssl_passphrase_command":"` + secret + `"}}}`, history: `[[1,5,"","2026-03-02T09:00:00+00:00","b"]]`,
	}.handler(primaryAt(9, "")))
	defer server.Close()
	cut := func(id string, hour int) report.Copy {
		return report.Copy{ID: id, Kind: report.Snapshot, DataTime: time.Date(2026, 3, 2, hour, 0, 0, 0, time.UTC)}
	}
	volumes := []*source.Volume{{ID: "data-a"}, {ID: "data-b", Points: []report.Copy{cut("as-standby", 8), cut("as-primary", 10)}}}
	w := &source.Workload{WorkloadRef: ref, Volumes: volumes, Pods: []*source.Pod{{Name: "b", IP: "127.0.0.1"}}}
	members := []member.Member{{Name: "a", Volumes: volumes[:1]}, {Name: "b", Volumes: volumes[1:]}}
	target := &Target{Workload: w, Members: members, Scheme: "https", Port: server.Listener.Addr().(*net.TCPAddr).Port}
	draft := source.NewDraft(time.Now(), &source.Inventory{Workloads: []*source.Workload{w}, Targets: []any{target}})
	// The labels still name the old leader.
	stale, volumeIDs := Describe("operator", members, "a")
	stale.Copies = append(stale.Copies, report.Copy{ID: "repo1/full", Kind: report.Backup})
	draft.ReplaceVolumes(ref, volumeIDs, stale)

	status := probeOnce(t, source.Settings{}, draft)
	got, want := summary(draft.Workload(ref)), "a:by-hand b:primary as-standby:snapshot as-primary:snapshot repo1/full:backup manual member-unasked"
	if !status.OK || got != want || strings.Contains(sourcetest.Describe(draft), secret) {
		t.Fatalf("got %q (%s), want %q", got, status.Error, want)
	}
	for _, c := range draft.Workload(ref).Datasets[0].Copies {
		if c.Partial != (c.ID == "as-standby") {
			t.Errorf("%s: partial is %t", c.ID, c.Partial)
		}
	}
}

func TestAPrimaryWithNoVolumeIsNotVouchedFor(t *testing.T) {
	w := &source.Workload{WorkloadRef: report.WorkloadRef{Namespace: "shop", Kind: "StatefulSet", Name: "db"}, Pods: []*source.Pod{{Name: "db-0"}}}
	entry := fmt.Sprintf("  - {workload: {namespace: shop, name: db}, members: [{name: db-0, url: %q}]}", serve(t, script{}.handler(primaryAt(9, ""))))
	draft := source.NewDraft(time.Now(), &source.Inventory{Workloads: []*source.Workload{w}})
	if status := probeOnce(t, source.Settings{Config: load(t, entry)}, draft); status.OK || !strings.Contains(status.Error, "db-0 has no persistent volume") {
		t.Errorf("got %+v", status)
	}
}

func TestBadConfigNamesTheLineAndNoPassword(t *testing.T) {
	withURL := func(url string) string { return "  - name: db\n    members:\n    - name: a\n      url: " + url + "\n" }
	valid := withURL("http://127.0.0.1:8008")
	for entries, want := range map[string]string{
		withURL("127.0.0.1:8008"):                                ":6: the address must start with http",
		withURL("http://u:" + secret + "@127.0.0.1"):             ":6: the address holds a user name",
		withURL("http://127.0.0.1?token=" + secret):              ":6: the address must have no ?",
		valid + "    - {name: b, url: 'http://127.0.0.1:8008/'}": ":7: this member has the name or url of another",
		valid + "    password: " + secret:                        `:7: unknown key "password"`,
		valid + valid:                                            `:7: cluster "db" is listed twice`,
		"  - name: db":                                           ":3: outside Kubernetes, list members",
		"  - {workload: {name: db}}":                             ":3: workload needs a namespace",
		"  - {workload: {namespace: n, name: db}, port: 99999}":  ":3: port must be",
	} {
		if _, err := readConfig(load(t, entries)); err == nil || !strings.Contains(err.Error(), "agent.yaml"+want) || strings.Contains(err.Error(), secret) {
			t.Errorf("%s\ngives %v, want %s", entries, err, want)
		}
	}
}
