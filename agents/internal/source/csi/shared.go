package csi

import (
	"maps"
	"strings"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

var makerLabels = []string{"velero.io/backup-name", "k10.kasten.io/", "kasten_", "cnpg.io/backupName", "volsync.backube/"}

func makersOf(f object.Fields) map[string]string {
	var makers map[string]string
	for _, prefix := range makerLabels {
		if found := f.StringMap("metadata.labels", prefix); makers == nil {
			makers = found
		} else {
			maps.Copy(makers, found)
		}
	}
	return makers
}

// Identity is how another source can tell that a snapshot is one that it knows too.
type Identity struct {
	// Snapshot names the VolumeSnapshot, which may be gone.
	Snapshot object.Key
	Handle   string
	// Labels are those of the VolumeSnapshot, or else of its content, that backup tools set.
	Labels map[string]string
}

// Identify is zero for a restore point that this source did not find.
func Identify(view object.View, point report.Copy) Identity {
	c := contents.Get(view, object.Key{Name: strings.TrimPrefix(point.ID, "snapshot/")})
	if c == nil {
		return Identity{}
	}
	identity := Identity{Snapshot: c.snapshot, Handle: c.handle, Labels: c.makers}
	if s := snapshots.Get(view, c.snapshot); s != nil && s.makers != nil {
		identity.Labels = s.makers
	}
	return identity
}

// PlaceUnseen places a snapshot that only a backup tool tells of, by where its driver keeps them.
func PlaceUnseen(point *report.Copy, volume *source.Volume) {
	homeOf(volume.Driver, evidence{volume: volume.Handle, cut: point.DataTime}).place(point, volume.Primary, volume.Driver)
}
