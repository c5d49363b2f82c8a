package postgres

import (
	"math"
	"reflect"
	"slices"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// home is where a member's data lives. Its volumes are only useful together, so it dies with any of them.
func (m member) home() report.Copy {
	if len(m.volumes) == 0 {
		return report.Copy{Place: m.place}
	}
	parts := make([]report.Copy, len(m.volumes))
	for i, volume := range m.volumes {
		parts[i] = volume.Primary
	}
	return sharedFate(parts)
}

// sharedFate gives the place, storage and open question of a copy that needs all of parts.
func sharedFate(parts []report.Copy) report.Copy {
	first := parts[0]
	whole := report.Copy{Place: first.Place, Storage: first.Storage, Question: first.Question}
	for _, part := range parts[1:] {
		whole.Place = narrowPlace(whole.Place, part.Place)
		if !reflect.DeepEqual(part.Question, first.Question) {
			// An answer about one part must not vouch for the others.
			whole.Question = nil
		}
		if !reflect.DeepEqual(part.Storage, first.Storage) {
			whole.Storage = nil
		}
	}
	if whole.Storage == nil {
		for _, part := range parts {
			// Unlike layouts cannot be stacked, so each is taken to be its first replica alone.
			if part.Storage != nil && len(part.Storage.Copies) > 0 {
				whole.Place = narrowPlace(whole.Place, part.Storage.Copies[0].Place)
			}
		}
	}
	return whole
}

func narrowPlace(a, b report.Place) report.Place {
	narrow := func(a, b string) string {
		switch {
		case a == report.Any:
			return b
		case b == report.Any || a == b:
			return a
		}
		return ""
	}
	return report.Place{
		Node:    narrow(a.Node, b.Node),
		Zone:    narrow(a.Zone, b.Zone),
		Region:  narrow(a.Region, b.Region),
		Cluster: narrow(a.Cluster, b.Cluster),
	}
}

func slowestReschedule(volumes []*source.Volume) *report.Reschedule {
	if len(volumes) == 0 || slices.ContainsFunc(volumes, func(v *source.Volume) bool { return v.Reschedule == nil }) {
		return nil
	}
	wait := func(r *report.Reschedule) float64 {
		switch {
		case !r.Automatic:
			return math.Inf(1)
		case r.DetectSeconds == nil:
			return 0
		}
		return r.DetectSeconds.High
	}
	slowest := volumes[0].Reschedule
	for _, volume := range volumes {
		if wait(volume.Reschedule) > wait(slowest) {
			slowest = volume.Reschedule
		}
	}
	return slowest
}
