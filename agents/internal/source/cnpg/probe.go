package cnpg

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const (
	probeName     = "cnpg-metrics"
	metricsPort   = 9187
	scrapeTimeout = 10 * time.Second
)

// MetricsType is the probe for the lag of the clusters that Type finds. It comes after the postgres probe,
// so that unreachable metrics are no fault of a database which that probe measures.
var MetricsType = source.ProbeType{Name: probeName, New: func(source.Settings) (source.Probe, error) { return newProbe(), nil }}

type probe struct {
	client *http.Client
	port   uint16
	now    func() time.Time
	// scrapes end with life, and may outlast the report that started them.
	life    context.Context
	end     context.CancelFunc
	scrapes sync.WaitGroup

	mu      sync.Mutex
	watches []*watch
}

func newProbe() *probe {
	p := &probe{client: newClient(), port: metricsPort, now: time.Now}
	p.life, p.end = context.WithCancel(context.Background())
	return p
}

func (p *probe) Run(ctx context.Context) {
	<-ctx.Done()
	p.mu.Lock()
	p.end()
	p.mu.Unlock()
	p.scrapes.Wait()
}

// Observe asks every primary at once. It does not hold the report up for one that failed last time.
func (p *probe) Observe(ctx context.Context, inventory *source.Inventory) {
	for _, answer := range p.startScrapes(inventory) {
		select {
		case <-answer:
		case <-ctx.Done():
			return
		}
	}
}

func (p *probe) startScrapes(inventory *source.Inventory) (awaited []chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	known := map[report.WorkloadRef]*watch{}
	for _, w := range p.watches {
		known[w.database.workload.WorkloadRef] = w
	}
	p.watches = nil
	for _, target := range inventory.Targets {
		d, ours := target.(*database)
		if !ours {
			continue
		}
		w := known[d.workload.WorkloadRef].following(d)
		p.watches = append(p.watches, w)
		if w.asking || p.life.Err() != nil {
			continue
		}
		answer := make(chan struct{})
		if w.asking = true; w.failure == nil {
			awaited = append(awaited, answer)
		}
		p.scrapes.Go(func() {
			defer close(answer)
			ctx, cancel := context.WithTimeout(p.life, scrapeTimeout)
			defer cancel()
			s, err := p.scrape(ctx, d)
			p.mu.Lock()
			defer p.mu.Unlock()
			if w.asking, w.failure = false, err; err == nil {
				w.progress.add(s, d)
			}
		})
	}
	return awaited
}

func (p *probe) Contribute(draft *source.Draft) {
	p.mu.Lock()
	defer p.mu.Unlock()
	needed := false
	status := report.SourceStatus{Name: probeName}
	var causes []string
	for _, w := range p.watches {
		d := w.database
		ref := d.workload.WorkloadRef
		if !d.needsMetrics() && w.progress.remotes() == nil {
			continue
		}
		needed = true
		dataset := draft.Dataset(ref, datasetID)
		if dataset == nil || isTakenOver(dataset) {
			continue
		}
		if failure := w.contribute(draft, dataset); failure != nil {
			status.Workloads = append(status.Workloads, ref)
			causes = append(causes, fmt.Sprintf("The metrics of %s/%s can't be read, so lag is unknown: %v", d.key.Namespace, d.primary, failure))
			continue
		}
		// This drops the reader's finding that lag is not measured.
		measured, _ := draft.Withdraw(ref, datasetID)
		draft.ReplaceVolumes(ref, nil, measured)
		w.addLag(draft, measured)
	}
	status.OK, status.Error = causes == nil, report.Clip(strings.Join(causes, ". "), report.MaxErrorBytes)
	if needed {
		draft.SetStatus(status)
	}
}

func isTakenOver(dataset *report.Dataset) bool {
	for _, c := range dataset.Copies {
		if c.Kind == report.Primary {
			return c.Source != sourceName
		}
	}
	return true
}
