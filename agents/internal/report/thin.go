package report

import "slices"

// thinned drops restore points from the longest series until the rest fit. It keeps the newest, which decide
// exposure, each series' oldest, which decides reach, and any that another copy needs.
func thinned(copies []Copy, limit int) []Copy {
	if len(copies) <= limit {
		return copies
	}
	needed := map[string]bool{}
	for _, c := range copies {
		for _, id := range c.Needs {
			needed[id] = true
		}
	}
	var series [][]Copy
	position := map[[3]string]int{}
	for _, c := range copies {
		if c.Kind != Snapshot && c.Kind != Backup || needed[c.ID] {
			continue
		}
		key := [3]string{c.Source, c.Kind, c.Schedule}
		if _, known := position[key]; !known {
			position[key], series = len(series), append(series, nil)
		}
		series[position[key]] = append(series[position[key]], c)
	}
	for i, points := range series {
		slices.SortStableFunc(points, func(a, b Copy) int { return a.DataTime.Compare(b.DataTime) })
		series[i] = points[1:]
	}
	dropped := map[string]bool{}
	for range len(copies) - limit {
		longest := -1
		for i, points := range series {
			if len(points) > 1 && (longest < 0 || len(points) > len(series[longest])) {
				longest = i
			}
		}
		if longest < 0 {
			break
		}
		dropped[series[longest][0].ID], series[longest] = true, series[longest][1:]
	}
	return slices.DeleteFunc(slices.Clone(copies), func(c Copy) bool { return dropped[c.ID] })
}
