package cnpg

import (
	"slices"
	"testing"
	"time"

	"highwater.dev/agent/internal/bucket"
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

func hasCopy(draft *source.Draft, id string) bool {
	return slices.ContainsFunc(draft.Dataset(orders, datasetID).Copies, func(c report.Copy) bool { return c.ID == id })
}

func TestAPluginBackupIsNotCreditedToAStoreThatCameLater(t *testing.T) {
	c, view := sourcetest.Collector(types...), sourcetest.View(t, types, "testdata/base", "testdata/plugin.yaml")
	for minute, server := range []string{"orders-v2", "other", "orders-v2"} {
		clusterIn(view).archiving.server = server
		if got := hasCopy(c.Read(view, sourcetest.Now.Add(time.Duration(minute)*time.Minute)), "backup/kept"); got != (minute == 0) {
			t.Errorf("minute %d: listed is %v", minute, got)
		}
	}
	// A new agent has only the store's own window to go by.
	clusterIn(view).archiving.configuredBy = sourcetest.Now
	stored := objectStores.Get(view, object.Key{Namespace: "shop", Name: "store"})
	stored.oldest["orders-v2"] = object.ParseTime("2026-03-01T01:00:00Z")
	for newest, want := range map[string]bool{"2026-03-01T02:00:00Z": false, "2026-03-02T04:10:00Z": true} {
		stored.newest["orders-v2"] = object.ParseTime(newest)
		if got := hasCopy(sourcetest.Collector(types...).Read(view, sourcetest.Now), "backup/kept"); got != want {
			t.Errorf("with a last backup at %s, listed is %v", newest, got)
		}
	}
}

func TestNoAnswerAboutItsLogsBucketLocksASnapshot(t *testing.T) {
	home := bucket.Locate(nil, &source.Inventory{}, bucket.FromURL("s3://backups", ""))
	d := &database{archive: &archive{home: home}, dataset: report.Dataset{Copies: []report.Copy{{}}}}
	point := report.Copy{Kind: report.Snapshot, DataTime: sourcetest.Now, LockedUntil: sourcetest.Now.Add(time.Hour)}
	if d.placeWithLog(&point); point.LockUnknown != "" || !point.LockedUntil.IsZero() {
		t.Errorf("%+v", point)
	}
}
