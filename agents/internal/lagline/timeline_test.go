package lagline

import (
	"fmt"
	"testing"
)

func TestThinningNeverShrinksLag(t *testing.T) {
	var line Timeline
	const tick, samples = 250, 10 * maxMarks
	for i := range Millis(samples) {
		line.Add(Sample{Asked: i * tick, Answered: i * tick, Snapshot: fmt.Sprint(i), Position: Position(i + 1)}, 0)
	}
	if len(line.marks) > maxMarks {
		t.Errorf("%d marks are kept, want at most %d", len(line.marks), maxMarks)
	}
	for i := range Millis(samples) {
		truth, got := (samples-i)*tick, samples*tick-line.find(Position(i+1)).until
		if got < truth || got > truth+truth/100 {
			t.Fatalf("sample %d is %d ms old, and reads as %d", i, truth, got)
		}
	}
}
