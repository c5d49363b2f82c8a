package cadence

import (
	"testing"

	"highwater.dev/agent/internal/report"
)

func TestDialectsReadAsTheirToolsReadThem(t *testing.T) {
	for _, c := range []struct {
		secondsFirst     bool
		expression, zone string
		want             report.Schedule
	}{
		{false, "0 2 * * MON-FRI", "", report.Schedule{Cron: "0 2 * * 1-5"}},
		{false, " 5/20 * ? * * ", "Asia/Tokyo", report.Schedule{Cron: "5,25,45 * * * *", TimeZone: "Asia/Tokyo"}},
		{false, "CRON_TZ=Europe/Berlin @daily", "UTC", report.Schedule{Cron: "0 0 * * *", TimeZone: "Europe/Berlin"}},
		{false, "@every 6h", "", report.Schedule{IntervalSeconds: 21600}},
		{true, "30 0 2 * * *", "", report.Schedule{Cron: "30 0 2 * * *"}},
		{true, "0 2 * * *", "", report.Schedule{Cron: "2 * * * *"}},
	} {
		dialect, got := FiveFields, report.Schedule{}
		if c.secondsFirst {
			dialect = SecondsFirst
		}
		if err := Set(&got, dialect, c.expression, c.zone); err != nil || got != c.want {
			t.Errorf("%q: got %+v, %v", c.expression, got, err)
		}
	}
}

func TestWhatCannotRunPromisesNothing(t *testing.T) {
	for _, expression := range []string{"", "TZ=UTC", "0 0 30 2 *", "0 0 2 * * *", "CRON_TZ=Mars/Base @daily", "CRON_TZ=Local @daily", "daily"} {
		var got report.Schedule
		if err := Set(&got, FiveFields, expression, ""); err == nil || got != (report.Schedule{}) {
			t.Errorf("%q: got %+v", expression, got)
		}
	}
}
