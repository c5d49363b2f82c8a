package postgres

import (
	"fmt"
	"math/rand/v2"
	"sort"
	"testing"

	"highwater.dev/agent/internal/lagline"
)

const simulationStep millis = 10

type ledgerEntry struct {
	acknowledged millis
	end          lsn
}

// simulation is a primary, a link and a standby, with a ledger that the probe never sees.
type simulation struct {
	ledger            []ledgerEntry
	inserted, flushed lsn
	// At each step: the standby's position, the last one that a sample showed, and the primary's.
	held, shown, written []lsn
}

// loss is the age of the oldest acknowledged commit that a copy ending at held lacks.
func (w *simulation) loss(at millis, held lsn) millis {
	i := sort.Search(len(w.ledger), func(i int) bool { return w.ledger[i].end > held })
	if i == len(w.ledger) {
		return 0
	}
	return max(0, at-w.ledger[i].acknowledged)
}

// simulate returns every line that the probe drew in five minutes of changing load and link.
func simulate(random *rand.Rand, commitLevel string) (*simulation, [][]lagline.Point) {
	w, s := &simulation{inserted: 1000, flushed: 1000}, newScene("b")
	s.next.settings.CommitLevels = []string{commitLevel}
	reportEvery := []millis{1000, 5000, 30_000}[random.IntN(3)]
	var lines [][]lagline.Point
	var commitChance float64
	var delaySteps int
	var phaseEnd millis = 1000
	link, held, shown := "up", w.flushed, w.flushed
	for now := millis(0); now < 300_000; now += simulationStep {
		if now >= phaseEnd {
			phaseEnd = now + millis(1000+random.IntN(14_000))
			commitChance = []float64{0, 0.002, 0.2}[random.IntN(3)]
			delaySteps = min(len(w.written), []int{0, 3, 200}[random.IntN(3)])
			if link == "up" {
				link = []string{"up", "frozen", "dropped"}[random.IntN(3)]
			} else {
				link = "up"
			}
		}
		if n := len(w.ledger); random.Float64() < 0.002 && (n == 0 || now-w.ledger[n-1].acknowledged > 1000) {
			w.inserted += 50 // What an idle primary logs, which holds no data.
		}
		if random.Float64() < commitChance {
			w.inserted += 100
			w.ledger = append(w.ledger, ledgerEntry{now, w.inserted})
		}
		if commitLevel == "on" || now%(3*s.next.settings.WriterDelay) == 0 {
			w.flushed = w.inserted
		}
		w.written = append(w.written, w.flushed)
		if link == "up" {
			held = max(held, w.written[len(w.written)-1-delaySteps])
		}
		w.held = append(w.held, held)
		if now%tick == 0 {
			s.now, s.next.Flushed, s.next.Snapshot, s.next.Senders = now, w.flushed, fmt.Sprint(len(w.ledger)), nil
			if link != "dropped" {
				s.next.Senders = []sender{streaming("b", "async", held)}
				shown = held
			}
			s.hear("a", s.next)
		}
		w.shown = append(w.shown, shown)
		if now%reportEvery == 0 {
			if line := s.tracks["b"].Draw(s.last.asked); len(line) > 0 {
				lines = append(lines, line)
			}
		}
	}
	return w, lines
}

func eachMoment(line []lagline.Point, visit func(at millis, lag float64)) {
	for i, to := range line[1:] {
		from := line[i]
		for at := (from.At + simulationStep - 1) / simulationStep * simulationStep; at <= to.At; at += simulationStep {
			visit(at, float64(from.Lag)+float64((to.Lag-from.Lag)*(at-from.At))/float64(to.At-from.At))
		}
	}
}

func TestLinesBoundTheLedgerFromAbove(t *testing.T) {
	for level, slack := range map[string]millis{"on": tick + lagline.Tolerance, "off": tick + lagline.Tolerance + 600} {
		for seed := range uint64(40) {
			w, lines := simulate(rand.New(rand.NewPCG(seed, 1)), level)
			if len(lines) == 0 || lines[0][0].At > 2000 || lines[len(lines)-1][len(lines[len(lines)-1])-1].At < 270_000 {
				t.Fatalf("%s, seed %d: the lines do not cover the run", level, seed)
			}
			for i, line := range lines {
				if i > 0 && line[0].At != lines[i-1][len(lines[i-1])-1].At {
					t.Fatalf("%s, seed %d: line %d does not start where the last ended", level, seed, i)
				}
				for j := 1; j < len(line); j++ {
					if line[j].At <= line[j-1].At || line[j].Lag < 0 {
						t.Fatalf("%s, seed %d: malformed line %v", level, seed, line)
					}
				}
				eachMoment(line, func(at millis, lag float64) {
					step := at / simulationStep
					if truth := w.loss(at, w.held[step]); lag < float64(truth) {
						t.Fatalf("%s, seed %d: at %d ms the line says %.0f, below the truth of %d", level, seed, at, lag, truth)
					}
					// No probe can credit a standby with more than it was last seen to hold.
					if evident := w.loss(at, w.shown[max(0, step-1)]); lag > float64(evident+slack) {
						t.Fatalf("%s, seed %d: at %d ms the line says %.0f, far over %d", level, seed, at, lag, evident)
					}
				})
			}
		}
	}
}

func TestSteadyLagTakesTwoPoints(t *testing.T) {
	s := newScene("b")
	s.repeat(30_000, func() { s.commit(); s.sample(streaming("b", "async", s.next.Flushed-100)) })
	if line := s.tracks["b"].Draw(s.now); len(line) != 2 || line[0].Lag != line[1].Lag {
		t.Errorf("line is %v, want one level segment", line)
	}
}

func TestLogWithoutCommitsIsNoLoss(t *testing.T) {
	s := newScene("b")
	s.repeat(44_000, func() { s.sample(streaming("b", "async", 1000)); s.next.Flushed += 50 })
	if got := s.lag("b"); got != 0 {
		t.Errorf("an idle primary behind a frozen link shows %d ms, want 0", got)
	}
	s.commit()
	s.repeat(5000, func() { s.sample(streaming("b", "async", 1000)) })
	s.wantLag(t, "b", 5000)
}

func TestVanishedStandbyStopsCountingAsCurrent(t *testing.T) {
	s := newScene("b")
	s.sample(streaming("b", "async", 1000))
	s.repeat(90_000, func() { s.sample() })
	s.wantLag(t, "b", 90_000)
	s.wantFinding(t, "postgres-disconnected")
}

func TestStandbyBehindTheFirstSampleHasNoLag(t *testing.T) {
	s := newScene("b")
	s.repeat(2000, func() { s.sample(streaming("b", "async", 999)) })
	if got := s.lag("b"); got != -1 {
		t.Errorf("lag is %d ms, want none: nothing says how old position 999 is", got)
	}
	s.wantFinding(t, "postgres-lag-unknown")
}
