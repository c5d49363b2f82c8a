// Package source is the contract between the agent and the sources that describe copies of data.
package source

import (
	"context"
	"log/slog"
	"time"

	"highwater.dev/agent/internal/config"
)

// Probe is a source that asks a running system, and so works only under `run`.
type Probe interface {
	// Run does the probing, and returns once ctx is done and its goroutines have ended.
	Run(ctx context.Context)
	// Observe hands over the inventory before each report. It may wait for a first answer from
	// targets that are new to it, but no longer than ctx lasts.
	Observe(ctx context.Context, inventory *Inventory)
	// Contribute adds what the probe knows to a report, and never waits on the network.
	Contribute(draft *Draft)
}

// ProbeType makes a Probe.
type ProbeType struct {
	// Name is the source's name in reports, and the key of its section in the config file.
	Name string
	New  func(Settings) (Probe, error)
}

// Settings are what a probe starts with.
type Settings struct {
	Config   config.Section
	Interval time.Duration
	Log      *slog.Logger
}
