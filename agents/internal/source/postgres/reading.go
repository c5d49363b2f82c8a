package postgres

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"highwater.dev/agent/internal/lagline"
)

// lsn is a position in the write-ahead log. Zero is unknown.
type lsn = lagline.Position

type millis = lagline.Millis

// reading is what one server said at one moment.
type reading struct {
	asked, answered millis
	settings        settings
	promotion       promotion
	// logged counts the bytes written to the log, from some start.
	logged uint64

	InRecovery bool   `json:"inRecovery"`
	Snapshot   string `json:"snapshot"`
	// Flushed is the end of the log that is safe on this server's disk.
	Flushed lsn `json:"flushed"`
	// Replayed is set on a standby.
	Replayed  lsn    `json:"replayed"`
	Timeline  uint32 `json:"timeline"`
	Receiving bool   `json:"receiving"`
	// ConnectsAs is a standby's application_name.
	ConnectsAs string `json:"connectsAs"`
	// LastCommit is the time of the last commit that a standby replayed, and LastCommitAge how long ago that was.
	LastCommit    string   `json:"lastCommit"`
	LastCommitAge millis   `json:"lastCommitAge"`
	StandbyNames  string   `json:"standbyNames"`
	Senders       []sender `json:"senders"`
	Slots         []slot   `json:"slots"`
	// CopyingTables is set while some subscriber fetches existing rows, which its slot's position does not show.
	CopyingTables bool   `json:"copyingTables"`
	LastArchived  string `json:"lastArchived"`
	// Writers is how many clients are in a transaction that has written.
	Writers int `json:"writers"`
}

// sender is a row of pg_stat_replication.
type sender struct {
	PID       int    `json:"pid"`
	Name      string `json:"name"`
	Address   string `json:"address"`
	State     string `json:"state"`
	SyncState string `json:"syncState"`
	Flushed   lsn    `json:"flushed"`
	Replayed  lsn    `json:"replayed"`
	Logical   bool   `json:"logical"`
}

// slot is a logical replication slot.
type slot struct {
	Name      string `json:"name"`
	Active    bool   `json:"active"`
	Confirmed lsn    `json:"confirmed"`
}

// settings change rarely, and are read less often than positions.
type settings struct {
	Version      int    `json:"version"`
	MayMonitor   bool   `json:"mayMonitor"`
	SystemID     string `json:"systemId"`
	SegmentBytes lsn    `json:"segmentBytes"`
	Fsync        bool   `json:"fsync"`
	// CommitLevels are the values of synchronous_commit for this session, and for any database or role.
	CommitLevels []string `json:"commitLevels"`
	// CommitDefaultHidden is set where the probe's own session overrides the server's value.
	CommitDefaultHidden bool      `json:"commitDefaultHidden"`
	WriterDelay         millis    `json:"writerDelay"`
	ApplyDelay          millis    `json:"applyDelay"`
	ArchiveMode         bool      `json:"archiveMode"`
	ArchiveDiscards     bool      `json:"archiveDiscards"`
	ArchiveFailing      bool      `json:"archiveFailing"`
	ArchiveTimeout      float64   `json:"archiveTimeout"`
	StartedAt           time.Time `json:"startedAt"`
	LoadedAt            time.Time `json:"loadedAt"`
}

// promotion is the start of the newest timeline that a server knows.
type promotion struct {
	Timeline uint32    `json:"timeline"`
	At       time.Time `json:"at"`
}

// primarySince is a time from which a primary has been one. It is zero for a server that was never promoted.
func (r reading) primarySince(now time.Time) time.Time {
	switch r.Timeline {
	case 1:
		return time.Time{}
	case r.promotion.Timeline:
		return r.promotion.At.Add(lagline.ClockTolerance)
	}
	return now
}

// archive_command may hold credentials, so it is judged inside the server and never fetched.
const settingsQuery = `
select json_build_object(
  'version', current_setting('server_version_num')::int,
  'mayMonitor', pg_has_role('pg_read_all_stats', 'usage') and pg_has_role('pg_read_all_settings', 'usage'),
  'systemId', (select system_identifier::text from pg_control_system()),
  'segmentBytes', pg_size_bytes(current_setting('wal_segment_size')),
  'fsync', current_setting('fsync')::bool,
  'commitLevels', array(
    select current_setting('synchronous_commit')
    union select split_part(item, '=', 2) from pg_db_role_setting, unnest(setconfig) item
    where split_part(item, '=', 1) = 'synchronous_commit'),
  'commitDefaultHidden', (
    select source in ('database', 'user', 'database user', 'client', 'session')
    from pg_settings where name = 'synchronous_commit'),
  'writerDelay', (1000 * extract(epoch from current_setting('wal_writer_delay')::interval))::bigint,
  'applyDelay', (1000 * extract(epoch from current_setting('recovery_min_apply_delay', true)::interval))::bigint,
  'archiveMode', current_setting('archive_mode') <> 'off',
  'archiveDiscards', coalesce(current_setting('archive_library', true), '') = '' and
    current_setting('archive_command') ~* '^\s*$|^\s*(((/usr)?/bin/)?true|:|cd \.|exit 0|rem)(\s[^;&|]*)?;?\s*$',
  'archiveFailing', (
    select last_failed_time > coalesce(last_archived_time, '-infinity') from pg_stat_archiver),
  'archiveTimeout', extract(epoch from current_setting('archive_timeout')::interval),
  'startedAt', pg_postmaster_start_time(),
  'loadedAt', pg_conf_load_time())`

// One statement, so that the snapshot is taken first. The flush position is read last, so that it
// covers every commit that the snapshot shows or that any earlier set of standbys acknowledged.
// A commit is stamped by the primary's clock, so its age includes any lead that the primary's messages show.
const positionsQuery = `
select json_build_object(
  'inRecovery', pg_is_in_recovery(),
  'snapshot', pg_current_snapshot()::text,
  'standbyNames', current_setting('synchronous_standby_names'),
  'senders', (
    select json_agg(json_build_object(
      'pid', pid, 'name', application_name, 'address', host(client_addr), 'state', state, 'syncState', sync_state,
      'flushed', flush_lsn - '0/0', 'replayed', replay_lsn - '0/0',
      'logical', (select datid is not null from pg_stat_get_activity(r.pid))) order by pid)
    from pg_stat_replication r),
  'slots', (
    select json_agg(json_build_object('name', slot_name, 'active', active, 'confirmed', confirmed_flush_lsn - '0/0'))
    from pg_replication_slots
    where slot_type = 'logical' and not temporary and slot_name !~ '^pg_\d+_sync_\d+'),
  'copyingTables', exists (select from pg_replication_slots where slot_name ~ '_\d+_sync_\d+'),
  'writers', (select count(*) from pg_stat_activity where backend_xid is not null and backend_type = 'client backend'),
  'lastArchived', (select last_archived_wal from pg_stat_archiver),
  'timeline', case when pg_is_in_recovery() then coalesce(
      (select nullif(received_tli, 0) from pg_stat_wal_receiver),
      (select greatest(timeline_id, min_recovery_end_timeline) from pg_control_checkpoint(), pg_control_recovery()))
    else ('x' || left(pg_walfile_name(pg_current_wal_flush_lsn()), 8))::bit(32)::bigint end,
  'receiving', exists (select from pg_stat_wal_receiver where status = 'streaming'),
  'connectsAs', (
    select case when conninfo ~ ' application_name=' then substring(conninfo from ' application_name=(\S+) \w+=')
      else substring(conninfo from ' fallback_application_name=(\S+) \w+=') end
    from pg_stat_wal_receiver),
  'lastCommit', pg_last_xact_replay_timestamp(),
  'lastCommitAge', ceil(1000 * extract(epoch from clock_timestamp() - pg_last_xact_replay_timestamp() + greatest(
    interval '0', (select last_msg_send_time - last_msg_receipt_time from pg_stat_wal_receiver))))::bigint,
  'replayed', pg_last_wal_replay_lsn() - '0/0',
  'flushed', case when pg_is_in_recovery() then greatest(pg_last_wal_receive_lsn(), pg_last_wal_replay_lsn())
    else pg_current_wal_flush_lsn() end - '0/0')`

// A promotion writes the new timeline's history file.
const promotionQuery = `
select json_build_object('timeline', ('x' || left(name, 8))::bit(32)::bigint, 'at', modification)
from pg_ls_waldir() where name ~ '^[0-9A-F]{8}\.history$' order by name desc limit 1`

// Unlike the log's position, this leaves out the unused end of a segment that archive_timeout closes.
const loggedQuery = `select wal_bytes::bigint from pg_stat_wal`

const loggedSinceVersion = 140000

const sizeQuery = `select sum(pg_database_size(oid))::bigint from pg_database`

func queryInto(ctx context.Context, conn *pgx.Conn, query string, into any, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return conn.QueryRow(ctx, query).Scan(into)
}

func readSettings(ctx context.Context, conn *pgx.Conn) (settings, error) {
	var s settings
	switch err := queryInto(ctx, conn, settingsQuery, &s, queryTimeout); {
	case err != nil:
		return s, err
	case s.Version < 130000:
		return s, errTooOld
	case !s.MayMonitor:
		// Without the grant PostgreSQL raises no error: it blanks the standbys' positions.
		return s, errNoGrant
	}
	return s, nil
}
