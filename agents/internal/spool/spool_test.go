package spool

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func open(t *testing.T, folder string, maxBytes int64) *Spool {
	t.Helper()
	s, err := Open(folder, maxBytes)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func drain(s *Spool) (bodies []string) {
	for {
		number, found := s.Oldest(func(int64) bool { return false })
		if !found {
			return bodies
		}
		body, err := s.Read(number)
		if err != nil {
			body = []byte("torn")
		}
		bodies = append(bodies, string(body))
		s.Remove(number)
	}
}

func TestSurvivesACrashInOrder(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder, 1<<20)
	for _, body := range []string{"a", "b", "c", "d"} {
		s.Add([]byte(body))
	}
	s.Close()
	os.Truncate(s.path(2), 20)
	os.Truncate(s.path(3), 0)
	os.WriteFile(s.path(5)+".tmp", []byte("half"), 0o600)
	os.WriteFile(filepath.Join(folder, "notes.tmp"), nil, 0o600)

	s = open(t, folder, 1<<20)
	s.Add([]byte("e"))
	if got := drain(s); !slices.Equal(got, []string{"a", "torn", "torn", "d", "e"}) {
		t.Error(got)
	}
	if left, _ := os.ReadDir(folder); len(left) != 1 || left[0].Name() != "notes.tmp" {
		t.Errorf("only the stranger's file should be left: %v", left)
	}
}

func TestDropsTheOldestWhenFull(t *testing.T) {
	s, total := open(t, t.TempDir(), 3*blockBytes), 0
	for i := range 5 {
		_, dropped, _ := s.Add(fmt.Append(nil, i))
		total += dropped
	}
	if got := drain(s); total != 2 || !slices.Equal(got, []string{"2", "3", "4"}) {
		t.Error(total, got)
	}
}

func TestRefusesAFolderInUse(t *testing.T) {
	folder := t.TempDir()
	open(t, folder, 1<<20)
	if _, err := Open(folder, 1<<20); err == nil {
		t.Error("two agents share a spool")
	}
}
