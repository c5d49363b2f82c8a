package postgres

import (
	"strings"
	"testing"
	"time"

	"highwater.dev/agent/internal/report"
)

func TestCascadedStandbyIsSeenThroughItsUpstream(t *testing.T) {
	s := newScene("b", "c")
	s.sample()
	s.repeat(8000, func() {
		s.hear("b", standbyAt(s.next.Flushed, streaming("c", "async", 1000)))
		s.sample(streaming("b", "async", s.next.Flushed))
		s.commit()
	})
	s.wantLag(t, "b", 0)
	s.wantLag(t, "c", 7750)
}

func TestUnappliedLogAddsToReplayAndNotToLag(t *testing.T) {
	s, standby := newScene("b"), standbyAt(1000)
	standby.settings.ApplyDelay = 3_600_000
	s.next.Flushed, standby.Flushed = 100<<20, 100<<20
	s.repeat(2000, func() { s.hear("b", standby); s.sample() })
	s.wantLag(t, "b", 0)
	if got := s.copy(t, "b"); got.DelaySeconds != 3600 || got.ReplayBytes != 128<<20 {
		t.Errorf("got %+v, want a delay of an hour and 100 MiB to replay, rounded up", got)
	}
}

func TestPositionsOfAnotherHistoryDoNotCount(t *testing.T) {
	otherDatabase, otherTimeline := standbyAt(9000), standbyAt(9000)
	otherDatabase.settings.SystemID, otherTimeline.Timeline = "8", 2
	for _, stranger := range []reading{otherDatabase, otherTimeline} {
		s := newScene("b")
		s.repeat(2000, func() { s.hear("b", stranger); s.sample(streaming("b", "async", 9000)) })
		if got := s.lag("b"); got != -1 {
			t.Errorf("lag is %d ms, want none", got)
		}
		s.wantFinding(t, "postgres-other-history")
	}
}

func TestCopyThatGoesBackStopsCounting(t *testing.T) {
	s := newScene("b")
	s.sample(streaming("b", "async", 1000))
	s.sample(streaming("b", "async", 500))
	if !s.copy(t, "b").Partial {
		t.Error("a standby rebuilt from an old backup still counts")
	}
	s.sample(streaming("b", "async", 1000))
	if s.copy(t, "b").Partial {
		t.Error("it does not count after catching up")
	}
}

func TestSendersThatAreNotMembers(t *testing.T) {
	s, backup := newScene(), streaming("pg_receivewal", "async", 1000)
	backup.Replayed = 0
	s.sample(backup, streaming("walreceiver", "async", 1000))
	if got := s.dataset(databaseConfig{}, s.now).Copies; len(got) != 2 || got[1].ID != "standby/walreceiver" || got[1].Place != (report.Place{}) {
		t.Errorf("got %+v, want the primary and one standby of unknown place", got)
	}
	s.wantFinding(t, "postgres-standby-unlisted")
}

func TestSharedNameReportsTheSlowest(t *testing.T) {
	s := newScene("b")
	s.repeat(4000, func() {
		s.sample(streaming("b", "async", 1000), streaming("b", "async", s.next.Flushed))
		s.commit()
	})
	s.wantLag(t, "b", 3750)
	s.wantFinding(t, "postgres-name-shared")
}

func TestFailover(t *testing.T) {
	s := newScene("b", "c")
	s.sample(streaming("b", "async", 1000), streaming("c", "async", 1000))
	promoted := healthyPrimary()
	promoted.Timeline, promoted.Flushed = 2, 1200
	s.hear("b", promoted)
	if got := s.failure(s.now); !strings.Contains(got, "more than one member accepts writes") {
		t.Errorf("with two primaries the failure is %q", got)
	}
	if a, b, c := s.copy(t, "a").Kind, s.copy(t, "b").Kind, s.copy(t, "c").Kind; a != report.Primary || b != report.Primary || c != report.Replica {
		t.Errorf("with two primaries the kinds are %s, %s and %s", a, b, c)
	}
	s.fail("a", errUnreachable)
	s.repeat(3000, func() { s.now += tick; s.hear("b", promoted) })
	if failure := s.failure(s.now); failure != "" || s.copy(t, "b").Kind != report.Primary {
		t.Errorf("b is not the primary: %s", failure)
	}
	s.wantLag(t, "c", 3000)
	if got := s.lag("a"); got != -1 {
		t.Errorf("the old primary lags by %d ms, want no figure", got)
	}
}

func TestOldReadingIsNoEvidence(t *testing.T) {
	s := newScene()
	s.sample()
	if fresh, old := s.failure(s.now), s.failure(s.now+maxReadingAge+1); fresh != "" || !strings.Contains(old, string(errUnreachable)) {
		t.Errorf("failures are %q when fresh and %q when old", fresh, old)
	}
}

func TestSubscriberIsPartialUntilTheUserSaysSo(t *testing.T) {
	s := newScene()
	s.next.Slots = []slot{{Name: "search", Active: true, Confirmed: 1000}}
	s.repeat(3000, func() { s.sample(); s.commit() })
	s.wantLag(t, "slot/search", 2750)
	want := report.Question{Kind: report.WholeCopy, Subject: "subscriber search of db"}
	if got := s.copy(t, "slot/search"); !got.Partial || *got.Question != want {
		t.Errorf("got %+v", got)
	}

	s.next.CopyingTables = true
	s.sample()
	if got := s.copy(t, "slot/search"); !got.Partial || got.Question != nil {
		t.Errorf("an answer could make %+v count before it has its tables", got)
	}
	s.wantFinding(t, "postgres-copying-tables")
}

func TestArchive(t *testing.T) {
	s, loaded := newScene(), time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)
	s.next.settings.ArchiveMode, s.next.settings.ArchiveTimeout, s.next.settings.LoadedAt = true, 30, loaded
	s.sample()
	s.next.Flushed, s.next.LastArchived = 16<<20, "000000010000000000000000"
	s.repeat(10_000, func() { s.commit(); s.sample() })
	s.wantLag(t, archiveID, 10_000)
	got := s.copy(t, archiveID)
	if got.Kind != report.Log || !got.NeedsBase || !got.UnbrokenSince.Equal(loaded) || got.MaxLagSeconds != 30 || got.Question.Kind != report.CopyPlace {
		t.Errorf("got %+v", got)
	}

	s.next.settings.ArchiveDiscards = true
	s.sample()
	if copies := s.dataset(databaseConfig{}, s.now).Copies; len(copies) != 1 {
		t.Errorf("an archive that discards is listed: %+v", copies)
	}
	s.wantFinding(t, "postgres-archive-discards")

	s.next.settings.ArchiveDiscards, s.next.settings.LoadedAt = false, loaded.Add(time.Hour)
	s.sample()
	if since := s.copy(t, archiveID).UnbrokenSince; !since.Equal(loaded.Add(time.Hour)) {
		t.Errorf("unbroken since %v, which is before the gap", since)
	}
}

func TestSegmentEnd(t *testing.T) {
	if end, ok := segmentEnd("0000000200000003000000FF", 2, 16<<20); !ok || end != 4<<32 {
		t.Errorf("got %X, %v", end, ok)
	}
	for _, name := range []string{
		"", "00000002.history", "000000010000000000000001", "000000020000000000000001.partial",
		"000000020000000000000001.00000028.backup",
	} {
		if _, ok := segmentEnd(name, 2, 16<<20); ok {
			t.Errorf("%q counts as a segment of timeline 2", name)
		}
	}
}
