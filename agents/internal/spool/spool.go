// Package spool keeps reports on disk, in order, until the server has them.
package spool

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"highwater.dev/agent/internal/filelock"
)

// blockBytes is the least that a file takes on disk.
const blockBytes = 4096

// Only files with such names are the spool's to delete.
var fileName = regexp.MustCompile(`^report-(\d{16})\.json\.gz(\.tmp)?$`)

// Spool is a bounded queue with one file for each report. One goroutine may add while another takes.
type Spool struct {
	folder   *os.File
	maxBytes int64

	mutex   sync.Mutex
	entries []entry
	bytes   int64
	last    int64
}

type entry struct{ number, bytes int64 }

// Open takes over a folder, with any reports that an earlier run left in it.
func Open(path string, maxBytes int64) (*Spool, error) {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	folder, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	s := &Spool{folder: folder, maxBytes: maxBytes}
	if err := s.load(); err != nil {
		folder.Close()
		return nil, err
	}
	return s, nil
}

func (s *Spool) load() error {
	if err := filelock.Take(s.folder); err != nil {
		return err
	}
	files, err := os.ReadDir(s.folder.Name())
	if err != nil {
		return err
	}
	for _, file := range files {
		match := fileName.FindStringSubmatch(file.Name())
		info, err := file.Info()
		switch {
		case match == nil || err != nil:
		case match[2] != "":
			os.Remove(filepath.Join(s.folder.Name(), file.Name()))
		default:
			s.last, _ = strconv.ParseInt(match[1], 10, 64)
			s.note(info.Size())
		}
	}
	// A folder that cannot be written should stop the agent now, not lose its reports later.
	trial := s.path(0) + ".tmp"
	defer os.Remove(trial)
	return writeFile(trial, nil)
}

// Close lets another agent use the folder.
func (s *Spool) Close() error { return s.folder.Close() }

// Add stores a report durably. To stay in bounds it drops the oldest, and says how many.
func (s *Spool) Add(body []byte) (number int64, dropped int, err error) {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	if _, err := writer.Write(body); err != nil {
		return 0, 0, err
	}
	if err := writer.Close(); err != nil {
		return 0, 0, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for len(s.entries) > 0 && s.bytes+onDisk(int64(zipped.Len())) > s.maxBytes {
		s.remove(s.entries[0].number)
		dropped++
	}
	path := s.path(s.last + 1)
	if err = writeFile(path+".tmp", zipped.Bytes()); err == nil {
		err = os.Rename(path+".tmp", path)
	}
	if err != nil {
		os.Remove(path + ".tmp")
		return 0, dropped, err
	}
	// Not every file system can sync a folder.
	_ = s.folder.Sync()
	s.last++
	s.note(int64(zipped.Len()))
	return s.last, dropped, nil
}

// Oldest returns the first report that skip does not pass over.
func (s *Spool) Oldest(skip func(number int64) bool) (number int64, found bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, e := range s.entries {
		if !skip(e.number) {
			return e.number, true
		}
	}
	return 0, false
}

// Read returns a report. A torn file fails gzip's checksum.
func (s *Spool) Read(number int64) ([]byte, error) {
	zipped, err := os.ReadFile(s.path(number))
	if err != nil {
		return nil, err
	}
	reader, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}

// Remove deletes a report.
func (s *Spool) Remove(number int64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.remove(number)
}

func (s *Spool) remove(number int64) {
	if i := slices.IndexFunc(s.entries, func(e entry) bool { return e.number == number }); i >= 0 {
		// A file that stays is sent again by the next run, which changes nothing.
		os.Remove(s.path(number))
		s.bytes -= s.entries[i].bytes
		s.entries = slices.Delete(s.entries, i, i+1)
	}
}

func (s *Spool) note(size int64) {
	s.entries = append(s.entries, entry{s.last, onDisk(size)})
	s.bytes += onDisk(size)
}

func (s *Spool) path(number int64) string {
	return filepath.Join(s.folder.Name(), fmt.Sprintf("report-%016d.json.gz", number))
}

func onDisk(size int64) int64 { return (size/blockBytes + 1) * blockBytes }

func writeFile(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
