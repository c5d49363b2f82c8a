package cnpg

import (
	"net/http/httptest"
	"testing"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
)

func TestAStandbyInAnotherClusterIsKnownByItsName(t *testing.T) {
	r := newRig(t, "object-store", httptest.NewServer)
	r.standbyName, r.writing = "orders-west", true
	r.play(1)
	r.frozen = true
	r.play(6)
	r.tick()
	draft := r.report()
	if c := copyIn(t, draft, "standby/orders-west"); c.KnownAs != "orders-west" || c.Place != (report.Place{}) || !c.ByHand {
		t.Errorf("%+v", c)
	}
	if shown, loss := lagIn(draft, "standby/orders-west", 0), r.loss(r.flushed); shown < loss || shown > loss+45 {
		t.Errorf("it shows %v, and has lost %v", shown, loss)
	}
}

func TestADefaultNameIsNoCopy(t *testing.T) {
	r := newRig(t, "object-store", httptest.NewServer)
	r.standbyName = "walreceiver"
	if hasCopy(r.report(), "standby/walreceiver") {
		t.Error("it is listed")
	}
}

func TestAReplicaClusterIsKnownOnlyIfItStreams(t *testing.T) {
	for want, external := range map[string]map[string]any{
		"west": {"name": "east", "connectionParameters": map[string]any{"host": "east"}},
		"":     {"name": "east", "barmanObjectStore": map[string]any{}},
	} {
		c := keepCluster(object.Fields{"metadata": map[string]any{"name": "west"}, "spec": map[string]any{
			"replica": map[string]any{"enabled": true, "source": "east"}, "externalClusters": []any{external},
		}})
		if c.knownAs != want {
			t.Errorf("got %q, want %q", c.knownAs, want)
		}
	}
}
