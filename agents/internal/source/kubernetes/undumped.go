package kubernetes

import (
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
)

// caveats say what is lost with each kind that a dump can do without. None of them makes a figure better.
var caveats = []struct {
	kind *object.Kind
	lost string
}{
	{namespaces.Kind, "a target that is set on its namespace is not seen"},
	{pods.Kind, "a target that is set on a pod is not seen, and what only its pods would show is taken at its worst"},
	{nodes.Kind, "a place that only a node would show is taken at its worst"},
}

// restsOn is true of a workload's own controller, which holds its target.
func restsOn(w *source.Workload, kind *object.Kind) bool {
	return owner{kind: w.Kind}.controllerKind() == kind
}

func (s *scan) noteUndumped(w *workload) {
	for _, caveat := range caveats {
		if s.view[caveat.kind].Undumped {
			w.Warnf("dump-lacks-"+caveat.kind.Resource, "The dump has no %s, so %s.", caveat.kind.Resource, caveat.lost)
		}
	}
}
