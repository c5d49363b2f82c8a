// Package collect runs the sources over a view of the cluster, and says which of them failed.
package collect

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// Collector holds the readers, which remember things from one report to the next.
type Collector struct {
	types   []source.ReaderType
	readers []source.Reader
}

// New starts the readers. The first is the one that finds the workloads.
func New(types []source.ReaderType, settings source.Settings) *Collector {
	c := &Collector{types: types}
	for _, t := range types {
		c.readers = append(c.readers, t.New(settings))
	}
	return c
}

// Kinds lists what the readers need.
func Kinds(types []source.ReaderType) []*object.Kind {
	var kinds []*object.Kind
	for _, t := range types {
		kinds = append(kinds, t.Kinds...)
	}
	return kinds
}

// Read starts a report. Its ObservedAt is now.
func (c *Collector) Read(view object.View, now time.Time) *source.Draft {
	inventory := &source.Inventory{}
	var statuses []report.SourceStatus
	var contributors []source.Contributor
	for i, t := range c.types {
		if !slices.ContainsFunc(t.Kinds, func(k *object.Kind) bool { return !view[k].NotInstalled }) {
			continue
		}
		failure := failureOf(view, slices.Concat(t.Kinds, t.Uses))
		statuses = append(statuses, report.SourceStatus{Name: t.Name, OK: failure == "", Error: report.Clip(failure, report.MaxErrorBytes)})
		inventory.Stale = inventory.Stale || i == 0 && failure != ""
		c.readers[i].Read(view, now, inventory)
		if contributor, ok := c.readers[i].(source.Contributor); ok {
			contributors = append(contributors, contributor)
		}
	}
	draft := source.NewDraft(now, inventory)
	for _, status := range statuses {
		draft.SetStatus(status)
	}
	for _, contributor := range contributors {
		contributor.Contribute(draft)
	}
	return draft
}

// failureOf names each cause once, with the kinds that it touches.
func failureOf(view object.View, kinds []*object.Kind) string {
	var causes []string
	touched := map[string][]string{}
	for _, kind := range kinds {
		var cause string
		switch collection := view[kind]; {
		case collection.Err != nil:
			cause = collection.Err.Error()
		case collection.NotInstalled && !kind.Optional:
			cause = "not installed"
		default:
			continue
		}
		if touched[cause] == nil {
			causes = append(causes, cause)
		}
		touched[cause] = append(touched[cause], kind.Resource)
	}
	for i, cause := range causes {
		causes[i] = fmt.Sprintf("%s: %s", strings.Join(touched[cause], ", "), cause)
	}
	return strings.Join(causes, "; ")
}
