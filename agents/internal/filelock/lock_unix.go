//go:build unix

// Package filelock keeps two agents out of one folder.
package filelock

import (
	"errors"
	"os"
	"syscall"
)

// Take locks a file or folder until it is closed or the process dies. File systems without locks go unguarded.
func Take(file *os.File) error {
	if errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		return errors.New("another agent is using it")
	}
	return nil
}
