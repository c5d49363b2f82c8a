// Package s3 reads the buckets that the config file lists: their region, their locks and Velero's volume info.
package s3

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const (
	sourceName = "s3"
	// A folder is listed again after this many reports.
	reportsPerRefresh = 10
)

// Type is the bucket probe.
var Type = source.ProbeType{Name: sourceName, New: newProbe}

type probe struct {
	// readable are the stores that have a credential.
	readable  []*store
	byAddress map[address]*store
}

var _ source.BucketReader = (*probe)(nil)

func newProbe(settings source.Settings) (source.Probe, error) {
	configs, err := readConfig(settings.Config)
	if err != nil {
		return nil, err
	}
	p := &probe{byAddress: map[address]*store{}}
	for _, c := range configs {
		s := &store{
			config: c, refresh: reportsPerRefresh * settings.Interval, wake: make(chan struct{}, 1),
			wishes: map[subject]*wish{}, reliant: map[report.WorkloadRef]bool{},
		}
		for _, a := range c.addresses() {
			p.byAddress[a] = s
		}
		if c.hasCredential() {
			p.readable = append(p.readable, s)
		}
	}
	return p, nil
}

func (p *probe) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, s := range p.readable {
		running.Go(func() {
			for ctx.Err() == nil {
				s.round(ctx)
				select {
				case <-ctx.Done():
				case <-s.wake:
				}
			}
		})
	}
	<-ctx.Done()
	running.Wait()
}

// Observe starts a round for what the readers have just asked for. They get the answers in the next report.
func (p *probe) Observe(ctx context.Context, _ *source.Inventory) {
	for _, s := range p.readable {
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
	for slices.ContainsFunc(p.readable, func(s *store) bool { return !s.settled() }) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (p *probe) Contribute(draft *source.Draft) {
	if len(p.readable) == 0 {
		return
	}
	status := report.SourceStatus{Name: sourceName}
	var causes []string
	for _, s := range p.readable {
		reliant, failure := s.outcome()
		if failure == nil {
			continue
		}
		// A failure that names no workloads would put all of them in doubt.
		if cause := fmt.Sprintf("Bucket %s can't be read: %v.", s.config.Name, failure); len(reliant) > 0 {
			causes, status.Workloads = append(causes, cause), append(status.Workloads, reliant...)
		} else if len(status.Notes) < report.MaxNotes {
			status.Notes = append(status.Notes, cause)
		}
	}
	slices.SortFunc(status.Workloads, report.WorkloadRef.Compare)
	status.Workloads = slices.Compact(status.Workloads)
	status.OK, status.Error = causes == nil, report.Clip(strings.Join(causes, " "), report.MaxErrorBytes)
	draft.SetStatus(status)
}

func (p *probe) Facts(b source.Bucket) (source.BucketFacts, bool) {
	s := p.byAddress[addressOf(b)]
	if s == nil {
		return source.BucketFacts{}, false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	facts := s.facts
	facts.Place = s.config.Place
	return facts, facts.LockRead || facts.Place != nil
}

func (p *probe) Folder(b source.Bucket, prefix string, after time.Time) (source.Folder, bool) {
	w, read := p.byAddress[addressOf(b)].ask(subject{prefix, true}, after)
	return w.contents, read
}

func (p *probe) VeleroVolumes(b source.Bucket, key string, after time.Time) ([]source.VeleroVolume, bool) {
	w, read := p.byAddress[addressOf(b)].ask(subject{key, false}, after)
	return w.volumes, read && w.volumes != nil
}

func (p *probe) Relies(b source.Bucket, ref report.WorkloadRef) {
	if s := p.byAddress[addressOf(b)]; s != nil && s.config.hasCredential() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.reliant[ref] = true
	}
}
