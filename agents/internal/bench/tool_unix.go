//go:build unix

package bench

import (
	"os/exec"
	"syscall"
)

// stopWithChildren gives a command a process group of its own, so that cancelling it ends what it started too.
func stopWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
}
