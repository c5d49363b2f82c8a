package kasten

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
)

// point is a restore point of one application, with what else is known of its run.
type point struct {
	record
	// name is its content's, and key its RestorePoint's, which may be gone.
	name string
	key  object.Key
	// maker, backup and export are nil where they are gone.
	maker          *namedPolicy
	backup, export *action
	cut, usable    time.Time
	// fault says why it does not count, where a user should hear of that.
	fault string
}

// concerns is true of the whole namespace, unless the application is one workload.
func (o origin) concerns(w *source.Workload) bool {
	return o.appType == "" || o.appType == "namespace" || strings.EqualFold(o.appType, w.Kind) && o.app == w.Name
}

// link names an action or a local point by its run, or by its RestorePoint.
type link struct{ namespace, app, run, profile, point string }

func (o origin) link(profile string) link {
	l := link{namespace: o.namespace, run: o.run, profile: profile}
	if o.appType != "" && o.appType != "namespace" {
		l.app = o.app
	}
	return l
}

func linkTo(key object.Key) link { return link{namespace: key.Namespace, point: key.Name} }

// index also returns the start of the oldest action. Kasten deletes actions oldest first.
func index(groups map[string][]*action, byProfile bool) (found map[link]*action, oldest time.Time) {
	found = map[link]*action{}
	for _, group := range groups {
		for _, a := range group {
			if oldest = earliest(oldest, a.started); a.run != "" {
				l := a.link("")
				if byProfile {
					l.profile = a.profile
				}
				found[l] = a
			}
			if a.result.Name != "" {
				found[linkTo(a.result)] = a
			}
		}
	}
	return found, oldest
}

func (s *scan) readPoints() {
	s.points, s.byName = map[string][]*point{}, map[object.Key]*point{}
	points := s.listPoints()
	backups, _ := index(s.backups, false)
	exports, oldestExport := index(s.exports, true)
	locals := map[link]*point{}
	for _, p := range points {
		if !p.exported {
			p.backup = cmp.Or(backups[linkTo(p.key)], backups[p.link("")])
			p.cut = earliest(p.scheduled, p.acted)
			p.finish(p.backup)
			if locals[linkTo(p.key)] = p; p.run != "" {
				locals[p.link("")] = p
			}
		}
	}
	for _, p := range points {
		if p.exported {
			p.export = cmp.Or(exports[linkTo(p.key)], exports[p.link(p.profile)], exports[p.link("")])
			local := locals[p.link("")]
			if p.export != nil && p.export.subject.Name != "" {
				local = cmp.Or(locals[linkTo(p.export.subject)], local)
			}
			p.backup = backups[p.link("")]
			p.dateExport(local)
			if p.export != nil || !p.created.IsZero() && p.created.Before(oldestExport) {
				p.finish(p.export)
			} else {
				p.fault = "no ExportAction shows that its upload ended"
			}
		}
		if p.cut.IsZero() {
			p.usable, p.fault = time.Time{}, "nothing shows when its snapshot was cut"
		}
		if p.state != "Bound" && p.state != "Unbound" {
			p.usable, p.fault = time.Time{}, "its state is missing or unknown"
		}
		s.points[p.namespace], s.byName[p.key] = append(s.points[p.namespace], p), p
	}
	for _, group := range s.points {
		slices.SortStableFunc(group, func(a, b *point) int { return a.cut.Compare(b.cut) })
	}
}

// listPoints goes by the contents, which own the data and outlive their namespace.
func (s *scan) listPoints() (points []*point) {
	keys := map[string]object.Key{}
	for key, r := range restorePoints.All(s.view) {
		keys[r.content] = key
	}
	if len(keys) > 0 && !s.view[contents.Kind].Present() {
		s.inventory.Notef("Kasten's restore points do not count without %s.", contents)
	}
	for key, c := range contents.All(s.view) {
		p := &point{record: *c, name: key.Name, key: keys[key.Name]}
		if r := restorePoints.Get(s.view, p.key); r != nil {
			if p.namespace == "" {
				p.origin = r.origin
			}
			p.imported, p.expires = c.imported || r.imported, earliest(c.expires, r.expires)
			p.scheduled, p.acted = earliest(c.scheduled, r.scheduled), earliest(c.acted, r.acted)
		} else {
			p.key = key
		}
		if i := slices.IndexFunc(s.policies, func(each namedPolicy) bool { return each.made(p.origin) }); i >= 0 {
			p.maker = &s.policies[i]
		}
		// An import is another cluster's data, whatever its namespace is called.
		other := policies.Get(s.view, p.policy)
		switch {
		case p.deleting || p.imported || other != nil && !other.backsUp:
		case p.namespace == "":
			s.inventory.Notef("RestorePointContent %s names no namespace, so it does not count.", key)
		default:
			points = append(points, p)
		}
	}
	return points
}

// dateExport never goes by an export's own action time, which may be long after the snapshot.
func (p *point) dateExport(local *point) {
	switch {
	case local != nil:
		p.cut, p.backup, p.maker = local.cut, local.backup, cmp.Or(p.maker, local.maker)
	case p.backup != nil && !p.backup.started.IsZero():
		p.cut = earliest(p.backup.started, p.scheduled)
	case p.policy.Name != "" && p.run != "" && !p.scheduled.IsZero():
		p.cut = earliest(p.scheduled, p.acted)
	}
}

// finish dates the moment from which the point could be used. The action is nil once Kasten has deleted it.
func (p *point) finish(a *action) {
	switch {
	case a == nil:
		p.usable = slices.MaxFunc([]time.Time{p.created, p.acted, p.cut}, time.Time.Compare)
	case a.state != complete:
	case a.ended.IsZero() || a.ended.Before(p.cut):
		p.fault = "its action has no end that can be read"
	default:
		p.usable, p.expires = a.ended, earliest(p.expires, a.expires)
	}
}
