// Package prometheus turns PromQL queries from the config file into replicas and backups.
package prometheus

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/poll"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const sourceName = "prometheus"

// Type is the probe. It comes after every source that makes datasets.
var Type = source.ProbeType{Name: sourceName, New: newProbe}

type probe struct {
	entries  []*entry
	readings *poll.Group[*entry, reading]
	// backups are the newest of each entry, kept so that each has one time at which it was first seen.
	backups map[*entry]report.Copy
}

func newProbe(settings source.Settings) (source.Probe, error) {
	entries, err := readConfig(settings.Config)
	if err != nil {
		return nil, err
	}
	ask := func(ctx context.Context, e *entry) (reading, error) { return e.read(ctx) }
	return &probe{entries, poll.NewGroup(settings.Interval, ask), map[*entry]report.Copy{}}, nil
}

func (p *probe) Run(ctx context.Context) { p.readings.Run(ctx) }

func (p *probe) Observe(ctx context.Context, _ *source.Inventory) { p.readings.Want(ctx, p.entries...) }

func (p *probe) Contribute(draft *source.Draft) {
	if len(p.entries) == 0 {
		return
	}
	status := report.SourceStatus{Name: sourceName}
	var causes []string
	for _, e := range p.entries {
		datasets := draft.Workload(e.Workload).Datasets
		if len(datasets) == 0 {
			if len(status.Notes) < report.MaxNotes {
				note := fmt.Sprintf("Copy %s names %s, which is not a workload with data. Correct the agent's config file.", e.Name, e.Workload)
				status.Notes = append(status.Notes, report.Clip(note, report.MaxMessageBytes))
			}
			continue
		}
		dataset, found := e.datasetIn(draft, datasets)
		if !found {
			continue
		}
		answer := p.readings.Latest(e)
		if answer.Err != nil {
			status.Workloads = append(status.Workloads, e.Workload)
			causes = append(causes, fmt.Sprintf("Copy %s of %s is unknown: %v.", e.Name, e.Workload.Name, answer.Err))
		}
		if e.BackupTime == "" {
			e.addReplica(draft, dataset, answer)
		} else if !answer.AskedAt.IsZero() {
			p.addBackup(draft, e, dataset, answer)
		}
	}
	slices.SortFunc(status.Workloads, report.WorkloadRef.Compare)
	status.Workloads = slices.Compact(status.Workloads)
	status.OK, status.Error = causes == nil, report.Clip(strings.Join(causes, " "), report.MaxErrorBytes)
	draft.SetStatus(status)
}

func (e *entry) datasetIn(draft *source.Draft, datasets []report.Dataset) (report.Dataset, bool) {
	var ids []string
	for _, dataset := range datasets {
		if dataset.ID == e.Dataset || e.Dataset == "" && len(datasets) == 1 {
			return dataset, true
		}
		ids = append(ids, dataset.ID)
	}
	draft.AddFinding(e.Workload, report.Findingf(report.Warning, "prometheus-dataset",
		"Copy %s does not count. In the agent's config file, set its dataset to one of: %s.", e.Name, strings.Join(ids, ", ")))
	return report.Dataset{}, false
}

func (e *entry) copyOf(kind string) report.Copy {
	return report.Copy{ID: sourceName + "/" + e.Name, Kind: kind, Source: sourceName, Label: e.Name, Place: e.Place}
}

func (e *entry) add(draft *source.Draft, dataset report.Dataset, c report.Copy) {
	draft.Amend(e.Workload, dataset.ID, func(d *report.Dataset) { d.Copies = append(d.Copies, c) })
}

func (e *entry) addReplica(draft *source.Draft, dataset report.Dataset, answer poll.Answer[reading]) {
	mirror := source.Mirror{Copy: e.copyOf(report.Replica)}
	mirror.Copy.ByHand = true
	e.add(draft, dataset, mirror.Copy)
	if answer.Err != nil {
		return
	}
	// The replica may have stalled just after it was scraped.
	mirror.DataTime = answer.AskedAt.Add(-answer.Value.age - seconds(answer.Value.value))
	if line, known := mirror.Line(e.Workload, dataset.ID, draft.ObservedAt); known {
		draft.AddLag(line)
	}
}

func (p *probe) addBackup(draft *source.Draft, e *entry, dataset report.Dataset, answer poll.Answer[reading]) {
	cut := time.Unix(int64(answer.Value.value), 0).UTC()
	if cut.Before(dataset.CreatedAt) {
		draft.AddFinding(e.Workload, report.Findingf(report.Warning, "prometheus-old-backup",
			"Backup %s is older than %s itself, so it holds other data and does not count. Take a new one.", e.Name, dataset.ID))
		return
	}
	if !p.backups[e].DataTime.Equal(cut) {
		backup := e.copyOf(report.Backup)
		backup.Schedule, backup.ID = backup.ID, fmt.Sprintf("%s/%d", backup.ID, cut.Unix())
		backup.DataTime, backup.UsableFrom, backup.AgentClock = cut, draft.ObservedAt, []string{"usableFrom"}
		// A metric does not say whether a log can be replayed onto it.
		backup.Consistency = "none"
		p.backups[e] = backup
	}
	e.add(draft, dataset, p.backups[e])
}
