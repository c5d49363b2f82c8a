package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
)

func TestALackingKindCostsOnlyTheWorkloadsThatRestOnIt(t *testing.T) {
	const both = "shop/StatefulSet/cache:1 shop/StatefulSet/orders:"
	for _, c := range []struct{ without, copies, failures, finding, advice string }{
		{"", both + "2", "", "dump-lacks-namespaces", "kubectl get namespaces,deployments.apps "},
		{"Pod", both + "2", "", "dump-lacks-pods", "kubectl get namespaces,pods "},
		{"Node", both + "2", "", "dump-lacks-nodes", ",nodes "},
		{"VolumeSnapshot VolumeSnapshotContent", both + "1", "csi[shop/StatefulSet/orders]", "", "For 1 of 2 workloads"},
		{"StatefulSet", "shop/Pod/orders-0:2 shop/StatefulSet/cache:1", "kubernetes[shop/StatefulSet/cache]", "", "statefulsets.apps"},
		{"PersistentVolume", both + "1", "kubernetes[] csi[]", "", "persistentvolumes"},
	} {
		t.Run("without "+c.without, func(t *testing.T) {
			items := slices.DeleteFunc(objectsIn(t, "testdata/small-dump.yaml"), func(f object.Fields) bool {
				return slices.Contains(strings.Fields(c.without), f.String("kind"))
			})
			path := filepath.Join(t.TempDir(), "dump.json")
			list, _ := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
			os.WriteFile(path, list, 0o600)
			_, stdout, stderr := command(t.Context(), "push", "--dry-run", "--from", path)
			var r report.Report
			if err := json.Unmarshal([]byte(stdout), &r); err != nil {
				t.Fatal(err, stderr)
			}
			var copies, failures []string
			for _, w := range r.Workloads {
				copies = append(copies, fmt.Sprintf("%s:%d", w.WorkloadRef, len(w.Datasets[0].Copies)))
			}
			for _, s := range r.Sources {
				if !s.OK {
					failures = append(failures, fmt.Sprint(s.Name, s.Workloads))
				}
			}
			if strings.Join(copies, " ") != c.copies || strings.Join(failures, " ") != c.failures ||
				!strings.Contains(stdout, c.finding) || !strings.Contains(stderr, c.advice) {
				t.Errorf("copies %v, failures %v, advice:\n%s", copies, failures, stderr)
			}
		})
	}
}

func TestADumpWithSomeOfAToolsKindsSaysSo(t *testing.T) {
	const folder = "../../internal/source/longhorn/testdata/"
	args := []string{"push", "--dry-run", "--from", folder + "base", "--from", folder + "snapshots.yaml"}
	const absent = "backups.longhorn.io,recurringjobs.longhorn.io,settings.longhorn.io"
	if _, _, stderr := command(t.Context(), args...); strings.Count(stderr, "only some kinds") != 1 || !strings.Contains(stderr, "--none "+absent+"\n") {
		t.Error(stderr)
	}
	if status, _, stderr := command(t.Context(), append(args, "--none", absent)...); status != 0 || strings.Contains(stderr, "only some kinds") {
		t.Error(stderr)
	}
}

func TestAKindThatToolsShareNeedsItsWholeName(t *testing.T) {
	kinds := []*object.Kind{
		{Name: "Node", Resource: "nodes"}, {Group: "a.io", Name: "Node", Resource: "nodes"},
		{Group: "a.io", Name: "Backup", Resource: "backups"}, {Group: "b.io", Name: "Backup", Resource: "backups"},
	}
	for name, want := range map[string]string{
		"Node": "[nodes] <nil>", "nodes.a.io": "[nodes.a.io] <nil>", "backups.b.io": "[backups.b.io] <nil>",
		"backups": `[] --none "backups" could be any of backups.a.io,backups.b.io: give the whole name`,
	} {
		if got := fmt.Sprintln(kindsNamed(name, kinds)); got != want+"\n" {
			t.Errorf("%s: %s", name, got)
		}
	}
}
