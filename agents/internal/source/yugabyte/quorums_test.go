package yugabyte

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"highwater.dev/agent/internal/report"
)

// The report, judged by the server's rules, is held to a count of every tablet's voters.
func TestFoldingIsNeverBetterThanTheWorstTablet(t *testing.T) {
	random, overflowed := rand.New(rand.NewPCG(8, 8)), false
	for round := range 300 {
		size, zones := 3+random.IntN(40), 1+random.IntN(30)
		var peers group
		for i := range size {
			host := random.IntN(size * 3)
			place := report.Place{Node: fmt.Sprint("n", host), Zone: fmt.Sprint("z", host%zones), Region: fmt.Sprint("r", host%zones%4), Cluster: fmt.Sprint("c", host%3)}
			peers = append(peers, &peer{id: fmt.Sprint("t", i), runs: place, home: report.Copy{Place: place}})
		}
		if round%3 == 0 {
			peers[0].down = "dead"
		}
		groups := make([]group, 2+random.IntN(1+round))
		for i := range groups {
			for _, at := range random.Perm(size)[:3] {
				groups[i] = append(groups[i], peers[at])
			}
		}
		l := newLayout(groups[1:], groups[0])
		primary, quorums := l.copies(peers)[0], l.quorums(false)
		if len(quorums) > 20 {
			t.Fatalf("round %d has %d quorums", round, len(quorums))
		}
		full := len(quorums) == 20
		overflowed = overflowed || full
		for _, d := range dimensions {
			var loses, shownToLose bool
			for _, victim := range peers {
				struck := func(place report.Place) bool { return *d.of(&place) == "" || *d.of(&place) == *d.of(&victim.runs) }
				var stops, shownToStop bool
				for _, g := range groups {
					stops = stops || len(g.where(func(p *peer) bool { return p.down == "" && !struck(p.runs) })) < 2
					loses = loses || len(g.where(func(p *peer) bool { return p.down == "" && struck(p.runs) })) >= 2
				}
				vouched := !struck(primary.Place)
				for _, q := range quorums {
					left := slices.DeleteFunc(slices.Clone(q.Witnesses), func(w report.Witness) bool { return struck(w.Place) })
					shownToStop = shownToStop || len(left)*2 <= len(q.Witnesses)
					lost := peers.where(func(p *peer) bool { return slices.Contains(q.Members, p.id) && struck(p.runs) })
					vouched = vouched || len(lost) < min(q.Acks, len(q.Members))
				}
				shownToLose = shownToLose || !vouched || *d.of(&primary.Place) == ""
				if stops && !shownToStop || !full && shownToStop && !stops {
					t.Fatalf("round %d, %s of %s: stops is %v, but shown as %v", round, d, victim.id, stops, shownToStop)
				}
			}
			if loses != shownToLose {
				t.Fatalf("round %d, %s: loses is %v, but shown as %v", round, d, loses, shownToLose)
			}
		}
	}
	if !overflowed {
		t.Error("no round reached the limit")
	}
}
