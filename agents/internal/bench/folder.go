package bench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"highwater.dev/agent/internal/filelock"
)

const (
	folderMarker = ".highwater-bench"
	dataPrefix   = "highwater-bench."
)

var dataFile = regexp.MustCompile(`^` + regexp.QuoteMeta(dataPrefix) + `\d+$`)

// Folder is a scratch folder that holds nothing but a benchmark's own files.
type Folder struct {
	path string
	// lock is the marker, held open.
	lock *os.File
}

// ClaimFolder takes a folder that is empty, or that holds only what a killed run left.
func ClaimFolder(path string) (*Folder, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("the scratch folder cannot be read: %w", err)
	}
	marker := filepath.Join(path, folderMarker)
	_, unmarked := os.Lstat(marker)
	for _, entry := range entries {
		ours := unmarked == nil && entry.Type().IsRegular() && (entry.Name() == folderMarker || dataFile.MatchString(entry.Name()))
		if !ours && !isEmptyLostAndFound(path, entry) {
			return nil, fmt.Errorf("%s holds %q, which no benchmark created: give an empty folder", path, entry.Name())
		}
	}
	lock, err := os.OpenFile(marker, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, fmt.Errorf("the scratch folder cannot be written: %w", err)
	}
	if filelock.Take(lock) != nil {
		lock.Close()
		return nil, fmt.Errorf("another benchmark is using %s", path)
	}
	return &Folder{path: path, lock: lock}, nil
}

// A new ext4 volume comes with this folder, which only root can read.
func isEmptyLostAndFound(path string, entry os.DirEntry) bool {
	if entry.Name() != "lost+found" || !entry.IsDir() {
		return false
	}
	inside, _ := os.ReadDir(filepath.Join(path, entry.Name()))
	return len(inside) == 0
}

// Release removes the benchmark's files, and no others.
func (f *Folder) Release() error {
	f.lock.Close()
	entries, err := os.ReadDir(f.path)
	for _, entry := range entries {
		if dataFile.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(f.path, entry.Name())))
		}
	}
	if err != nil {
		return fmt.Errorf("the scratch folder was not cleaned: %w", err)
	}
	return os.Remove(filepath.Join(f.path, folderMarker))
}

// forFio escapes the colon, with which fio separates folders.
func (f *Folder) forFio() string { return strings.ReplaceAll(f.path, ":", `\:`) }
