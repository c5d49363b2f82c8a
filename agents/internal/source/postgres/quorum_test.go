package postgres

import (
	"reflect"
	"testing"

	"highwater.dev/agent/internal/report"
)

func quorumOf(acks int, members ...string) []report.Quorum {
	return []report.Quorum{{Acks: acks, Members: members}}
}

func TestQuorumFollowsTheStandbyNames(t *testing.T) {
	b, c, d := streaming("b", "quorum", 1000), streaming("c", "quorum", 1000), streaming("d", "quorum", 1000)
	first, second := streaming("b", "sync", 1000), streaming("c", "sync", 1000)
	catchingUp, logical := c, c
	catchingUp.State, logical.Logical = "catchup", true
	for _, test := range []struct {
		name, names string
		senders     []sender
		want        []report.Quorum
	}{
		{"none", "", []sender{streaming("b", "async", 1000)}, nil},
		{"bare list", "b, c", []sender{first, streaming("c", "potential", 1000)}, quorumOf(2, "a", "b")},
		{"a name that is a number", "2, b", []sender{first}, quorumOf(2, "a", "b")},
		{"first", "FIRST 2 (b, c, d)", []sender{first, second, streaming("d", "potential", 1000)}, quorumOf(3, "a", "b", "c")},
		{"count alone", "2(b,c)", []sender{first, second}, quorumOf(3, "a", "b", "c")},
		{"any one", "ANY 1 (b, c, d)", []sender{b, c, d}, quorumOf(2, "a", "b", "c", "d")},
		{"any two", " any\t2 (*)", []sender{b, c, d}, quorumOf(3, "a", "b", "c", "d")},
		{"too few are left", "ANY 2 (b, c)", []sender{b}, quorumOf(2, "a", "b")},
		{"none is left", "ANY 1 (b, c)", nil, nil},
		{"one is catching up", "ANY 1 (b, c)", []sender{b, catchingUp}, quorumOf(2, "a", "b")},
		{"a subscriber can answer", "ANY 1 (*)", []sender{b, logical}, nil},
		{"a subscriber is one of two", "ANY 2 (*)", []sender{b, logical}, quorumOf(2, "a", "b")},
		{"two share a name", "ANY 1 (b)", []sender{b, b}, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newScene("b", "c", "d")
			s.next.StandbyNames = test.names
			s.sample(test.senders...)
			if got := s.quorums(); !reflect.DeepEqual(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestWeakestCommitLevelDecides(t *testing.T) {
	for _, test := range []struct {
		levels     []string
		hidden     bool
		guaranteed bool
		unflushed  float64
		finding    string
	}{
		{levels: []string{"on"}, guaranteed: true},
		{levels: []string{"remote_apply", "TRUE"}, guaranteed: true},
		{levels: []string{"remote_write"}, finding: "postgres-commit-remote-write"},
		{levels: []string{"on", "local"}, finding: "postgres-commit-local"},
		{levels: []string{"on", "off"}, unflushed: 0.6, finding: "postgres-commit-off"},
		{levels: []string{"no"}, unflushed: 0.6, finding: "postgres-commit-off"},
		{levels: []string{"on"}, hidden: true, unflushed: 0.6, finding: "postgres-commit-level-hidden"},
	} {
		s := newScene("b")
		s.next.StandbyNames, s.next.settings.CommitLevels, s.next.settings.CommitDefaultHidden = "b", test.levels, test.hidden
		s.sample(streaming("b", "sync", 1000))
		if guaranteed, unflushed := s.quorums() != nil, s.copy(t, "a").MaxLagSeconds; guaranteed != test.guaranteed || unflushed != test.unflushed {
			t.Errorf("%+v: guaranteed is %v, and the primary may lose %g s", test, guaranteed, unflushed)
		}
		if test.finding != "" {
			s.wantFinding(t, test.finding)
		}
	}
}

func TestStandbyJoinsTheQuorumOnceItHoldsEarlierCommits(t *testing.T) {
	s := newScene("b")
	s.commit()
	s.sample(streaming("b", "async", 1000))
	s.next.StandbyNames = "b"
	s.sample(streaming("b", "sync", 1000))
	if got := s.quorums(); got != nil {
		t.Errorf("got %v while the standby lacks an acknowledged commit", got)
	}
	s.commit()
	s.sample(streaming("b", "sync", 1100))
	if got := s.quorums(); !reflect.DeepEqual(got, quorumOf(2, "a", "b")) {
		t.Errorf("got %v after it caught up", got)
	}
}

func TestStandbyWithoutFsyncGuaranteesNothing(t *testing.T) {
	s, standby := newScene("b"), standbyAt(1000)
	s.next.StandbyNames, standby.settings.Fsync = "b", false
	s.hear("b", standby)
	s.sample(streaming("b", "sync", 1000))
	if got := s.quorums(); got != nil {
		t.Errorf("got %v", got)
	}
	s.wantFinding(t, "postgres-fsync-off")
}

func TestMissingSynchronousStandbyIsAFinding(t *testing.T) {
	s := newScene("b")
	s.next.StandbyNames = "b"
	s.sample()
	s.wantFinding(t, "postgres-writes-blocked")
}
