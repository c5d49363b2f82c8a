package postgres

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"highwater.dev/agent/internal/report"
)

const (
	minute millis = 60_000
	hour          = 60 * minute
)

// writingScene is a primary that logs 1,000 bytes for each commit, sampled every five seconds.
type writingScene struct {
	*scene
	primary string
	ids     uint64
	changes int
}

func newWritingScene() *writingScene {
	return &writingScene{scene: newScene("b"), primary: "a", ids: 1 << 33}
}

func (s *writingScene) reported() *report.Activity {
	return s.dataset(databaseConfig{Name: "db"}, s.now).Activity
}

func (s *writingScene) write(duration millis, perSecond float64, writers int) {
	for range duration / 5000 {
		before := s.activity.reported
		commits := uint64(perSecond * 5)
		s.now, s.ids = s.now+5000, s.ids+commits
		// An old open transaction holds xmin back.
		s.next.Snapshot, s.next.Writers = fmt.Sprintf("700:%d:700", s.ids), writers
		s.next.logged += commits * 1000
		s.hear(s.primary, s.next)
		if before != nil && s.activity.reported != nil && *before != *s.activity.reported {
			s.changes++
		}
	}
}

func (s *writingScene) want(t *testing.T, commits, bytesPerDay, writers float64) {
	t.Helper()
	want := report.Activity{CommitsPerSecond: commits, ChangeBytesPerDay: bytesPerDay, WritingClients: writers}
	if got := s.reported(); got == nil || *got != want {
		t.Errorf("activity is %+v, want %+v", got, want)
	}
}

func TestActivityIsLeftOutUntilThereIsEnoughOfIt(t *testing.T) {
	s := newWritingScene()
	s.write(14*minute, 123, 8)
	if got := s.reported(); got != nil {
		t.Errorf("activity is %+v after 14 minutes", got)
	}
	s.write(2*minute, 123, 8)
	s.want(t, 120, 11e9, 8)
}

func TestAnIdleDatabaseReportsZeroAndStrayWritesDoNotChangeIt(t *testing.T) {
	s := newWritingScene()
	for range 30 {
		s.write(hour, 0, 0)
		s.write(minute, 1, 3)
	}
	text, _ := json.Marshal(s.reported())
	if string(text) != `{"commitsPerSecond":0,"changeBytesPerDay":0}` || s.changes != 0 {
		t.Errorf("activity is %s after %d changes", text, s.changes)
	}
}

func TestWritersAreCountedWhileAnyoneWrites(t *testing.T) {
	bursts, unseen := newWritingScene(), newWritingScene()
	for range 4 {
		bursts.write(minute, 500, 12)
		bursts.write(4*minute, 0, 0)
	}
	bursts.want(t, 100, 8.6e9, 12)
	unseen.write(16*minute, 2, 0)
	unseen.want(t, 2, 170e6, 1)
}

func TestNoiseAndTheDailyCycleDoNotChangeActivity(t *testing.T) {
	s, random := newWritingScene(), rand.New(rand.NewPCG(1, 2))
	for at := millis(0); at < 4*24*hour; at += minute {
		if at == 30*hour {
			s.changes = 0
		}
		// The means, 105 and 4.5, are where rounding alone would flap.
		cycle := 1 + 0.8*math.Sin(2*math.Pi*float64(at)/float64(24*hour))
		s.write(minute, 105*cycle*(0.5+random.Float64()), 4+random.IntN(2))
	}
	if got := s.reported().CommitsPerSecond; s.changes != 0 || math.Abs(105-got) > got/4 {
		t.Errorf("%v commits a second after %d changes", got, s.changes)
	}
}

func TestActivityFollowsALastingChange(t *testing.T) {
	s := newWritingScene()
	s.write(24*hour, 1000, 40)
	s.write(25*hour, 10, 2)
	s.want(t, 10, 860e6, 2)
}

func TestJumpsInTheCountersAreNotWrites(t *testing.T) {
	for name, jump := range map[string]func(*writingScene){
		"outage":           func(s *writingScene) { s.now += hour },
		"statistics reset": func(s *writingScene) { s.next.logged = 0 },
		"restore":          func(s *writingScene) { s.ids = 800 },
		"failover": func(s *writingScene) {
			s.fail("a", errUnreachable)
			s.primary, s.next.Timeline, s.next.logged = "b", 2, 1<<50
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newWritingScene()
			s.write(10*minute, 50, 4)
			jump(s)
			s.write(6*minute, 50, 4)
			s.want(t, 50, 4.3e9, 4)
		})
	}
}

func TestAnotherDatabaseStartsWithNoActivity(t *testing.T) {
	s := newWritingScene()
	s.write(hour, 50, 4)
	s.next.settings.SystemID = "8"
	s.write(minute, 50, 4)
	if got := s.reported(); got != nil {
		t.Errorf("activity is %+v", got)
	}
}
