package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"highwater.dev/agent/internal/dump"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
)

// dumpCommand asks the cluster which of the kinds it has, as kubectl prints nothing at all if one does not exist.
func dumpCommand(kinds []*object.Kind) string {
	var groups, patterns []string
	resources := map[string][]string{}
	for _, kind := range kinds {
		if resources[kind.Group] == nil {
			groups = append(groups, kind.Group)
		}
		if !slices.Contains(resources[kind.Group], kind.Resource) {
			resources[kind.Group] = append(resources[kind.Group], kind.Resource)
		}
	}
	for _, group := range groups {
		patterns = append(patterns, strings.TrimSuffix("("+strings.Join(resources[group], "|")+")."+group, "."))
	}
	return fmt.Sprintf(`kubectl get "$(kubectl api-resources -o name | grep -xE '%s' | paste -sd, -)" %s > dump.yaml`,
		strings.Join(patterns, "|"), dump.Flags)
}

// unshown are the kinds of a tool that a dump has none of, though it has some of the tool's others.
func unshown(reader source.ReaderType, view object.View) []*object.Kind {
	absent := slices.DeleteFunc(slices.Clone(reader.Kinds), func(k *object.Kind) bool { return view[k].Present() })
	if len(absent) == len(reader.Kinds) || slices.ContainsFunc(reader.Kinds, func(k *object.Kind) bool { return !k.Optional }) {
		return nil
	}
	return absent
}

// markEmpty takes the user's word that some of a tool's kinds have no objects.
func markEmpty(view object.View, readers []source.ReaderType, none []*object.Kind) {
	for _, reader := range readers {
		for _, kind := range unshown(reader, view) {
			if slices.Contains(none, kind) {
				view[kind] = object.Collection{Items: map[object.Key]any{}}
			}
		}
	}
}

// explainGaps names the kinds that the dump lacks, what that costs, and how to put it right.
func explainGaps(stderr io.Writer, readers []source.ReaderType, found *dump.Dump, draft *source.Draft) {
	for _, status := range draft.Statuses() {
		i := slices.IndexFunc(readers, func(r source.ReaderType) bool { return r.Name == status.Name })
		lacking := slices.DeleteFunc(slices.Clone(found.Lacking), func(k *object.Kind) bool { return i < 0 || !slices.Contains(readers[i].Kinds, k) })
		switch {
		case len(status.Workloads) > 0:
			fmt.Fprintf(stderr, "For %d of %d workloads, what rests on source %s will show as unknown (%s).\n",
				len(status.Workloads), len(draft.Refs()), status.Name, status.Error)
		case !status.OK:
			fmt.Fprintf(stderr, "What rests on source %s will show as unknown (%s).\n", status.Name, status.Error)
		case len(lacking) > 0:
			fmt.Fprintf(stderr, "The dump has no %s. The workloads are judged without them.\n", dump.Names(lacking))
		}
		if len(lacking) > 0 {
			fmt.Fprintf(stderr, "  Add the output of: %s\n  If the cluster has none, give: --none %s\n", dump.Command(lacking), dump.Names(lacking))
		}
	}
	for _, reader := range readers {
		if absent := unshown(reader, found.View); len(absent) > 0 {
			fmt.Fprintf(stderr, "The dump shows only some kinds of source %s. What the others would show is left out.\n"+
				"  The kubectl line in push --help gets them all.\n  If the cluster has none, give: --none %s\n", reader.Name, dump.Names(absent))
		}
	}
}
