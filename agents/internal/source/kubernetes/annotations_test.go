package kubernetes

import (
	"maps"
	"testing"

	"highwater.dev/agent/internal/object"
)

func TestABackupLocationStaysInTheCluster(t *testing.T) {
	got := annotationsOf(object.Fields{"metadata": map[string]any{"annotations": map[string]any{
		"highwater.dev/tier": "gold", "highwater.dev/backup-location": "https://a.blob.core.windows.net/c?sig=SECRET",
	}}})
	if !maps.Equal(got, map[string]string{"highwater.dev/tier": "gold"}) {
		t.Errorf("got %v", got)
	}
}
