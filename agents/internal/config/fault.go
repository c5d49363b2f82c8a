package config

import "slices"

// Fault words an error about a key below some part of a section. Section.Errorf is one.
type Fault func(at []any, format string, args ...any) error

// Below is the Fault for a deeper part.
func (f Fault) Below(path ...any) Fault {
	return func(at []any, format string, args ...any) error {
		return f(slices.Concat(path, at), format, args...)
	}
}
