package volsync

import (
	"slices"
	"testing"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/csi"
	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/sourcetest"
)

var types = []source.ReaderType{kubernetes.Type, csi.Type, Type}

func TestGolden(t *testing.T) { sourcetest.Golden(t, types...) }

func TestEarlierRunsLastAsLongAsResticKeepsThem(t *testing.T) {
	c, view := sourcetest.Collector(types...), sourcetest.View(t, types, "testdata/base", "testdata/restic.yaml")
	s := sources.Get(view, object.Key{Namespace: "shop", Name: "hourly"})
	read := func() (cuts []string) {
		for _, point := range c.Read(view, s.ended).Inventory.Workloads[0].Volumes[0].Points {
			cuts = append(cuts, point.DataTime.Format("02 15h"))
		}
		return cuts
	}
	for hour := range 49 {
		s.cut = sourcetest.Now.Add(time.Duration(hour) * time.Hour)
		s.ended = s.cut.Add(time.Minute)
		read()
	}
	if got, want := read(), []string{"02 23h", "03 23h", "04 09h", "04 10h"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if s.destination = "another-repository"; read() != nil {
		t.Errorf("a new repository holds %v", read())
	}
}

func TestARunThatBeganBeforeAChangeOfClaimDoesNotCount(t *testing.T) {
	at := func(minute int) time.Time { return sourcetest.Now.Add(time.Duration(minute) * time.Minute) }
	for name, first := range map[string]replication{
		"still running": {claim: "new", mover: restic, cut: at(0), ended: at(1), runningSince: at(10)},
		"just ended":    {claim: "new", mover: restic, cut: at(10), ended: at(11)},
	} {
		h := &history{}
		h.record(&replication{claim: "old", mover: restic, cut: at(0), ended: at(1)})
		h.record(&first)
		if h.record(&replication{claim: "new", mover: restic, cut: at(10), ended: at(11)}); len(h.runs) != 0 {
			t.Errorf("%s: the old claim's run counts", name)
		}
		if h.record(&replication{claim: "new", mover: restic, cut: at(20), ended: at(21)}); len(h.runs) != 1 {
			t.Errorf("%s: the next run does not count", name)
		}
	}
}
