// Package portworx reads the replication factor of Portworx volumes, and Stork's Metro DR domains and migrations.
package portworx

import (
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

const sourceName = "portworx"

// Type is the source for Portworx. It goes before the backup tools, which place their snapshots by the volume.
var Type = source.ReaderType{
	Name:    sourceName,
	Kinds:   []*object.Kind{domainStatuses.Kind, pairs.Kind, schedules.Kind, migrations.Kind, policies.Kind, namespacedPolicies.Kind},
	Uses:    []*object.Kind{kubernetes.Claims.Kind, kubernetes.Volumes.Kind, kubernetes.ClassKind},
	AlsoFor: isPortworx,
	New:     func(source.Settings) source.Reader { return reader{} },
}

type reader struct{}

func isPortworx(v *source.Volume) bool {
	return v.Driver == "pxd.portworx.com" || v.Driver == "portworxVolume"
}

func (reader) Read(view object.View, now time.Time, inventory *source.Inventory) {
	stretched, plans := metroOf(view), plansOf(view, now)
	for w, volume := range inventory.Volumes() {
		if !isPortworx(volume) {
			continue
		}
		placeVolume(view, w, volume, stretched)
		for _, p := range plans {
			if p.covers(w, volume) {
				p.describe(w, volume, stretched != nil)
			}
		}
	}
}
