package mysql

import "strings"

// channel is a row of SHOW REPLICA STATUS. Its Seconds_Behind_Master is never read: a stalled link leaves that at 0.
type channel struct{ row row }

// receiving is false while it is "Connecting".
func (c channel) receiving() bool { return c.row.on("slave_io_running") }

func (c channel) applying() bool { return c.row.on("slave_sql_running") }

func (c channel) stopped() bool { return c.row["slave_io_running"] == "No" && !c.applying() }

func (c channel) received() coordinate {
	return coordinateOf(c.row["master_log_file"], c.row["read_master_log_pos"])
}

func (c channel) applied() coordinate {
	return coordinateOf(c.row["relay_master_log_file"], c.row["exec_master_log_pos"])
}

func (c channel) filtered() bool {
	for name, value := range c.row {
		if strings.HasPrefix(name, "replicate_") && name != "replicate_rewrite_db" && value != "" {
			return true
		}
	}
	return false
}

// keepsRelayLog is false where a restart throws away what is received and not applied, or where that cannot be applied.
func (c channel) keepsRelayLog(replica reading) bool {
	usesGTIDs := c.row["using_gtid"] != "" && c.row["using_gtid"] != "No"
	return !usesGTIDs && !replica.variables.on("relay_log_recovery") && c.row.number("last_sql_errno") == 0
}

// held is the end of what the replica can be relied on to keep.
func (c channel) held(replica reading) coordinate {
	if c.keepsRelayLog(replica) {
		return c.received()
	}
	return c.applied()
}

// replayBytes is the relay log that waits, rounded up to a power of two so that it is seldom a new fact.
func (c channel) replayBytes(replica reading) int64 {
	const least = 16 << 20
	held, applied := c.held(replica).position, c.applied().position
	waiting := int64(held) - int64(applied)
	if held>>offsetBits != applied>>offsetBits {
		waiting = int64(c.row.number("relay_log_space"))
	}
	if waiting < least {
		return 0
	}
	rounded := int64(least)
	for rounded < min(waiting, 1<<50) {
		rounded *= 2
	}
	return rounded
}
