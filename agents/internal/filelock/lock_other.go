//go:build !unix

package filelock

import "os"

// Take does nothing where folders cannot be locked.
func Take(*os.File) error { return nil }
