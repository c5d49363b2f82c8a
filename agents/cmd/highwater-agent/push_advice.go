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

// dumpCommands has a line for each set of kinds that is installed together, as kubectl prints nothing
// at all if one kind on its line does not exist.
func dumpCommands(readers []source.ReaderType) string {
	var lines []string
	for i, reader := range readers {
		byGroup := map[string][]*object.Kind{}
		var groups []string
		for _, kind := range reader.Kinds {
			group := kind.Group
			if i == 0 {
				group = reader.Name
			}
			if byGroup[group] == nil {
				groups = append(groups, group)
			}
			byGroup[group] = append(byGroup[group], kind)
		}
		for _, group := range groups {
			lines = append(lines, fmt.Sprintf("  %s > dump/%s.yaml", dump.Command(byGroup[group]), group))
		}
	}
	return "  mkdir dump\n" + strings.Join(lines, "\n")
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
}
