package linstor

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"highwater.dev/agent/internal/endpoint"
	"highwater.dev/agent/internal/poll"
	"highwater.dev/agent/internal/source"
)

const probeName = "linstor-api"

// APIType asks the controller, and the nodes that have a status command. The reader reports what it finds.
var APIType = source.ProbeType{Name: probeName, New: newProbe}

type probe struct {
	config     sectionConfig
	controller *poll.Group[string, *cluster]
	nodes      *poll.Group[string, map[link]progress]
}

func newProbe(settings source.Settings) (source.Probe, error) {
	parsed, err := readConfig(settings.Config)
	if err != nil {
		return nil, err
	}
	client, err := endpoint.New(parsed.Access, settings.Config)
	if err != nil {
		return nil, settings.Config.Errorf(nil, "%v", err)
	}
	p := &probe{config: parsed}
	p.controller = poll.NewGroup(settings.Interval, func(ctx context.Context, url string) (*cluster, error) {
		return controller{url, client}.read(ctx)
	})
	p.nodes = poll.NewGroup(settings.Interval, p.askNode)
	return p, nil
}

func (p *probe) askNode(ctx context.Context, node string) (map[link]progress, error) {
	asked := time.Now().Round(0)
	statuses, err := runStatus(ctx, p.config.Status[node])
	return progressOf(statuses, asked, p.nodes.Latest(node).Value), err
}

func (p *probe) Run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { p.controller.Run(ctx) })
	p.nodes.Run(ctx)
	running.Wait()
}

func (p *probe) Observe(ctx context.Context, _ *source.Inventory) {
	if p.config.URL == "" {
		return
	}
	var waiting sync.WaitGroup
	waiting.Go(func() { p.controller.Want(ctx, p.config.URL) })
	p.nodes.Want(ctx, slices.Collect(maps.Keys(p.config.Status))...)
	waiting.Wait()
}

// Contribute leaves the status to the reader, so that it describes the very answers that the reader used.
func (*probe) Contribute(*source.Draft) {}
