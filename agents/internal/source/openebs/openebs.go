// Package openebs reads the replicas of cStor and Mayastor volumes. Local PV has none, and is placed by its affinity.
package openebs

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

const (
	sourceName     = "openebs"
	cstorDriver    = "cstor.csi.openebs.io"
	mayastorDriver = "io.openebs.csi-mayastor"
	maxReplicas    = 100
)

// Type is the source for OpenEBS. It goes before the backup tools, which place their snapshots by the volume.
var Type = source.ReaderType{
	Name:    sourceName,
	Kinds:   []*object.Kind{cstorVolumes.Kind, cstorReplicas.Kind},
	Uses:    []*object.Kind{kubernetes.Claims.Kind, kubernetes.Volumes.Kind},
	AlsoFor: func(v *source.Volume) bool { return v.Driver == mayastorDriver },
	New: func(settings source.Settings) source.Reader {
		if p, ok := settings.Probes[probeName].(*probe); ok && p.url != "" {
			return &reader{probe: p}
		}
		return &reader{}
	},
}

type reader struct {
	// probe is nil where Mayastor's API is not configured.
	probe  *probe
	status report.SourceStatus
}

// subject is one claim of one workload.
type subject struct {
	view     object.View
	workload *source.Workload
	claim    *source.Volume
}

func (r *reader) Read(view object.View, _ time.Time, inventory *source.Inventory) {
	r.status = report.SourceStatus{Name: probeName, OK: true}
	cstor := readCStor(view)
	var mayastor answer
	if r.probe != nil {
		mayastor = r.probe.api.Latest(r.probe.url)
	}
	for w, claim := range inventory.Volumes() {
		switch of := (subject{view, w, claim}); {
		case claim.Driver == cstorDriver:
			cstor.place(of)
		case claim.Driver != mayastorDriver:
		case r.probe == nil:
			w.Warnf("mayastor-unconfirmed", "Claim %s is on Mayastor, but no replica counts until its REST API confirms it. Add %s to the agent's config file.",
				claim.ID, probeName)
		default:
			if mayastor.Err != nil {
				r.status.FailFor(w.WorkloadRef, fmt.Sprintf("Mayastor's REST API can't be read: %v", mayastor.Err))
			}
			if mayastor.Value != nil {
				placeMayastor(of, mayastor.Value[claim.Handle])
			}
		}
	}
}

func (r *reader) Contribute(draft *source.Draft) {
	if r.probe != nil {
		draft.SetStatus(r.status)
	}
}

// layout is what either engine says of a volume.
type layout struct {
	engine, source string
	// healthy has the place of each healthy replica, of which spare may lack an acknowledged write.
	healthy              []report.Place
	spare, wanted, floor int
}

func (of subject) refuse(code, format string, args ...any) {
	of.claim.Unplace()
	of.workload.Warnf(code, "No replica of claim %s counts, as %s.", of.claim.ID, fmt.Sprintf(format, args...))
}

// restOn names replicas by their node, so that a database's volumes with one layout can be seen to share a fate.
func (of subject) restOn(l layout) {
	if len(l.healthy) == 0 {
		of.claim.Primary.Partial = true
		of.refuse("openebs-no-replica", "%s volume %s has none that is known to be healthy. Bring a pool back, or restore a backup", l.engine, of.claim.Handle)
		return
	}
	slices.SortFunc(l.healthy, func(a, b report.Place) int { return strings.Compare(a.Node, b.Node) })
	storage, quorum, onNode := &report.Storage{Source: l.source}, report.Quorum{Floor: l.floor}, map[string]int{}
	for _, place := range l.healthy[:min(len(l.healthy), maxReplicas)] {
		id := place.Node
		if onNode[id]++; onNode[id] > 1 {
			id = fmt.Sprintf("%s/%d", id, onNode[id])
		}
		storage.Copies = append(storage.Copies, report.StorageCopy{ID: id, Kind: report.Replica, Place: place})
		quorum.Members = append(quorum.Members, id)
	}
	quorum.Acks = max(len(storage.Copies)-l.spare, 1)
	storage.Quorums = []report.Quorum{quorum}
	of.claim.RestOn(storage, len(storage.Copies))
	if len(l.healthy) < l.wanted {
		of.workload.Warnf("openebs-degraded", "%s volume %s of claim %s has %d of its %d replicas healthy. Give it a pool to rebuild on.",
			l.engine, of.claim.Handle, of.claim.ID, len(l.healthy), l.wanted)
	}
}
