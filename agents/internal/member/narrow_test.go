package member

import (
	"testing"

	"highwater.dev/agent/internal/report"
)

func TestTwoZonesAreNotAMissingLabel(t *testing.T) {
	if got := narrowPlace(report.Place{Zone: "a"}, report.Place{Zone: "b"}); got != (report.Place{ZoneVaries: true}) {
		t.Errorf("got %+v", got)
	}
}
