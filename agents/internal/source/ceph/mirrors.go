package ceph

import (
	"slices"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// stalledAfter is in intervals. It allows for one transfer, and for a status that is refreshed only now and then.
const stalledAfter = 3

// link is one claim's mirror, as a VolumeReplication or Ramen tells of it.
type link struct {
	role
	transfer
	// name starts a sentence, and peer is what the user is asked to place.
	name, inspect, peer string
	place               report.Place
	interval            time.Duration
	troubled, byVolSync bool
}

func (r *reader) addMirrors(view object.View, now time.Time, inventory *source.Inventory) {
	links := r.replicationLinks(view, inventory)
	groupsIn := map[string][]*group{}
	for _, g := range groups.All(view) {
		g.join(links)
		for _, namespace := range g.namespaces {
			groupsIn[namespace] = append(groupsIn[namespace], g)
		}
	}
	for w, volume := range inventory.Volumes() {
		if l := links[volume.Claim]; l != nil {
			l.describe(w, volume, now)
		}
		noteCover(w, volume, groupsIn[volume.Claim.Namespace], links[volume.Claim] != nil)
	}
}

func (r *reader) replicationLinks(view object.View, inventory *source.Inventory) map[object.Key]*link {
	links, synced := map[object.Key]*link{}, map[string]time.Time{}
	for key, each := range replications.All(view) {
		if each.claim == "" {
			inventory.Notef("VolumeReplication %s names no single claim, so it counts only as far as Ramen tells of its claims.", key)
			continue
		}
		l := &link{
			role: each.role, transfer: each.transfer, troubled: each.troubled, name: "VolumeReplication " + key.String(),
			inspect: key.Kubectl("describe", replications.String()), peer: "peer of VolumeReplicationClass " + each.class,
		}
		if interval := replicationClasses.Get(view, object.Key{Name: each.class}); interval != nil {
			l.interval = *interval
		}
		if l.cut.IsZero() {
			l.cut = r.synced[each.uid]
		}
		if each.primary {
			synced[each.uid] = l.cut
		}
		links[object.Key{Namespace: key.Namespace, Name: each.claim}] = l
	}
	r.synced = synced
	return links
}

// join adds the group's claims. Ramen copies a VolumeReplication's status, so where there is one it has the last word.
func (g *group) join(links map[object.Key]*link) {
	if !g.async {
		return
	}
	for key, claim := range g.claims {
		if links[key] == nil {
			links[key] = &link{
				role: g.role, transfer: claim.transfer, byVolSync: claim.byVolSync, interval: g.interval,
				name: "Ramen group " + g.key.String(), inspect: g.key.Kubectl("describe", groups.String()),
				peer: "peer of Ramen group " + g.key.String(),
			}
		}
		// Ramen's peer is always another Kubernetes cluster.
		links[key].place = report.Place{Node: report.Any, Cluster: report.Any}
	}
}

func (l *link) describe(w *source.Workload, volume *source.Volume, now time.Time) {
	switch {
	case l.secondary:
		volume.Primary.Partial = true
		w.Warnf("mirror-secondary", "%s makes claim %s the receiving end of a mirror, so it does not count as the live data.", l.name, volume.ID)
		return
	case !isBlock(volume) && !l.byVolSync:
		w.Warnf("mirror-unreadable", "%s does not count for claim %s: the meaning of its sync time is known only for Ceph RBD.", l.name, volume.ID)
		return
	case !l.primary || l.cut.IsZero() || volume.Predates(l.cut):
		w.Warnf("mirror-not-synced", "%s shows no finished sync of claim %s as the primary, so it does not count. Run: %s", l.name, volume.ID, l.inspect)
		return
	}
	mirror := source.Mirror{DataTime: l.cut, Copy: report.Copy{
		ID: "ceph-mirror/" + volume.ID, Kind: report.Replica, Source: sourceName, Label: report.Clip(l.peer, report.MaxNameBytes),
		Place: l.place, Consistency: "crash", ByHand: true,
		Question: &report.Question{Kind: report.CopyPlace, Subject: report.Clip(l.peer, report.MaxNameBytes)},
	}}
	switch {
	case l.troubled:
		w.Warnf("mirror-degraded", "%s is degraded, resyncing or not replicating. Run: %s", l.name, l.inspect)
	case l.interval > 0 && now.Sub(l.cut) > stalledAfter*l.interval:
		w.Warnf("mirror-stalled", "%s has not synced claim %s for over %d intervals. Check the snapshot schedule and the peer. Run: %s", l.name, volume.ID, stalledAfter, l.inspect)
	default:
		mirror.Copy.MaxLagSeconds = source.ScheduledLag(l.interval, l.took)
	}
	volume.Mirrors = append(volume.Mirrors, mirror)
}

// noteCover tells of what Ramen leaves out in a namespace that it protects.
func noteCover(w *source.Workload, volume *source.Volume, groups []*group, mirrored bool) {
	groups = slices.DeleteFunc(slices.Clone(groups), func(g *group) bool { return !g.primary })
	i := slices.IndexFunc(groups, func(g *group) bool { _, has := g.claims[volume.Claim]; return has })
	if i >= 0 && groups[i].objectsUnsaved {
		w.Warnf("ramen-objects-unsaved", "Ramen group %s has not saved its claims' objects, which a failover needs. Check its S3 profiles.", groups[i].key)
	}
	if i < 0 && len(groups) > 0 && !mirrored {
		w.Warnf("ramen-not-covered", "Ramen group %s does not protect claim %s. Give the claim the labels of its pvcSelector.", groups[0].key, volume.ID)
	}
}
