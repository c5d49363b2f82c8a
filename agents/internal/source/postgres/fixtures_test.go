package postgres

import (
	"fmt"
	"slices"
	"testing"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/report"
)

const tick millis = 250

// scene is a primary called "a" and its other members, sampled by hand.
type scene struct {
	*replication
	now  millis
	next reading
}

func healthyPrimary() reading {
	return reading{
		Snapshot: "1:1:", Flushed: 1000, Timeline: 1,
		settings: settings{SystemID: "7", SegmentBytes: 16 << 20, Fsync: true, CommitLevels: []string{"on"}, WriterDelay: 200},
	}
}

func newScene(standbys ...string) *scene {
	s := &scene{replication: newReplication(), next: healthyPrimary()}
	for _, name := range append([]string{"a"}, standbys...) {
		s.members = append(s.members, member{name: name, applicationName: name})
	}
	s.members[0].dsn = "host=a"
	return s
}

func streaming(name, syncState string, flushed lsn) sender {
	return sender{PID: int(name[0]), Name: name, State: "streaming", SyncState: syncState, Flushed: flushed, Replayed: flushed}
}

func standbyAt(flushed lsn, senders ...sender) reading {
	r := healthyPrimary()
	r.InRecovery, r.Receiving, r.Flushed, r.Replayed, r.Senders = true, true, flushed, flushed, senders
	return r
}

func (s *scene) hear(name string, r reading) {
	r.asked, r.answered = s.now, s.now
	s.record(name, r)
}

// sample moves on one tick and reads the primary, which shows these senders.
func (s *scene) sample(senders ...sender) {
	s.now += tick
	s.next.Senders = senders
	s.hear("a", s.next)
}

func (s *scene) commit() {
	s.next.Flushed += 100
	s.next.Snapshot = fmt.Sprintf("%d:%[1]d:", s.next.Flushed)
}

func (s *scene) repeat(duration millis, step func()) {
	for range duration / tick {
		step()
	}
}

// lag is where the copy's line ends, or -1 if it has none.
func (s *scene) lag(id string) millis {
	points := s.tracks[id].Draw(s.now)
	if len(points) == 0 {
		return -1
	}
	return points[len(points)-1].Lag
}

func (s *scene) copy(t *testing.T, id string) report.Copy {
	t.Helper()
	return findCopy(t, s.dataset(databaseConfig{Name: "db"}, s.now), id)
}

func findCopy(t *testing.T, dataset report.Dataset, id string) report.Copy {
	t.Helper()
	i := slices.IndexFunc(dataset.Copies, func(c report.Copy) bool { return c.ID == id })
	if i < 0 {
		t.Fatalf("no copy %s in %+v", id, dataset.Copies)
	}
	return dataset.Copies[i]
}

func codes(findings []report.Finding) []string {
	var result []string
	for _, finding := range findings {
		result = append(result, finding.Code)
	}
	return result
}

func (s *scene) wantFinding(t *testing.T, code string) {
	t.Helper()
	if got := codes(s.findings(s.now)); !slices.Contains(got, code) {
		t.Errorf("findings are %v, want %s", got, code)
	}
}

// wantLag allows for one sampling interval and for compression.
func (s *scene) wantLag(t *testing.T, id string, truth millis) {
	t.Helper()
	if got := s.lag(id); got < truth || got > truth+tick+lagline.Tolerance {
		t.Errorf("%s lags by %d ms, want %d", id, got, truth)
	}
}
