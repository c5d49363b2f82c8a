package postgres

import (
	"fmt"
	"testing"

	"highwater.dev/agent/internal/report"
)

// following is a standby of a primary elsewhere, which last replayed a commit made at committedAt.
func (s *scene) following(name string, committedAt millis, senders ...sender) reading {
	r := standbyAt(lsn(1000+committedAt), senders...)
	r.ConnectsAs, r.LastCommit, r.LastCommitAge = name, fmt.Sprint(committedAt), s.now-committedAt
	return r
}

func (s *scene) ownLag(name string) millis {
	if p := s.replays[name]; p != nil {
		if points := p.track.Draw(s.now); len(points) > 0 {
			return points[len(points)-1].Lag
		}
	}
	return -1
}

func TestASideWithOnlyStandbys(t *testing.T) {
	s := newScene("b")
	s.repeat(60_000, func() {
		s.now += tick
		s.hear("a", s.following("west", min(s.now, 20_000), streaming("b", "async", 1000)))
		s.hear("b", s.following("b", min(s.now, 10_000)))
	})
	dataset := s.dataset(databaseConfig{Name: "db"}, s.now)
	if failure := s.failure(s.now); failure != "" || *dataset.Identity != (report.Identity{System: "postgres/7", Epoch: "1", Standby: true}) {
		t.Errorf("%q, %+v", failure, dataset.Identity)
	}
	for name, want := range map[string]struct {
		knownAs string
		loss    millis
	}{"a": {"west", 40_000}, "b": {"", 50_000}} {
		if c, lag := s.copy(t, name), s.ownLag(name); c.Kind != report.Replica || c.KnownAs != want.knownAs || lag < want.loss || lag > want.loss+6000 {
			t.Errorf("%+v lags by %d ms", c, lag)
		}
	}

	promoted := healthyPrimary()
	promoted.Timeline = 2
	s.hear("a", promoted)
	if got := *s.dataset(databaseConfig{}, s.now).Identity; got.Standby || got.Epoch != "2" || s.copy(t, "a").Kind != report.Primary || s.ownLag("b") != -1 {
		t.Errorf("once promoted: %+v", got)
	}
}

func TestAStandbyIsKnownOnlyByANameOfItsOwnWhileItStreams(t *testing.T) {
	for why, change := range map[string]func(*reading){
		"default":      func(r *reading) { r.ConnectsAs = "walreceiver" },
		"Debian's":     func(r *reading) { r.ConnectsAs = "15/main" },
		"shared":       func(r *reading) { r.ConnectsAs = "b" },
		"disconnected": func(r *reading) { r.Receiving = false },
		"no fsync":     func(r *reading) { r.settings.Fsync = false },
		"left behind":  func(r *reading) { r.Timeline = 0 },
	} {
		s := newScene("b")
		own := s.following("west", 0)
		change(&own)
		s.hear("b", s.following("b", 0))
		s.hear("a", own)
		if got := s.copy(t, "a").KnownAs; got != "" {
			t.Errorf("%s: known as %q", why, got)
		}
	}
}

func TestALostPrimaryIsNotOneElsewhere(t *testing.T) {
	for why, lose := range map[string]func(*scene){
		"unreachable":     func(s *scene) { s.fail("a", errUnreachable) },
		"its pod is down": func(s *scene) { s.members[0].isPod, s.members[0].dsn = true, "" },
		"it is gone":      func(s *scene) { s.sample(); s.members = s.members[1:] },
	} {
		s := newScene("b")
		lose(s)
		s.now += 10_000
		orphan := s.following("b", 0)
		orphan.Receiving = false
		if s.hear("b", orphan); s.failure(s.now) == "" || s.followed != nil {
			t.Errorf("%s: no failure", why)
		}
	}
}

func TestACommitFromTheFutureDatesNothing(t *testing.T) {
	s := newScene()
	s.repeat(2000, func() { s.now += tick; s.hear("a", s.following("west", s.now+60_000)) })
	if got := s.ownLag("a"); got != -1 {
		t.Errorf("it lags by %d ms", got)
	}
}

func TestThePrimaryNamesTheStandbysThatItCannotPlace(t *testing.T) {
	s := newScene("b")
	s.sample(streaming("b", "async", 1000), streaming("west", "async", 1000), streaming("walreceiver", "async", 1000),
		streaming("twin", "async", 1000), streaming("twin", "async", 1000))
	for id, want := range map[string]string{"b": "", "standby/west": "west", "standby/walreceiver": "", "standby/twin": ""} {
		if got := s.copy(t, id).KnownAs; got != want {
			t.Errorf("%s is known as %q", id, got)
		}
	}
}

func TestAnArchiveInOneZoneMayDieWithTheCluster(t *testing.T) {
	for zone, want := range map[string]string{"a": "", report.Any: report.Any} {
		c := databaseConfig{Archive: archiveConfig{Place: &report.Place{Zone: zone}}}
		if got := newReplication().archiveCopy(c).Place.Cluster; got != want {
			t.Errorf("zone %s: cluster %q", zone, got)
		}
	}
}
