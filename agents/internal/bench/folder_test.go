package bench

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func folderWith(t *testing.T, names ...string) string {
	t.Helper()
	folder := t.TempDir()
	for _, name := range names {
		parent, file := filepath.Split(name)
		err := os.MkdirAll(filepath.Join(folder, parent), 0o700)
		if err == nil && file != "" {
			err = os.WriteFile(filepath.Join(folder, name), []byte("kept"), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestAFolderWithAnythingElseIsRefusedUntouched(t *testing.T) {
	for _, names := range [][]string{{"orders.db"}, {".hidden"}, {"empty/"}, {"lost+found/#12"}, {"highwater-bench.0"}, {folderMarker, "orders.db"}} {
		path := folderWith(t, names...)
		if _, err := ClaimFolder(path); err == nil || !strings.Contains(err.Error(), "no benchmark created") {
			t.Errorf("%v: got %v", names, err)
		}
		if entries, _ := os.ReadDir(path); len(entries) != len(names) {
			t.Errorf("%v became %v", names, entries)
		}
	}
}

func TestWhatAKilledRunLeftIsTakenOverAndRemoved(t *testing.T) {
	path := folderWith(t, "lost+found/", folderMarker, "highwater-bench.11")
	folder, err := ClaimFolder(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := ClaimFolder(path); err == nil {
		t.Error("two runs share a folder")
	}
	if err := folder.Release(); err != nil {
		t.Fatal(err)
	}
	if entries, _ := os.ReadDir(path); len(entries) != 1 || entries[0].Name() != "lost+found" {
		t.Errorf("it holds %v", entries)
	}
}
