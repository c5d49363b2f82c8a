package postgres

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/pgbackrest"
)

var farAway = report.Place{Node: report.Any, Zone: report.Any, Region: "far", Cluster: report.Any}

// operated reports on a database whose operator's reader has the wrong primary, and these other copies.
// pg_stat_archiver says that all is archived.
func operated(backrest *pgbackrest.Config, before func(*database), copies ...report.Copy) (report.Workload, *source.Draft) {
	volume := zonalVolume("data-0", "a")
	volume.Schedules, volume.Restores = []report.Schedule{{ID: "velero"}}, []report.Restore{{Source: "velero", Bytes: 1}}
	inventory := ordersInventory(&source.Pod{Name: "orders-0", IP: "10.0.0.1", Volumes: []*source.Volume{volume}})
	d := newDatabase(databaseConfig{Workload: &ordersRef, DSN: "user=u", PgBackRest: backrest}, lagline.NewClock(time.Now()), slog.New(slog.DiscardHandler))
	d.clock = lagline.NewClock(time.Now().Add(-time.Second))
	d.setMembers(inventory)
	before(d)
	primary := healthyPrimary()
	primary.settings.ArchiveMode, primary.settings.LoadedAt, primary.LastArchived = true, time.Unix(9, 0), "000000010000000000000001"
	for _, at := range []millis{0, 500} {
		primary.asked, primary.answered = at, at
		d.state.record("orders-0", primary)
	}
	draft := source.NewDraft(time.Now(), inventory)
	draft.AddFinding(ordersRef, report.Finding{Code: source.Unmeasured})
	draft.AddLag(report.LagLine{WorkloadRef: ordersRef, Dataset: datasetID, Copy: "orders-0"})
	draft.ReplaceVolumes(ordersRef, []string{"data-0"}, report.Dataset{
		ID: datasetID, Copies: append(copies, report.Copy{ID: "orders-9", Kind: report.Primary}, report.Copy{ID: "orders-0", Kind: report.Replica}),
		Quorums: []report.Quorum{{Acks: 2}}, Schedules: []report.Schedule{{ID: "repo1/full"}},
		Recovery: &report.Recovery{Failover: &report.Failover{Automatic: true}},
	})
	(&probe{databases: []*database{d}}).Contribute(draft)
	return draft.Workload(ordersRef), draft
}

func wantCopies(t *testing.T, workload report.Workload, want ...string) report.Dataset {
	t.Helper()
	var got []string
	for _, dataset := range workload.Datasets {
		for _, c := range dataset.Copies {
			got = append(got, c.ID)
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("copies are %v, want %v", got, want)
	}
	return workload.Datasets[0]
}

var (
	operatorBackup = report.Copy{ID: "repo1/job", Kind: report.Backup}
	operatorLog    = report.Copy{ID: "repo1/archive", Kind: report.Log, Place: farAway}
)

func TestTheProbeTakesOverFromAnOperator(t *testing.T) {
	workload, draft := operated(nil, func(*database) {}, operatorBackup, operatorLog)
	got := wantCopies(t, workload, "orders-0", "repo1/job", "repo1/archive")
	if log := got.Copies[2]; log.Place != farAway || log.UnbrokenSince.Unix() != 9 || !log.NeedsBase || log.Partial {
		t.Errorf("the archive is %+v", log)
	}
	if got.Copies[0].Kind != report.Primary || got.Quorums != nil || len(got.Schedules) != 2 || !got.Recovery.Failover.Automatic || len(got.Recovery.Restores) != 1 {
		t.Errorf("got %+v with %+v", got, got.Recovery)
	}
	if lag := draft.Lag(); len(lag) != 1 || lag[0].Copy != "repo1/archive" || slices.Contains(codes(workload.Findings), source.Unmeasured) {
		t.Errorf("got lines %+v and findings %+v", lag, workload.Findings)
	}
}

func TestAnOperatorsSnapshotStandsOnlyIfItWasABackup(t *testing.T) {
	cut := time.Unix(100, 0)
	backup := snapshotAt("backup", cut.Add(-time.Minute))
	backup.Consistency = "application"
	workload, _ := operated(nil, func(d *database) {
		d.state.members[0].volumes[0].Points = []report.Copy{snapshotAt("backup", cut), snapshotAt("plain", cut)}
	}, backup, snapshotAt("plain", cut.Add(time.Minute)))
	got := wantCopies(t, workload, "orders-0", "plain", "backup").Copies
	if !got[1].DataTime.Equal(cut) || !got[2].DataTime.Equal(backup.DataTime) {
		t.Errorf("got %+v", got)
	}
}

func TestTheArchiverDoesNotOutweighAnOperator(t *testing.T) {
	workload, draft := operated(nil, func(*database) {})
	if wantCopies(t, workload, "orders-0"); len(draft.Lag()) != 0 {
		t.Errorf("there is no archive, yet got %+v", draft.Lag())
	}
	mayDrop := operatorLog
	mayDrop.Partial = true
	workload, _ = operated(nil, func(*database) {}, mayDrop)
	if !wantCopies(t, workload, "orders-0", "repo1/archive").Copies[1].Partial {
		t.Error("an archive that may drop its log counts")
	}
}

func TestPgBackRestReplacesTheArchiverAndTheJobs(t *testing.T) {
	const first = `"000000010000000000000000"`
	folder := t.TempDir()
	c := &pgbackrest.Config{
		Stanza: "db", InfoFile: filepath.Join(folder, "info"), MaxAge: time.Hour,
		Repositories: []pgbackrest.RepositoryConfig{{Key: 1, ListingFile: filepath.Join(folder, "list")}},
	}
	info := `[{"name":"db","repo":[{"key":1,"status":{"code":0}}],"db":[{"id":1,"repo-key":1,"system-id":7}],
		"archive":[{"database":{"id":1,"repo-key":1},"id":"16-1","min":` + first + `,"max":` + first + `}],
		"backup":[{"database":{"id":1,"repo-key":1},"label":"20260301-010000F","type":"full","timestamp":{"start":50,"stop":60},
		"archive":{"start":` + first + `,"stop":` + first + `}}]}]`
	listing := "16-1/0000000100000000/000000010000000000000000-" + strings.Repeat("0", 40)
	if err := errors.Join(os.WriteFile(c.InfoFile, []byte(info), 0o600), os.WriteFile(c.Repositories[0].ListingFile, []byte(listing), 0o600)); err != nil {
		t.Fatal(err)
	}
	read := func(d *database) {
		reading, err := c.Read(t.Context(), d.log)
		d.state.repositories.record(reading, err, 0)
	}
	workload, draft := operated(c, read, operatorBackup, operatorLog)
	got := wantCopies(t, workload, "orders-0", "repo1/20260301-010000F", "repo1/archive")
	if got.Copies[1].Place != farAway || got.Copies[2].Place != farAway || got.Copies[2].UnbrokenSince.Unix() != 50 || !draft.Statuses()[1].OK {
		t.Errorf("got %+v, %+v", got.Copies, draft.Statuses())
	}

	if err := os.Chtimes(c.InfoFile, time.Time{}, time.Now().Add(-2*time.Hour)); err != nil {
		t.Fatal(err)
	}
	workload, draft = operated(c, read, operatorBackup, operatorLog)
	wantCopies(t, workload, "orders-0", "repo1/job")
	if status := draft.Statuses()[1]; status.OK || status.Name != "pgbackrest" || !slices.Contains(status.Workloads, ordersRef) {
		t.Errorf("with a stale file the status is %+v", status)
	}
}
