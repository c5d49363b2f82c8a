package pgbackrest

import (
	"testing"

	"highwater.dev/agent/internal/report"
)

func TestAPlaceSurvivesTheClusterOnlyIfItSaysSo(t *testing.T) {
	for _, cluster := range []string{"", report.Self, report.Any} {
		c, point := Config{Repositories: []RepositoryConfig{{Key: 1, Place: &report.Place{Node: "n1", Cluster: cluster}}}}, report.Copy{}
		if !c.Place(&point, 1, nil, "") || point.Place.Cluster != cluster {
			t.Errorf("%q: %+v", cluster, point.Place)
		}
	}
}
