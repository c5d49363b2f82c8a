package cnpg

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"highwater.dev/agent/internal/collect"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/sourcetest"
)

const interval = 10

// rig reports on a fixture whose primary is a scripted exporter on loopback.
type rig struct {
	*exporter
	t         *testing.T
	server    *httptest.Server
	probe     *probe
	collector *collect.Collector
	view      object.View
}

func newRig(t *testing.T, fixture string, serve func(http.Handler) *httptest.Server) *rig {
	r := &rig{
		exporter: &exporter{uploadTime: 1, segmentSize: math.MaxInt, connectedAt: -3600}, t: t, probe: newProbe(),
		collector: sourcetest.Collector(types...), view: sourcetest.View(t, types, "testdata/base", "testdata/"+fixture+".yaml"),
	}
	r.server = serve(r.exporter)
	t.Cleanup(r.server.Close)
	r.probe.port, r.probe.now = uint16(r.server.Listener.Addr().(*net.TCPAddr).Port), r.now
	clusterIn(r.view).settings.senderTimeout = scriptedSenderTimeout * time.Second
	return r
}

func (r *rig) report() *source.Draft {
	draft := r.collector.Read(r.view, r.now())
	r.probe.Observe(r.t.Context(), draft.Inventory)
	r.probe.scrapes.Wait()
	r.probe.Contribute(draft)
	return draft
}

// lagIn is infinite for a copy with no sample, as it does not count.
func lagIn(draft *source.Draft, id string, offset float64) float64 {
	for _, line := range draft.Lag() {
		for i, point := range line.Points {
			if line.Copy == id && point[0] == offset {
				return point[1]
			}
			if before := line.Points[max(0, i-1)]; line.Copy == id && before[0] < offset && offset < point[0] {
				return before[1] + (point[1]-before[1])*(offset-before[0])/(point[0]-before[0])
			}
		}
	}
	return math.Inf(1)
}

// play checks every second of each report's lines against the ledger, and returns the lag in the last report.
func (r *rig) play(reports int) (standby, archive float64) {
	for range reports {
		truth := map[string][]float64{}
		for range interval {
			r.tick()
			truth["orders-2"], truth[archiveID] = append(truth["orders-2"], r.loss(r.flushed)), append(truth[archiveID], r.loss(r.archived))
		}
		draft := r.report()
		for id, losses := range truth {
			for i, loss := range losses {
				if shown := lagIn(draft, id, float64(i+1-interval)); shown < loss {
					r.t.Fatalf("second %d: %s shows %v, and has lost %v", r.second+i+1-interval, id, shown, loss)
				}
			}
		}
		standby, archive = lagIn(draft, "orders-2", 0), lagIn(draft, archiveID, 0)
	}
	return standby, archive
}

func TestLagIsNeverBelowTheLedger(t *testing.T) {
	for seed := range uint64(4) {
		r, random := newRig(t, "object-store", httptest.NewServer), rand.New(rand.NewPCG(seed, 7))
		for range 40 {
			r.writing, r.frozen, r.archiveStuck = random.IntN(4) > 0, random.IntN(4) == 0, random.IntN(4) == 0
			r.delay, r.uploadTime, r.segmentSize = random.IntN(3)*random.IntN(20), 1+random.IntN(30), 10+random.IntN(2)*random.IntN(600)
			for range random.IntN(interval) {
				r.tick()
			}
			r.play(1 + random.IntN(20))
		}
	}
}

func TestAnIdleDatabaseStaysWithinArchiveTimeout(t *testing.T) {
	r := newRig(t, "object-store", httptest.NewServer)
	for range 100 {
		if standby, archive := r.play(1); standby > 32 || archive != 300 {
			t.Fatalf("second %d: standby %v, archive %v", r.second, standby, archive)
		}
	}
}

func TestABusyDatabaseThatIsNeverCaughtUpStillHasABound(t *testing.T) {
	r := newRig(t, "object-store", httptest.NewServer)
	r.writing, r.delay, r.segmentSize, r.uploadTime, r.archiveStuck = true, 2, 5, 5, true
	r.play(2)
	r.archiveStuck = false
	if standby, archive := r.play(100); standby > 2+10+32 || archive > 300+120 || len(r.waiting) == 0 {
		t.Errorf("standby %v, archive %v, waiting %d", standby, archive, len(r.waiting))
	}
}

func TestAWaitingSegmentOrAFailingArchiveMakesLagGrow(t *testing.T) {
	for name, fail := range map[string]func(*rig){
		"waiting": func(r *rig) { r.writing, r.segmentSize, r.archiveStuck = true, 1, true },
		"failing": func(r *rig) { clusterIn(r.view).archiving.condition = "False" },
	} {
		r := newRig(t, "object-store", httptest.NewServer)
		r.play(1)
		fail(r)
		if _, archive := r.play(6); archive != 360 {
			t.Errorf("%s: %v", name, archive)
		}
	}
}

func TestAStandbyWithNoRowHasNoLagAndAFinding(t *testing.T) {
	draft := newRig(t, "object-store", httptest.NewServer).report()
	if !math.IsInf(lagIn(draft, "orders-3", 0), 1) || strings.Contains(sourcetest.Describe(draft), source.Unmeasured) ||
		!strings.Contains(sourcetest.Describe(draft), "orders-3 is not streaming") {
		t.Error(draft.Lag(), sourcetest.Describe(draft))
	}
}

func TestMetricsOverTLS(t *testing.T) {
	r := newRig(t, "object-store", httptest.NewTLSServer)
	clusterIn(r.view).metricsTLS = true
	if _, archive := r.play(1); archive != 300 {
		t.Error(archive)
	}
}

func TestUnreadableMetricsSayWhyAndLeaveBackupsCounting(t *testing.T) {
	const up = "cnpg_collector_up{cluster=\"orders\"} 1\n"
	for cause, body := range map[string]string{
		"Run the agent in the cluster": "",
		"not this cluster's exporter":  "cnpg_collector_up{cluster=\"other\"} 1\n",
		"PostgreSQL is down":           "cnpg_collector_up{cluster=\"orders\"} 0\n",
		"fenced":                       up + "cnpg_collector_fencing_on 1\n",
		"disableDefaultQueries":        up,
		"not the primary":              up + "cnpg_pg_replication_in_recovery 1\n",
		"how many segments":            up + "cnpg_pg_replication_in_recovery 0\n",
		"Prometheus text format":       "cnpg_collector_up{{\n",
		"over 16 MiB":                  strings.Repeat("# "+strings.Repeat("x", 1<<20)+"\n", 17),
	} {
		r := newRig(t, "object-store", func(http.Handler) *httptest.Server {
			return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				if body == "" {
					panic(http.ErrAbortHandler)
				}
				fmt.Fprint(w, body)
			}))
		})
		draft := r.report()
		for _, status := range draft.Statuses() {
			if ours := status.Name == probeName; status.OK == ours || ours && (!strings.Contains(status.Error, cause) || len(status.Workloads) != 1) {
				t.Errorf("%s: %+v", cause, status)
			}
		}
		if b := copyIn(t, draft, "backup/of-standby"); draft.Lag() != nil || b.Partial || b.Source == probeName || b.Needs != nil {
			t.Errorf("%s: %v %+v", cause, draft.Lag(), b)
		}
	}
}

func TestASilentPrimaryHoldsUpNeitherTheReportNorShutdown(t *testing.T) {
	r := newRig(t, "object-store", func(http.Handler) *httptest.Server {
		return httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() }))
	})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	draft := r.collector.Read(r.view, r.now())
	r.probe.Observe(ctx, draft.Inventory)
	r.probe.Contribute(draft)
	r.probe.Run(ctx)
	if got := sourcetest.Describe(draft); !strings.Contains(got, "has not answered yet") {
		t.Error(got)
	}
}

func TestAQuorumCountsOnlyWhileThePrimaryHasItLoaded(t *testing.T) {
	for _, fixture := range []string{"sync-preferred", "sync-legacy", "sync-required"} {
		r := newRig(t, fixture, httptest.NewServer)
		for _, awaited := range []int{0, 1, 0} {
			r.awaited = awaited
			if first := r.report().Dataset(orders, datasetID).Quorums; first != nil && fixture != "sync-required" {
				t.Errorf("%s: a standby counts before it is seen to hold earlier commits", fixture)
			}
			r.play(5)
			quorums := r.report().Dataset(orders, datasetID).Quorums
			if len(quorums) != awaited || awaited == 1 && (quorums[0].Acks != 2 || quorums[0].MayFallBack == (fixture == "sync-required")) {
				t.Errorf("%s, awaiting %d: %+v", fixture, awaited, quorums)
			}
		}
	}
}

func TestAStandbysSnapshotHoldsWhatTheStandbyHeld(t *testing.T) {
	// The backup starts at 09:00, an hour before the fixtures' moment, and the link freezes ten minutes before it.
	r := newRig(t, "snapshots-without-archive", httptest.NewServer)
	r.second, r.lastReply, r.connectedAt, r.writing = -4300, -4300, -9000, true
	r.play(10)
	frozeAt := r.now()
	r.frozen = true
	r.play(70)
	point := copyIn(t, r.report(), "content-cold-standby")
	if point.Partial || point.DataTime.After(frozeAt) || frozeAt.Sub(point.DataTime) > time.Minute {
		t.Errorf("the link froze at %s: %+v", frozeAt, point)
	}
}

func TestABackupWaitsForItsLastSegment(t *testing.T) {
	r := newRig(t, "object-store", httptest.NewServer)
	if draft := r.report(); !copyIn(t, draft, "backup/of-standby").Partial || copyIn(t, draft, "backup/of-primary").Partial {
		t.Error(sourcetest.Describe(draft))
	}
	r.writing = true
	r.play(40)
	if point := copyIn(t, r.report(), "backup/of-standby"); point.Partial {
		t.Errorf("%+v", point)
	}
}

func TestANewPrimaryStartsWithNoEvidence(t *testing.T) {
	r := newRig(t, "object-store", httptest.NewServer)
	r.play(1)
	promoted := *clusterIn(r.view)
	promoted.timeline, r.waiting, r.archiveStuck = 2, []int{0}, true
	r.view[clusters.Kind].Items[object.Key{Namespace: "shop", Name: "orders"}] = &promoted
	if _, archive := r.play(1); !math.IsInf(archive, 1) {
		t.Error(archive)
	}
}

func TestAConfiguredProbeTakesOver(t *testing.T) {
	r := newRig(t, "object-store", httptest.NewServer)
	draft := r.collector.Read(r.view, r.now())
	r.probe.Observe(t.Context(), draft.Inventory)
	draft.Dataset(orders, datasetID).Copies[0].Source = "postgres"
	if r.probe.Contribute(draft); draft.Lag() != nil {
		t.Error(draft.Lag())
	}
}
