package patroni

import (
	"math/rand/v2"
	"testing"

	"highwater.dev/agent/internal/lagline"
)

func answerAt(now lagline.Millis, role string, received, replayed uint64) answer {
	a := answer{status: status{Role: role, Timeline: 1, System: "77"}, asked: now, answered: now}
	if a.Log.Received, a.Log.Replayed = received, replayed; role == "primary" {
		a.Log.Location, a.Log.Received, a.Log.Replayed = received, 0, 0
	}
	return a
}

func knownState() *state {
	s := newState()
	s.overview = &overview{settings: SettingsOf(nil), members: []listed{{Name: "a"}, {Name: "b"}}}
	return s
}

// Each commit reaches the log up to 600 ms after it is acknowledged, as with synchronous_commit off.
// The standby receives all at once, and gets it to its disk in fits.
func TestLagIsNeverBelowALedger(t *testing.T) {
	for seed := range uint64(50) {
		random, s := rand.New(rand.NewPCG(seed, 0)), knownState()
		acknowledged, logged, onDisk := []lagline.Millis{-1000}, 1, 1
		writing, stalled, compared := true, false, 0
		for now := lagline.Millis(0); now < 120_000; now += 100 {
			writing, stalled = writing != (random.IntN(50) == 0), stalled != (now > 3000 && random.IntN(80) == 0)
			if writing && random.IntN(3) == 0 {
				acknowledged = append(acknowledged, now)
			}
			for logged < len(acknowledged) && now-acknowledged[logged] >= 600 {
				logged++
			}
			if !stalled {
				onDisk = logged
			}
			switch now % 1000 {
			case 300:
				s.record("b", answerAt(now, "replica", uint64(logged), uint64(onDisk)))
			case 0:
				s.record("a", answerAt(now, "primary", uint64(logged), 0))
				if s.tracks["b"] == nil {
					continue
				}
				if line := s.tracks["b"].Draw(now); len(line) > 0 && onDisk < len(acknowledged) {
					if compared++; line[len(line)-1].Lag < now-acknowledged[onDisk] {
						t.Fatalf("seed %d at %d: the line is %v, and the oldest lost commit is from %d", seed, now, line, acknowledged[onDisk])
					}
				}
			}
		}
		if compared < 10 {
			t.Errorf("seed %d compared only %d moments", seed, compared)
		}
	}
}

func TestAStandbyThatLostTheStoreIsNotPromoted(t *testing.T) {
	s := knownState()
	for _, step := range []struct {
		now  lagline.Millis
		want string
	}{{0, ""}, {40_000, ""}, {41_000, "patroni-store-lost"}} {
		standby := answerAt(step.now, "replica", 9, 9)
		standby.StoreSeen = 1e9
		s.record("a", answerAt(step.now, "primary", 9, 0))
		s.record("b", standby)
		if got := s.obstacleTo("b", true, step.now).code; got != step.want {
			t.Errorf("at %d: got %q, want %q", step.now, got, step.want)
		}
	}
}
