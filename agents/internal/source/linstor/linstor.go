// Package linstor reads the replicas of DRBD volumes from the LINSTOR controller and Piraeus's objects.
package linstor

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

const driver = "linstor.csi.linbit.com"

// Type is the source for LINSTOR. It goes before the backup tools, which place their snapshots by the volume.
var Type = source.ReaderType{
	Name:    "linstor",
	Kinds:   []*object.Kind{nodeConnections.Kind},
	Uses:    []*object.Kind{kubernetes.Claims.Kind, kubernetes.Volumes.Kind},
	AlsoFor: func(v *source.Volume) bool { return v.Driver == driver },
	New: func(settings source.Settings) source.Reader {
		if p, ok := settings.Probes[probeName].(*probe); ok && p.config.URL != "" {
			return &reader{probe: p}
		}
		return &reader{}
	},
}

type reader struct {
	// probe is nil where no controller is configured.
	probe  *probe
	status report.SourceStatus
}

func (r *reader) Read(view object.View, _ time.Time, inventory *source.Inventory) {
	r.status = report.SourceStatus{Name: probeName, OK: true}
	if r.probe == nil {
		for w, claim := range inventory.Volumes() {
			if claim.Driver == driver {
				w.Warnf("linstor-unconfirmed", "Claim %s is on LINSTOR%s, but no replica counts until the controller confirms it. Add %s to the agent's config file.",
					claim.ID, wishOf(kubernetes.ParametersOf(view, claim)), probeName)
			}
		}
		return
	}
	answer := r.probe.controller.Latest(r.probe.config.URL)
	for w, claim := range inventory.Volumes() {
		if claim.Driver != driver {
			continue
		}
		if answer.Err != nil {
			r.status.FailFor(w.WorkloadRef, fmt.Sprintf("The LINSTOR controller can't be read: %v", answer.Err))
		}
		if answer.Value == nil {
			continue
		}
		name, suffix, _ := strings.Cut(claim.Handle, "/")
		number, _ := strconv.Atoi(suffix)
		v := &volume{
			definition: cmp.Or(answer.Value.definitions[name], &definition{Name: name}), number: number,
			cluster: answer.Value, view: view, workload: w, claim: claim,
		}
		v.progress = func(node string) map[link]progress { return r.progressOn(node, w) }
		v.place()
	}
}

// progressOn is nil for a node with no status command.
func (r *reader) progressOn(node string, w *source.Workload) map[link]progress {
	if r.probe.config.Status[node] == nil {
		return nil
	}
	answer := r.probe.nodes.Latest(node)
	if answer.Err != nil {
		r.status.FailFor(w.WorkloadRef, fmt.Sprintf("The DRBD status of node %s can't be read: %v", node, answer.Err))
	}
	return answer.Value
}

func (r *reader) Contribute(draft *source.Draft) {
	if r.probe != nil {
		draft.SetStatus(r.status)
	}
}

// wishOf is a clause on what the class asks for, if it says.
func wishOf(parameters map[string]string) string {
	named := map[string]string{}
	for key, value := range parameters {
		named[strings.ToLower(strings.TrimPrefix(key, driver+"/"))] = value
	}
	if layers := strings.ToLower(named["layerlist"]); layers != "" && !strings.Contains(layers, "drbd") {
		return " and its class has no DRBD layer"
	}
	if count, _ := strconv.Atoi(cmp.Or(named["placementcount"], named["autoplace"])); count > 1 {
		return fmt.Sprintf(" and its class asks for %d replicas", count)
	}
	return ""
}
