// Package kasten turns Veeam Kasten's policies, restore points and actions into copies and schedules.
// Kasten publishes no schemas, so every field is read loosely, and a missing one gives the worse case.
package kasten

import (
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

const (
	sourceName = "kasten"
	// recoveryPolicy backs up Kasten's own catalogue.
	recoveryPolicy = "k10-disaster-recovery-policy"
)

// Type is the source for Veeam Kasten.
var Type = source.ReaderType{
	Name: sourceName,
	Kinds: []*object.Kind{
		policies.Kind, presets.Kind, profiles.Kind, restorePoints.Kind, contents.Kind,
		backupActions.Kind, exportActions.Kind, restoreActions.Kind, runActions.Kind,
	},
	Uses: []*object.Kind{kubernetes.Services.Kind},
	New:  func(source.Settings) source.Reader { return reader{} },
}

type reader struct{}

// scan is one pass over a view.
type scan struct {
	view      object.View
	inventory *source.Inventory
	// policies are those that back up, with their presets filled in.
	policies []namedPolicy
	// backups, exports and points are by the application's namespace, and runs by the policy's name.
	backups, exports, runs map[string][]*action
	points                 map[string][]*point
	byName                 map[object.Key]*point
	stores                 map[object.Key]*store
	restored               map[object.Key][]restore
	recoverable            bool
}

type namedPolicy struct {
	policy
	key object.Key
}

func (reader) Read(view object.View, _ time.Time, inventory *source.Inventory) {
	s := &scan{view: view, inventory: inventory, stores: map[object.Key]*store{}}
	inventory.Workloads = slices.DeleteFunc(inventory.Workloads, isExportClone)
	s.readPolicies()
	byNamespace := func(a *action) string { return a.namespace }
	s.backups, s.exports = s.actions(backupActions, byNamespace), s.actions(exportActions, byNamespace)
	s.runs = s.actions(runActions, func(a *action) string { return a.policy.Name })
	s.readPoints()
	s.readRestores()
	for w, volume := range inventory.Volumes() {
		if volume.Claim.Name != "" {
			s.addSchedules(w, volume)
			s.addPoints(w, volume)
			s.addRestores(volume)
		}
	}
}

// isExportClone knows the claim that Kasten makes from a snapshot to upload it, and the pod that reads it.
func isExportClone(w *source.Workload) bool {
	return (w.Kind == "Pod" || w.Kind == kubernetes.Claims.Name) && len(w.Volumes) == 1 && strings.HasPrefix(w.Volumes[0].ID, "kanister-pvc-")
}

func (s *scan) readPolicies() {
	for key, p := range policies.All(s.view) {
		if !p.backsUp {
			continue
		}
		named := namedPolicy{*p, key}
		if p.preset.Name != "" {
			named.plan = plan{}
			if preset := presets.Get(s.view, p.preset); preset != nil {
				named.plan = *preset
			}
			if p.edited.After(named.edited) {
				named.edited = p.edited
			}
		}
		s.policies = append(s.policies, named)
		if key.Name == recoveryPolicy {
			s.recoverable = p.valid && !p.paused
		} else if !slices.Contains(s.inventory.PolicyTools, "Kasten") {
			s.inventory.PolicyTools = append(s.inventory.PolicyTools, "Kasten")
		}
	}
}

func (p *namedPolicy) made(o origin) bool {
	return o.policy.Name == p.key.Name && (o.policy.Namespace == "" || o.policy.Namespace == p.key.Namespace)
}

// actions groups a kind's, each group oldest first.
func (s *scan) actions(kind object.Typed[action], groupOf func(*action) string) map[string][]*action {
	groups := map[string][]*action{}
	for _, a := range kind.All(s.view) {
		if !a.metadataOnly {
			groups[groupOf(a)] = append(groups[groupOf(a)], a)
		}
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b *action) int { return a.started.Compare(b.started) })
	}
	return groups
}
