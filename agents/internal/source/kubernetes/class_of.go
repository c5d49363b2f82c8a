package kubernetes

import (
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
)

// StorageClassOf is empty for a volume that has no class, or that was not found.
func StorageClassOf(view object.View, volume *source.Volume) string {
	if backing := Volumes.Get(view, object.Key{Name: volume.Name}); backing != nil {
		return backing.class
	}
	return ""
}
