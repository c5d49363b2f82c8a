package report

import (
	"slices"
	"strings"
)

// FailFor fails a source for one more workload, and names each cause once.
func (s *SourceStatus) FailFor(ref WorkloadRef, cause string) {
	s.OK = false
	if !strings.Contains(s.Error, cause) {
		s.Error = Clip(strings.TrimPrefix(s.Error+"; "+cause, "; "), MaxErrorBytes)
	}
	if at, found := slices.BinarySearchFunc(s.Workloads, ref, WorkloadRef.Compare); !found {
		s.Workloads = slices.Insert(s.Workloads, at, ref)
	}
}
