// Package yugabyte asks a YugabyteDB universe's masters and tservers where its tablets are, and how it fails over.
package yugabyte

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/poll"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const sourceName = "yugabyte"

// Type is the probe for the universes in the config file.
var Type = source.ProbeType{Name: sourceName, New: func(settings source.Settings) (source.Probe, error) {
	universes, err := readConfig(settings.Config)
	if err != nil {
		return nil, err
	}
	return newProbe(universes, settings.Interval, time.Now), nil
}}

type probe struct {
	*poll.Group[*universe, *reading]
	universes []*universe
}

func newProbe(universes []*universe, every time.Duration, now func() time.Time) *probe {
	ask := func(ctx context.Context, u *universe) (*reading, error) { return u.read(ctx, now().Round(0)) }
	return &probe{poll.NewGroup(every, ask), universes}
}

func (p *probe) Observe(ctx context.Context, _ *source.Inventory) { p.Want(ctx, p.universes...) }

func (p *probe) Contribute(draft *source.Draft) {
	if len(p.universes) == 0 {
		return
	}
	status := report.SourceStatus{Name: sourceName}
	var causes []string
	for _, u := range p.universes {
		answer := p.Latest(u)
		if err := cmp.Or(answer.Err, u.config.contribute(draft, answer.Value)); err != nil {
			refs := u.config.refs()
			status.Workloads = append(status.Workloads, refs...)
			causes = append(causes, fmt.Sprintf("YugabyteDB %s: %v", strings.TrimPrefix(refs[0].Namespace+"/"+refs[0].Name, "/"), err))
		}
	}
	status.OK, status.Error = causes == nil, report.Clip(strings.Join(causes, ". "), report.MaxErrorBytes)
	draft.SetStatus(status)
}

// contribute describes the last reading even when it is stale, so that the dataset keeps its shape while its source fails.
func (c universeConfig) contribute(draft *source.Draft, r *reading) error {
	var j judged
	if r != nil {
		j = c.judge(r, draft.Inventory)
	}
	if c.Workload == nil {
		outside := report.Workload{WorkloadRef: c.refs()[0], Annotations: c.Annotations}
		if j.primary == nil {
			outside.Datasets = []report.Dataset{{ID: datasetID, Copies: []report.Copy{{ID: "universe", Kind: report.Primary, Source: sourceName}}}}
		}
		draft.AddWorkload(outside)
	}
	if j.primary == nil {
		return j.doubt()
	}
	dataset, findings, fault := j.dataset(c), j.findings(), j.doubt()
	var target source.Mirror
	if c.XCluster != nil {
		target = c.XCluster.mirror(r.xcluster.dataTime)
		dataset.Copies = slices.Clip(append(dataset.Copies, target.Copy))
	}
	for _, ref := range c.refs() {
		var claims []string
		if c.Workload != nil {
			var err error
			if claims, err = j.claimsOf(c, ref, draft.Inventory); err != nil {
				fault = err
				continue
			}
		}
		draft.ReplaceVolumes(ref, claims, dataset)
		for _, finding := range findings {
			draft.AddFinding(ref, finding)
		}
		if line, known := target.Line(ref, datasetID, draft.ObservedAt); known {
			draft.AddLag(line)
		}
	}
	return fault
}
