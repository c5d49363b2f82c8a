package member

import (
	"slices"

	"highwater.dev/agent/internal/report"
)

// JoinSchedules lists each schedule once, as the first list that has it tells it.
func JoinSchedules(lists ...[]report.Schedule) (joined []report.Schedule) {
	for _, schedule := range slices.Concat(lists...) {
		if !slices.ContainsFunc(joined, func(s report.Schedule) bool { return s.ID == schedule.ID }) {
			joined = append(joined, schedule)
		}
	}
	return joined
}

// JoinRestores keeps the latest restore from each source's copies of each kind.
func JoinRestores(lists ...[]report.Restore) (joined []report.Restore) {
	for _, restore := range slices.Concat(lists...) {
		i := slices.IndexFunc(joined, func(r report.Restore) bool { return r.Source == restore.Source && r.CopyKind == restore.CopyKind })
		if i < 0 {
			joined = append(joined, restore)
		} else if restore.At.After(joined[i].At) {
			joined[i] = restore
		}
	}
	return joined
}
