// Package member joins the volumes of one database server, which are only useful together.
package member

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// Member is one server of a database.
type Member struct {
	// Name is the id of its copy.
	Name string
	// Place is where the data lives if there are no volumes.
	Place   report.Place
	Volumes []*source.Volume
}

// Home is a copy with only its fate filled in. It dies with any of the member's volumes.
func (m Member) Home() report.Copy {
	if len(m.Volumes) == 0 {
		return report.Copy{Place: m.Place}
	}
	parts := make([]report.Copy, len(m.Volumes))
	for i, volume := range m.Volumes {
		parts[i] = volume.Primary
	}
	return sharedFate(parts)
}

// Schedules are those that cover every one of its volumes, with the faults that any of them has.
func (m Member) Schedules() []report.Schedule {
	if len(m.Volumes) == 0 {
		return nil
	}
	schedules := slices.Clone(m.Volumes[0].Schedules)
	for i := range schedules {
		for _, volume := range m.Volumes[1:] {
			at := slices.IndexFunc(volume.Schedules, func(s report.Schedule) bool { return s.ID == schedules[i].ID })
			if at < 0 {
				schedules[i].PassesOver = "it does not cover claim " + volume.ID
				continue
			}
			schedules[i].PassesOver = cmp.Or(schedules[i].PassesOver, volume.Schedules[at].PassesOver)
			schedules[i].Failing = cmp.Or(schedules[i].Failing, volume.Schedules[at].Failing)
		}
	}
	return schedules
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
	if whole.Question == nil && slices.ContainsFunc(parts, isUnlocated) {
		// The server distrusts such a volume's node and zone only while it has its question.
		whole.Place = report.Place{Region: whole.Place.Region}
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

func isUnlocated(part report.Copy) bool {
	return part.Question != nil && part.Question.Kind == report.VolumePlace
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
	place := report.Place{
		Node:    narrow(a.Node, b.Node),
		Zone:    narrow(a.Zone, b.Zone),
		Region:  narrow(a.Region, b.Region),
		Cluster: narrow(a.Cluster, b.Cluster),
	}
	named := func(name string) bool { return name != "" && name != report.Any }
	place.ZoneVaries = a.ZoneVaries || b.ZoneVaries || place.Zone == "" && (named(a.Zone) || named(b.Zone))
	place.RegionVaries = a.RegionVaries || b.RegionVaries || place.Region == "" && (named(a.Region) || named(b.Region))
	return place
}

// Reschedule is that of its slowest volume.
func (m Member) Reschedule() *report.Reschedule {
	volumes := m.Volumes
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
