//go:build !unix

package bench

import "os/exec"

func stopWithChildren(*exec.Cmd) {}
