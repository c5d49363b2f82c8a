package object

import (
	"testing"
	"time"
)

func TestTime(t *testing.T) {
	want := time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)
	for _, value := range []any{
		"2026-03-02T10:00:00Z", "2026-03-02t10:00:00.0004z", "2026-03-02 11:00:00+01:00", "2026-03-02T11:00:00+0100",
		want, want.UnixNano(), float64(want.UnixNano()),
	} {
		if got := (Fields{"at": value}).Time("at"); !got.Equal(want) {
			t.Errorf("%v: got %s", value, got)
		}
	}
	for _, value := range []any{nil, 0, -1, "yesterday", "2026-03-02T10:00:00", "1970-01-01T00:00:00Z", "9999-12-31T23:59:59-23:00"} {
		if got := (Fields{"at": value}).Time("at"); !got.IsZero() {
			t.Errorf("%v: got %s", value, got)
		}
	}
}
