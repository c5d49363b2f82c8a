package kubernetes

import (
	"regexp"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
)

var secretKey = regexp.MustCompile(`(?i)secret|passw|passphrase|token|credential|key$`)

// withoutSecrets drops every entry that may hold a secret or name one.
func withoutSecrets(settings object.Fields) map[string]string {
	var kept map[string]string
	for key, value := range settings {
		if secretKey.MatchString(key) {
			continue
		}
		if kept == nil {
			kept = map[string]string{}
		}
		// Keys hold dots, so they are no paths.
		kept[key] = object.Fields{"value": value}.String("value")
	}
	return kept
}

// AttributesOf are what the CSI driver noted on a volume when it made it. The map must not be changed.
func AttributesOf(view object.View, volume *source.Volume) map[string]string {
	if backing := Volumes.Get(view, object.Key{Name: volume.Name}); backing != nil {
		return backing.attributes
	}
	return nil
}

// ParametersOf are those of the class that made a volume. A class cannot be changed, only replaced, so one that
// is newer than the volume says nothing of it, and gives nil. The map must not be changed.
func ParametersOf(view object.View, volume *source.Volume) map[string]string {
	backing := Volumes.Get(view, object.Key{Name: volume.Name})
	if backing == nil {
		return nil
	}
	if class := classes.Get(view, object.Key{Name: backing.class}); class != nil && !class.created.After(backing.created) {
		return class.parameters
	}
	return nil
}
