package postgres

import (
	"sync"
	"time"
)

// millis is a reading of the probe's clock, or the time between two.
type millis int64

func (m millis) seconds() float64 { return float64(m) / 1000 }

// clock never runs slower than real time, which would shrink lag. The monotonic clock stops while
// a laptop sleeps and the wall clock can be set back, so it advances by the greater of the two.
type clock struct {
	mutex   sync.Mutex
	last    time.Time
	elapsed time.Duration
}

func newClock() *clock { return &clock{last: time.Now()} }

func (c *clock) now() millis {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	now := time.Now()
	step := now.Sub(c.last)
	// The two clocks are read a moment apart, and adding up that noise would drift.
	if wall := now.Round(0).Sub(c.last.Round(0)); wall > step+time.Millisecond {
		step = wall
	}
	c.last = now
	c.elapsed += step
	return millis(c.elapsed.Milliseconds())
}

// at is the reading for a recent moment.
func (c *clock) at(moment time.Time) millis {
	return c.now() - millis(time.Since(moment).Milliseconds())
}
