package lagline

import (
	"sync"
	"time"
)

// Millis is a reading of the probe's clock, or the time between two.
type Millis int64

// Seconds is the same span in seconds.
func (m Millis) Seconds() float64 { return float64(m) / 1000 }

// Clock never runs slower than real time, which would shrink lag. The monotonic clock stops while
// a laptop sleeps and the wall clock can be set back, so it advances by the greater of the two.
type Clock struct {
	mutex   sync.Mutex
	last    time.Time
	elapsed time.Duration
}

// NewClock returns a clock that reads zero at start.
func NewClock(start time.Time) *Clock { return &Clock{last: start} }

// Now reads the clock.
func (c *Clock) Now() Millis {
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
	return Millis(c.elapsed.Milliseconds())
}

// At is the reading for a recent moment.
func (c *Clock) At(moment time.Time) Millis {
	return c.Now() - Millis(time.Since(moment).Milliseconds())
}
