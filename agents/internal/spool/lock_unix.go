//go:build unix

package spool

import (
	"errors"
	"os"
	"syscall"
)

// lock lasts until the folder is closed or the process dies. File systems without locks go unguarded.
func lock(folder *os.File) error {
	if errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		return errors.New("another agent is using it")
	}
	return nil
}
