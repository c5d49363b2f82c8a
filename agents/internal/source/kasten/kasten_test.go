package kasten

import (
	"path/filepath"
	"strings"
	"testing"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/csi"
	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/sourcetest"
)

var types = []source.ReaderType{kubernetes.Type, csi.Type, Type}

func TestGolden(t *testing.T) { sourcetest.Golden(t, types...) }

func TestNoFixtureLeaksASecret(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.yaml")
	for _, path := range paths {
		draft := sourcetest.Collector(types...).Read(sourcetest.View(t, types, "testdata/base", path), sourcetest.Now)
		if strings.Contains(sourcetest.Describe(draft), "SECRET") {
			t.Errorf("%s leaks", path)
		}
	}
}

func TestNoExportCountsWithoutTheKindsThatProveIt(t *testing.T) {
	for _, kind := range []*object.Kind{nil, policies.Kind, contents.Kind, exportActions.Kind} {
		view := sourcetest.View(t, types, "testdata/base", "testdata/exports.yaml")
		delete(view, kind)
		got := sourcetest.Describe(sourcetest.Collector(types...).Read(view, sourcetest.Now))
		if strings.Contains(got, `"kind":"backup"`) != (kind == nil) {
			t.Errorf("without %v:\n%s", kind, got)
		}
	}
}

func TestAnExportIsNotPlacedByAProfileThatChangedSince(t *testing.T) {
	view := sourcetest.View(t, types, "testdata/base", "testdata/exports.yaml")
	profiles.Get(view, object.Key{Namespace: "kasten-io", Name: "s3"}).written = object.ParseTime("2026-03-02T05:00:00Z")
	regions := map[string]string{}
	for _, point := range sourcetest.Collector(types...).Read(view, sourcetest.Now).Inventory.Workloads[0].Volumes[0].Points {
		if regions[point.Label] = point.Place.Region; point.Question != nil {
			regions[point.Label] += "asked"
		}
	}
	if regions["action-deleted"] != "asked" || regions["export"] != "us-2" {
		t.Errorf("got %v", regions)
	}
}
