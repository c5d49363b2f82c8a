// Package kafka counts a topic as a copy of each workload that says it can be rebuilt from it.
package kafka

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"highwater.dev/agent/internal/poll"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const (
	sourceName = "kafka"
	annotation = "highwater.dev/rebuilt-from"
)

// Type is the probe. It comes after every source that makes datasets.
var Type = source.ProbeType{Name: sourceName, New: newProbe}

type topicKey struct{ cluster, name string }

func (k topicKey) String() string { return k.cluster + "/" + k.name }

type probe struct {
	clusters map[string]*cluster
	read     func(*cluster, context.Context, string) (topic, error)
	topics   *poll.Group[topicKey, topic]
	// reaches holds a reach for each topicKey.
	reaches sync.Map
	// outside are the topics of workloads that only a draft shows, such as a database outside the cluster.
	outside []topicKey
}

func newProbe(settings source.Settings) (source.Probe, error) {
	clusters, err := readConfig(settings.Config)
	if err != nil {
		return nil, err
	}
	p := &probe{clusters: clusters, read: (*cluster).read}
	p.topics = poll.NewGroup(settings.Interval, p.ask)
	return p, nil
}

func (p *probe) ask(ctx context.Context, key topicKey) (topic, error) {
	asked := time.Now()
	t, err := p.read(p.clusters[key.cluster], ctx, key.name)
	if err != nil {
		return t, err
	}
	var followed reach
	if before, known := p.reaches.Load(key); known {
		followed = before.(reach)
	}
	t.unbrokenSince = followed.follow(t, asked, time.Now())
	p.reaches.Store(key, followed)
	return t, nil
}

func (p *probe) Run(ctx context.Context) { p.topics.Run(ctx) }

func (p *probe) Observe(ctx context.Context, inventory *source.Inventory) {
	wanted := slices.Clone(p.outside)
	for _, w := range inventory.Workloads {
		if key, fault := p.topicOf(w.Annotations[annotation]); fault == "" {
			wanted = append(wanted, key)
		}
	}
	p.topics.Want(ctx, wanted...)
}

func (p *probe) topicOf(value string) (key topicKey, fault string) {
	cluster, name, _ := strings.Cut(value, "/")
	key = topicKey{strings.TrimSpace(cluster), strings.TrimSpace(name)}
	switch {
	case !legalName.MatchString(key.cluster) || !legalName.MatchString(key.name):
		return key, "must name one topic, as CLUSTER/TOPIC"
	case p.clusters[key.cluster] == nil:
		return key, "names a cluster that is not under kafka.clusters in the agent's config file"
	}
	return key, ""
}

func (p *probe) Contribute(draft *source.Draft) {
	inside := map[report.WorkloadRef]*source.Workload{}
	for _, w := range draft.Inventory.Workloads {
		inside[w.WorkloadRef] = w
	}
	known := sync.OnceValue(func() atlas { return newAtlas(draft.Inventory) })
	status, asked := report.SourceStatus{Name: sourceName}, false
	var causes []string
	p.outside = nil
	for _, ref := range draft.Refs() {
		var annotations map[string]string
		if w := inside[ref]; w != nil {
			annotations = w.Annotations
		} else {
			annotations = draft.Workload(ref).Annotations
		}
		value, annotated := annotations[annotation]
		if !annotated {
			continue
		}
		key, fault := p.topicOf(value)
		if fault != "" {
			draft.AddFinding(ref, report.Findingf(report.Warning, "kafka-annotation", "Annotation %s: %q %s.", annotation, report.Clip(value, 80), fault))
			continue
		}
		if asked = true; inside[ref] == nil {
			p.outside = append(p.outside, key)
		}
		answer := p.topics.Latest(key)
		if answer.Err != nil {
			status.Workloads = append(status.Workloads, ref)
			causes = append(causes, fmt.Sprintf("Topic %s can't be read: %v.", key, answer.Err))
		}
		if answer.Value.missing {
			draft.AddFinding(ref, report.Findingf(report.Warning, "kafka-no-topic", "Kafka topic %s does not exist. Correct annotation %s.", key, annotation))
		} else if !answer.AskedAt.IsZero() {
			logOf(key, answer.Value, p.clusters[key.cluster], known()).addTo(draft, ref, answer.Err == nil)
		}
	}
	if asked {
		slices.Sort(causes)
		status.OK, status.Error = causes == nil, report.Clip(strings.Join(slices.Compact(causes), " "), report.MaxErrorBytes)
		draft.SetStatus(status)
	}
}

func (l logCopy) addTo(draft *source.Draft, ref report.WorkloadRef, fresh bool) {
	for _, finding := range l.findings {
		draft.AddFinding(ref, finding)
	}
	for _, dataset := range draft.Workload(ref).Datasets {
		draft.Amend(ref, dataset.ID, func(d *report.Dataset) {
			d.Copies = append(d.Copies, l.copy)
			if l.certain {
				// The primary is a member without being named, whichever copy that is.
				d.Quorums = append(d.Quorums, report.Quorum{Acks: 2, Members: []string{l.copy.ID}})
			}
		})
		if fresh && l.lagSeconds >= 0 {
			draft.AddLag(report.LagLine{WorkloadRef: ref, Dataset: dataset.ID, Copy: l.copy.ID, Points: [][2]float64{{0, l.lagSeconds}}})
		}
	}
}
