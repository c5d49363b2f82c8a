// Package longhorn reads Longhorn's replicas, snapshots, backups and recurring jobs.
package longhorn

import (
	"slices"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

const (
	sourceName = "longhorn"
	driver     = "driver.longhorn.io"
	// defaultName is that of the backup target, and of the group of jobs, that a volume has unless it names one.
	defaultName = "default"
)

// Type is the source for Longhorn. It goes before the backup tools, which place their snapshots by the volume.
var Type = source.ReaderType{
	Name: sourceName,
	Kinds: []*object.Kind{
		volumes.Kind, replicas.Kind, engines.Kind, nodes.Kind, snapshots.Kind, backups.Kind, targets.Kind, jobs.Kind, settings.Kind,
	},
	Uses: []*object.Kind{kubernetes.Claims.Kind, kubernetes.Volumes.Kind, kubernetes.Services.Kind},
	New:  func(source.Settings) source.Reader { return reader{} },
}

type reader struct{}

// scan is one pass over a view. Its lists are by the name of the Longhorn volume.
type scan struct {
	view      object.View
	inventory *source.Inventory
	replicas  map[string][]*replica
	engines   map[string][]*engine
	snapshots map[string][]*snapshot
	backups   map[string][]*backup
	jobs      []*job
	// backupNamed finds a backup of another volume.
	backupNamed map[string]*backup
	zones       map[string]bool
	homes       map[store]home
}

// subject is one claim of one workload, with the Longhorn volume behind it.
type subject struct {
	*volume
	workload *source.Workload
	claim    *source.Volume
}

func (reader) Read(view object.View, _ time.Time, inventory *source.Inventory) {
	s := newScan(view, inventory)
	named := groupBy(view, volumes, func(v *volume) string { return v.key.Name })
	var subjects []subject
	for w, claim := range inventory.Volumes() {
		if found := named[claim.Handle]; claim.Driver == driver && len(found) == 1 {
			subjects = append(subjects, subject{found[0], w, claim})
		} else if claim.Driver == driver && s.listed(volumes.Kind) {
			claim.Primary.Partial = true
			w.Warnf("longhorn-volume-missing", "Longhorn has no single volume %s, which claim %s is bound to.", claim.Handle, claim.ID)
		}
	}
	// Every volume is placed first, as a backup target may be served from one.
	for _, each := range subjects {
		s.placeVolume(each)
		s.noteReschedule(each)
	}
	for _, each := range subjects {
		s.addSchedules(each)
		s.addPoints(each)
	}
	if slices.ContainsFunc(s.jobs, func(j *job) bool { return j.task == "backup" }) {
		inventory.PolicyTools = append(inventory.PolicyTools, "Longhorn")
	}
}

func newScan(view object.View, inventory *source.Inventory) *scan {
	s := &scan{
		view: view, inventory: inventory, backupNamed: map[string]*backup{}, zones: map[string]bool{}, homes: map[store]home{},
		replicas:  groupBy(view, replicas, func(r *replica) string { return r.volume }),
		engines:   groupBy(view, engines, func(e *engine) string { return e.volume }),
		snapshots: groupBy(view, snapshots, func(s *snapshot) string { return s.volume }),
		backups:   map[string][]*backup{},
	}
	for key, b := range backups.All(view) {
		s.backups[b.volume], s.backupNamed[b.name] = append(s.backups[b.volume], b), b
		if b.volume == "" && b.state == "Completed" {
			inventory.Notef("Longhorn backup %s names no volume, so it does not count.", key)
		}
	}
	for _, j := range jobs.All(view) {
		if j.task == "backup" || j.task == "snapshot" {
			s.jobs = append(s.jobs, j)
		}
	}
	for _, n := range nodes.All(view) {
		if n.place.Zone != "" {
			s.zones[n.place.Zone] = true
		}
	}
	return s
}

func groupBy[T any](view object.View, kind object.Typed[T], name func(*T) string) map[string][]*T {
	groups := map[string][]*T{}
	for _, item := range kind.All(view) {
		groups[name(item)] = append(groups[name(item)], item)
	}
	return groups
}

// listed says whether an object that is not in the view can be taken not to exist.
func (s *scan) listed(kind *object.Kind) bool { return s.view[kind].Items != nil }

func (s *scan) setting(of subject, name string) string {
	if value := settings.Get(s.view, of.sibling(name)); value != nil {
		return *value
	}
	return ""
}

// sibling names an object in Longhorn's namespace.
func (v *volume) sibling(name string) object.Key {
	return object.Key{Namespace: v.key.Namespace, Name: name}
}
