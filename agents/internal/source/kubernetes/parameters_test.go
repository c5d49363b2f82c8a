package kubernetes

import (
	"maps"
	"testing"

	"highwater.dev/agent/internal/object"
)

func TestParametersKeepNothingThatNamesASecret(t *testing.T) {
	got := withoutSecrets(object.Fields{
		"pool": "fast", "linstor.csi.linbit.com/placementCount": int64(3),
		"csi.storage.k8s.io/provisioner-secret-name": "a", "restuserkey": "b", "Password": "c", "authToken": "d",
	})
	if want := map[string]string{"pool": "fast", "linstor.csi.linbit.com/placementCount": "3"}; !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
