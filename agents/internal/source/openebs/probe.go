package openebs

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"highwater.dev/agent/internal/endpoint"
	"highwater.dev/agent/internal/poll"
	"highwater.dev/agent/internal/source"
)

const (
	probeName = "mayastor"
	pageSize  = 500
	maxPages  = 200
)

// MayastorType asks Mayastor's REST API. The reader reports what it finds.
var MayastorType = source.ProbeType{Name: probeName, New: newProbe}

// answer has the volumes by their id, which is their CSI handle.
type answer = poll.Answer[map[string]*mayastorVolume]

type probe struct {
	url    string
	client *endpoint.Client
	api    *poll.Group[string, map[string]*mayastorVolume]
}

func newProbe(settings source.Settings) (source.Probe, error) {
	var parsed struct {
		URL    string          `yaml:"url"`
		Access endpoint.Access `yaml:",inline"`
	}
	section := settings.Config
	if err := section.Decode(&parsed); err != nil {
		return nil, err
	}
	if err := endpoint.CheckURL(parsed.URL); err != nil && section.Node != nil {
		return nil, section.Errorf([]any{"url"}, "url: %v", err)
	}
	client, err := endpoint.New(parsed.Access, section)
	if err != nil {
		return nil, section.Errorf(nil, "%v", err)
	}
	p := &probe{url: strings.TrimSuffix(strings.TrimRight(parsed.URL, "/"), "/v0"), client: client}
	p.api = poll.NewGroup(settings.Interval, p.list)
	return p, nil
}

func (p *probe) list(ctx context.Context, url string) (map[string]*mayastorVolume, error) {
	volumes, token := map[string]*mayastorVolume{}, 0
	for range maxPages {
		var page struct {
			Entries []mayastorVolume `json:"entries"`
			Next    *int             `json:"next_token"`
		}
		if err := p.client.GetJSON(ctx, fmt.Sprintf("%s/v0/volumes?max_entries=%d&starting_token=%d", url, pageSize, token), &page); err != nil {
			return nil, err
		}
		for _, volume := range page.Entries {
			volumes[volume.Spec.UUID] = &volume
		}
		switch {
		case page.Entries == nil || volumes[""] != nil || page.Next != nil && *page.Next <= token:
			return nil, errors.New("its answer is no page of volumes: check that url is that of the api-rest Service")
		case page.Next == nil:
			return volumes, nil
		}
		token = *page.Next
	}
	return nil, fmt.Errorf("it lists more than the limit of %d pages of volumes", maxPages)
}

func (p *probe) Run(ctx context.Context) { p.api.Run(ctx) }

func (p *probe) Observe(ctx context.Context, _ *source.Inventory) {
	if p.url != "" {
		p.api.Want(ctx, p.url)
	}
}

// Contribute leaves the status to the reader, so that it describes the very answer that the reader used.
func (*probe) Contribute(*source.Draft) {}
