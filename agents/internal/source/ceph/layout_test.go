package ceph

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"testing"

	"highwater.dev/agent/internal/report"
)

// The oracle tries every set of OSDs that the rule could pick.
func TestTheWorstLossIsThatOfTheWorstPlacement(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 500 {
		osds := make([]daemon, 3+random.IntN(6))
		for i := range osds {
			n := random.IntN(6)
			place := report.Place{Node: fmt.Sprint("n", n), Zone: fmt.Sprint("z", n/2), Region: fmt.Sprint("r", n/4)}
			osds[i] = daemon{name: fmt.Sprint(i), up: true, place: place, labels: map[string]string{
				"topology-location-host": place.Node, "topology-location-zone": place.Zone, "topology-location-rack": fmt.Sprint(random.IntN(4)),
			}}
		}
		p := pool{pieces: 1 + random.IntN(4), needed: 1, perDomain: 1, subDomain: host, domain: []string{"osd", host, "rack", "zone"}[random.IntN(4)]}
		var want [levels]int
		for set := range uint(1) << len(osds) {
			buckets, held := map[string]bool{}, map[string]int{}
			var most [levels]int
			for i, osd := range osds {
				if set&(1<<i) != 0 {
					buckets[osd.bucket(p.domain)] = true
					for level, name := range []string{osd.place.Node, osd.place.Zone, osd.place.Region} {
						held[name]++
						most[level] = max(most[level], held[name])
					}
				}
			}
			if bits.OnesCount(set) == p.pieces && len(buckets) == p.pieces {
				for level := range levels {
					want[level] = max(want[level], most[level])
				}
			}
		}
		if want[node] == 0 {
			continue
		}
		compared++
		if got := layoutOf(&cluster{}, p, osds).worst; got != want {
			t.Fatalf("%+v on %+v: got %v, want %v", p, osds, got, want)
		}
	}
	if compared < 300 {
		t.Errorf("only %d pools had room", compared)
	}
}
