// Package sourcetest runs sources over fixtures, and compares what they report with golden files.
package sourcetest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"highwater.dev/agent/internal/collect"
	"highwater.dev/agent/internal/dump"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// Now is the moment at which fixtures are read.
var Now = time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)

// Collector starts readers as the agent would, with `app` as the one label that is allowed.
func Collector(types ...source.ReaderType) *collect.Collector {
	return collect.New(types, source.Settings{Interval: 30 * time.Second, Labels: []string{"app"}})
}

// View reads fixtures as a cluster that has nothing else.
func View(t *testing.T, types []source.ReaderType, paths ...string) object.View {
	t.Helper()
	kinds := collect.Kinds(types)
	found, err := dump.Read(paths, kinds, kinds)
	if err != nil {
		t.Fatal(err)
	}
	return found.View
}

// Golden reads each testdata/*.yaml on top of testdata/base/, and compares the result with its .golden file.
// UPDATE_GOLDEN=1 rewrites those.
func Golden(t *testing.T, types ...source.ReaderType) {
	paths, _ := filepath.Glob("testdata/*.yaml")
	if len(paths) == 0 {
		t.Fatal("there are no fixtures in testdata")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			Compare(t, strings.TrimSuffix(path, ".yaml")+".golden", Collector(types...).Read(View(t, types, "testdata/base", path), Now))
		})
	}
}

// Compare holds a draft to a golden file. A probe's tests call it themselves.
func Compare(t *testing.T, golden string, draft *source.Draft) {
	t.Helper()
	got := Describe(draft)
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(golden); err != nil || string(want) != got {
		t.Errorf("got:\n%s\nwant (%v):\n%s", got, err, want)
	}
}

// Describe writes a draft's wire form with one line for each workload, finding, dataset and copy.
func Describe(draft *source.Draft) string {
	var text strings.Builder
	line := func(indent string, value any) {
		encoded, _ := json.Marshal(value)
		fmt.Fprintf(&text, "%s%s\n", indent, encoded)
	}
	for _, status := range draft.Statuses() {
		if !status.OK || status.Notes != nil {
			line("", status)
		}
	}
	for _, ref := range draft.Refs() {
		workload := draft.Workload(ref)
		line("", struct {
			report.Workload
			Findings any `json:"findings,omitempty"`
			Datasets any `json:"datasets,omitempty"`
		}{Workload: workload})
		for _, finding := range workload.Findings {
			line("  ", finding)
		}
		for _, dataset := range workload.Datasets {
			line("  ", struct {
				report.Dataset
				Copies any `json:"copies,omitempty"`
			}{Dataset: dataset})
			for _, c := range dataset.Copies {
				line("    ", c)
			}
		}
	}
	for _, lag := range draft.Lag() {
		line("lag ", lag)
	}
	return text.String()
}
