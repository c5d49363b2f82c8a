package kasten

import (
	"maps"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
)

const namespaceKey = labelPrefix + "appNamespace"

// selector picks applications. One that is empty picks none.
type selector struct {
	// Every list in names must hold the namespace, and none in notNames may.
	names, notNames [][]string
	labels          labels.Selector
}

func selectorOf(f object.Fields) selector {
	var s selector
	wanted := maps.Clone(f.Map("matchLabels"))
	if _, named := wanted[namespaceKey]; named {
		s.names = append(s.names, []string{f.StringMap("matchLabels", namespaceKey)[namespaceKey]})
		delete(wanted, namespaceKey)
	}
	var expressions []any
	for _, e := range f.List("matchExpressions") {
		switch named := e.String("key") == namespaceKey; {
		case named && e.String("operator") == "In":
			s.names = append(s.names, e.Strings("values"))
		case named && e.String("operator") == "NotIn":
			s.notNames = append(s.notNames, e.Strings("values"))
		default:
			expressions = append(expressions, map[string]any(e))
		}
	}
	if len(wanted)+len(expressions) > 0 {
		s.labels = object.Fields{"matchLabels": map[string]any(wanted), "matchExpressions": expressions}.Selector()
	}
	return s
}

func (s selector) picks(w *source.Workload) bool {
	holds := func(patterns []string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool { return globs(pattern, w.Namespace) })
	}
	if slices.ContainsFunc(s.notNames, holds) || slices.ContainsFunc(s.names, func(patterns []string) bool { return !holds(patterns) }) {
		return false
	}
	if s.labels == nil {
		return s.names != nil || s.notNames != nil
	}
	// Merged, so that a label on either can rule the workload out.
	return s.labels.Matches(labels.Merge(w.NamespaceLabels, w.AllLabels)) || s.labels.Matches(labels.Merge(w.AllLabels, w.NamespaceLabels))
}

func globs(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched
}

// filters pick resources within an application.
type filters struct{ include, exclude []filter }

type filter struct {
	// ofClaims is false for one that names another kind.
	ofClaims bool
	name     string
	labels   labels.Selector
}

func filtersOf(f object.Fields) filters {
	read := func(list string) (found []filter) {
		for _, entry := range f.List(list) {
			ofClaims := slices.Contains([]string{"", "core"}, entry.String("group")) &&
				slices.Contains([]string{"", "persistentvolumeclaims"}, entry.String("resource"))
			found = append(found, filter{ofClaims, entry.String("name"), entry.Selector()})
		}
		return found
	}
	return filters{read("includeResources"), read("excludeResources")}
}

func (f filters) admit(volume *source.Volume) bool {
	matches := func(each filter) bool {
		return each.ofClaims && (each.name == "" || globs(each.name, volume.Claim.Name)) && each.labels.Matches(labels.Set(volume.Labels))
	}
	return (f.include == nil || slices.ContainsFunc(f.include, matches)) && !slices.ContainsFunc(f.exclude, matches)
}
