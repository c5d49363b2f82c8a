package cnpg

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"

	"highwater.dev/agent/internal/sourcetest"
)

const (
	scriptedArchiveTimeout = 300
	scriptedSenderTimeout  = 5
	podClockSkew           = 4000
)

// exporter plays a primary second by second, and serves CloudNativePG's metrics with their 30 s cache.
// Its ledger of commits is the truth. It has one standby, orders-2.
type exporter struct {
	second int
	// standbyName stands in for orders-2.
	standbyName string
	// commits gives the second of each. A position is a count of them.
	commits []int

	writing, frozen, archiveStuck bool
	// delay is how long the link takes, uploadTime how long a segment does, and segmentSize how many commits fill one.
	delay, uploadTime, segmentSize int
	awaited                        int

	flushed, lastReply, connectedAt, flushLag int

	waiting                                          []int
	closed, closedAt, uploading, archived, fileCount int

	cached   string
	cachedAt int
}

func (e *exporter) now() time.Time { return sourcetest.Now.Add(time.Duration(e.second) * time.Second) }

func (e *exporter) connected() bool { return e.second-e.lastReply < scriptedSenderTimeout }

func (e *exporter) tick() {
	e.second++
	if e.writing {
		e.commits = append(e.commits, e.second)
	}
	if !e.frozen {
		if !e.connected() {
			e.connectedAt, e.flushLag = e.second, 0
		}
		// It catches up at three commits a second, and its lag is timed from the connection at the earliest.
		before := e.flushed
		for n := 0; n < 3 && e.flushed < len(e.commits) && e.commits[e.flushed] <= e.second-e.delay; n++ {
			e.flushLag = e.second - max(e.commits[e.flushed], e.connectedAt)
			e.flushed++
		}
		// A reply that shows no progress is timed against the oldest log that it lacks.
		if e.flushed == before && e.flushed < len(e.commits) {
			e.flushLag = e.second - max(e.commits[e.flushed], e.connectedAt)
		}
		e.lastReply = e.second
	}
	open := len(e.commits) - e.closed
	if due := e.second-e.closedAt >= scriptedArchiveTimeout; due || open >= e.segmentSize {
		if e.closed, e.closedAt = len(e.commits), e.second; open > 0 {
			e.waiting = append(e.waiting, e.closed)
		}
	}
	if len(e.waiting) > 0 && !e.archiveStuck {
		if e.uploading++; e.uploading >= e.uploadTime {
			e.archived, e.waiting, e.uploading = e.waiting[0], e.waiting[1:], 0
			e.fileCount++
		}
	}
}

// loss is the age of the oldest commit beyond a position.
func (e *exporter) loss(position int) float64 {
	if position == len(e.commits) {
		return 0
	}
	return float64(e.second - e.commits[position])
}

func (e *exporter) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	epoch := func(second int) int64 { return sourcetest.Now.Unix() + int64(second) + podClockSkew }
	if e.cached == "" || e.second-e.cachedAt > 30 {
		var text strings.Builder
		fmt.Fprintf(&text, "cnpg_last_update_timestamp %g\ncnpg_pg_replication_in_recovery 0\ncnpg_pg_replication_lag 0\n", float64(epoch(e.second)))
		fmt.Fprintf(&text, "# TYPE cnpg_pg_stat_archiver_archived_count counter\ncnpg_pg_stat_archiver_archived_count %d\n", e.fileCount)
		fmt.Fprintf(&text, "cnpg_pg_stat_archiver_last_archived_wal_start_lsn %d\n", 0x10+e.fileCount)
		fmt.Fprintf(&text, "cnpg_pg_settings_setting{name=\"archive_timeout\"} %d\n", scriptedArchiveTimeout)
		if e.connected() {
			row := `{application_name="` + cmp.Or(e.standbyName, "orders-2") + `",client_addr="127.0.0.2/32",client_port="40000",usename="streaming_replica"}`
			fmt.Fprintf(&text, "cnpg_pg_stat_replication_backend_start%s %d\n", row, epoch(e.connectedAt))
			fmt.Fprintf(&text, "cnpg_pg_stat_replication_flush_diff_bytes%s %d\n", row, 200*(len(e.commits)-e.flushed))
			fmt.Fprintf(&text, "cnpg_pg_stat_replication_flush_lag_seconds%s %d\n", row, e.flushLag)
		}
		e.cached, e.cachedAt = text.String(), e.second
	}
	w.Header().Set("Date", time.Unix(epoch(e.second), 0).UTC().Format(http.TimeFormat))
	fmt.Fprintf(w, `# HELP cnpg_collector_up 1 if PostgreSQL is up, 0 otherwise.
# TYPE cnpg_collector_up gauge
cnpg_collector_up{cluster="orders"} 1
cnpg_collector_fencing_on 0
cnpg_collector_collection_duration_seconds{collector="Collect.up"} 0.02
cnpg_collector_sync_replicas{value="observed"} %d
cnpg_collector_pg_wal_archive_status{value="done"} 7
cnpg_collector_pg_wal_archive_status{value="ready"} %d
%s`, e.awaited, len(e.waiting), e.cached)
}
