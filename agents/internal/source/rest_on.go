package source

import "highwater.dev/agent/internal/report"

// RestOn puts replicated storage beneath a volume. Its first `current` copies hold the writes, and so place it.
func (v *Volume) RestOn(storage *report.Storage, current int) {
	copies := storage.Copies[:current]
	acks := current
	if len(storage.Quorums) > 0 {
		acks = min(acks, storage.Quorums[0].Acks)
	}
	place := report.Place{Cluster: report.Self}
	for _, field := range []func(*report.Place) *string{
		func(p *report.Place) *string { return &p.Node },
		func(p *report.Place) *string { return &p.Zone },
		func(p *report.Place) *string { return &p.Region },
	} {
		held, most := map[string]int{}, 0
		for _, each := range copies {
			name := *field(&each.Place)
			if held[name]++; name != "" {
				most = max(most, held[name])
			}
		}
		switch {
		// One with no place may be beside any other.
		case most+held[""] < acks:
			*field(&place) = report.Any
		case len(held) == 1:
			*field(&place) = *field(&copies[0].Place)
		default:
			place.Blur(field(&place))
		}
	}
	v.Settle(place, storage)
}

// Settle is RestOn for storage whose place follows from a rule, and not from replicas that can be listed.
func (v *Volume) Settle(place report.Place, storage *report.Storage) {
	v.Relocate(place)
	v.Primary.Storage, v.Primary.Question = storage, nil
}

// Unplace credits a volume with no place, and leaves nothing for a user's answer to vouch for.
func (v *Volume) Unplace() {
	v.Relocate(report.Place{Cluster: report.Self, ZoneVaries: true, RegionVaries: true})
	v.Primary.Question = nil
}
