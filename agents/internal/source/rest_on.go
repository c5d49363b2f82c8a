package source

import "highwater.dev/agent/internal/report"

// RestOn puts replicated storage beneath a volume. Its first `current` copies hold the writes, and so place it.
func (v *Volume) RestOn(storage *report.Storage, current int) {
	copies := storage.Copies[:current]
	span := func(name func(report.Place) string) string {
		names := map[string]bool{}
		for _, each := range copies {
			names[name(each.Place)] = true
		}
		unknown := names[""]
		if delete(names, ""); len(names) > 1 {
			return report.Any
		} else if unknown {
			return ""
		}
		return name(copies[0].Place)
	}
	v.Primary.Storage, v.Primary.Question = storage, nil
	v.Relocate(report.Place{
		Node:    span(func(p report.Place) string { return p.Node }),
		Zone:    span(func(p report.Place) string { return p.Zone }),
		Region:  span(func(p report.Place) string { return p.Region }),
		Cluster: report.Self,
	})
}

// Unplace credits a volume with no place, and leaves nothing for a user's answer to vouch for.
func (v *Volume) Unplace() {
	v.Relocate(report.Place{Cluster: report.Self})
	v.Primary.Question = nil
}
