package cronjob

import (
	"testing"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"

	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/sourcetest"
)

var types = []source.ReaderType{kubernetes.Type, Type}

func TestGolden(t *testing.T) { sourcetest.Golden(t, types...) }

func TestRunsOutlastTheirJobsAndStayWhereTheyWent(t *testing.T) {
	c, view := sourcetest.Collector(types...), sourcetest.View(t, types, "testdata/base", "testdata/runs.yaml")
	c.Read(view, sourcetest.Now)
	view[jobs.Kind] = object.Collection{Items: map[object.Key]any{}}
	moved := cronJobs.Get(view, object.Key{Namespace: "shop", Name: "dump"})
	moved.generation, moved.annotations[locationKey] = 2, "s3://dumps?region=ap-3"
	for after, want := range []int{2, 2, 1} {
		dump := c.Read(view, sourcetest.Now.Add(time.Duration(after)*time.Hour)).Inventory.Workloads[0].Dumps[0]
		if len(dump.Points) != want || dump.Points[0].Place.Region != "us-2" || dump.Schedule.Failing != "its Job dump-failed failed" {
			t.Errorf("after %d h: %+v", after, dump)
		}
	}
}

func TestDurationsAreThoseOfTargets(t *testing.T) {
	for text, seconds := range map[string]float64{
		"90s": 90, "1h30m": 5400, "14d": 1209600, "2 weeks": 1209600, "15\u00a0min": 900, "PT15M": 900, "P1DT2H": 93600, "1.5h": 5400,
		" 1 Hour  30 minutes\n": 5400, "": 0, "15": 0, "-5m": 0, "1,5h": 0, "15M": 0, "P1M": 0, "1 month": 0, "1y": 0, "1h or so": 0, "1e3s": 0,
	} {
		if got := parseDuration(text).Seconds(); got != seconds {
			t.Errorf("%q: got %v s, want %v", text, got, seconds)
		}
	}
}
