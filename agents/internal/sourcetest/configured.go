package sourcetest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"highwater.dev/agent/internal/collect"
	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/source"
)

// Configure makes a probe from the text of a config file.
func Configure(t *testing.T, of source.ProbeType, text string) (source.Probe, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "agent.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	sections, err := config.Load(path, []string{of.Name})
	if err != nil {
		return nil, err
	}
	return of.New(source.Settings{Config: sections[of.Name], Interval: 50 * time.Millisecond})
}

// Probed starts readers once a probe that needs no inventory has had its first answers. It runs until the test ends.
func Probed(t *testing.T, of source.ProbeType, text string, types ...source.ReaderType) *collect.Collector {
	t.Helper()
	probe, err := Configure(t, of, text)
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() { probe.Run(t.Context()) })
	t.Cleanup(running.Wait)
	probe.Observe(t.Context(), &source.Inventory{})
	return collect.New(types, source.Settings{Probes: map[string]source.Probe{of.Name: probe}})
}
