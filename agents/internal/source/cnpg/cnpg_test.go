package cnpg

import (
	"testing"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/csi"
	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/sourcetest"
)

var (
	types  = []source.ReaderType{kubernetes.Type, csi.Type, Type}
	orders = report.WorkloadRef{Namespace: "shop", Kind: "Cluster", Name: "orders"}
)

func TestGolden(t *testing.T) { sourcetest.Golden(t, types...) }

func clusterIn(view object.View) *cluster {
	return clusters.Get(view, object.Key{Namespace: "shop", Name: "orders"})
}

func copyIn(t *testing.T, draft *source.Draft, id string) report.Copy {
	t.Helper()
	for _, c := range draft.Dataset(orders, datasetID).Copies {
		if c.ID == id {
			return c
		}
	}
	t.Fatalf("there is no copy %s", id)
	return report.Copy{}
}

func TestAnArchiveThatWasTurnedOffIsBrokenUntilItReturns(t *testing.T) {
	c, view := sourcetest.Collector(types...), sourcetest.View(t, types, "testdata/base", "testdata/object-store.yaml")
	for minute, skipped := range []bool{false, true, false, false} {
		clusterIn(view).archiving.skipped = skipped
		draft := c.Read(view, sourcetest.Now.Add(time.Duration(minute)*time.Minute))
		if minute >= 2 && !copyIn(t, draft, archiveID).UnbrokenSince.Equal(sourcetest.Now.Add(2*time.Minute)) {
			t.Errorf("minute %d: %+v", minute, copyIn(t, draft, archiveID))
		}
	}
}

func TestDurationsAreReadAsPostgreSQLWritesThem(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"300": 5 * time.Minute, "5min": 5 * time.Minute, " 1.5 h": 90 * time.Minute, "0": 0, "5m": 0, "-1": 0, "999999999d": 0,
	} {
		if got := durationOf(text, time.Second); got != want {
			t.Errorf("%q: %s", text, got)
		}
	}
}
