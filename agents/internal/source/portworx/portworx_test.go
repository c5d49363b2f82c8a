package portworx

import (
	"testing"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/csi"
	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/sourcetest"
)

var types = []source.ReaderType{kubernetes.Type, csi.Type, Type}

func TestGolden(t *testing.T) { sourcetest.Golden(t, types...) }

func TestReplicasCountWithoutStork(t *testing.T) {
	view := sourcetest.View(t, types, "testdata/base", "testdata/article-metro-alone.yaml")
	for _, kind := range Type.Kinds {
		view[kind] = object.Collection{NotInstalled: true}
	}
	primary := sourcetest.Collector(types...).Read(view, sourcetest.Now).Inventory.Workloads[0].Volumes[0].Primary
	if primary.Storage == nil || len(primary.Storage.Copies) != 2 || primary.Place.Cluster != "self" {
		t.Errorf("%+v", primary)
	}
}
