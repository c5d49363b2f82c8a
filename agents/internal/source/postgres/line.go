package postgres

const (
	// tolerance is how far compression may lift a line above the samples.
	tolerance millis = 600
	// Shorter spells of zero lag are not worth their points.
	minIdle millis = 2000
)

type point struct{ at, lag millis }

// piece is a stretch in which lag is zero throughout, or else grows from a fixed data time.
type piece struct {
	from, until millis
	dataTime    millis
	idle        bool
}

func (p piece) lagAt(at millis) millis { return max(0, at-p.dataTime) }

// appendPieces adds the stretch from..until, for a copy that holds everything up to dataTime.
func appendPieces(pieces []piece, from, until, dataTime millis) []piece {
	if idleUntil := min(until, dataTime); from < idleUntil {
		pieces = append(pieces, piece{from: from, until: idleUntil, dataTime: dataTime, idle: true})
		from = idleUntil
	}
	if from < until {
		pieces = append(pieces, piece{from: from, until: until, dataTime: dataTime})
	}
	return pieces
}

// compress covers pieces with level and rising segments that are nowhere below them. The server
// carries the last segment's slope on: level for a copy that keeps up, rising for one that is stuck.
func compress(pieces []piece) []point {
	var points []point
	for len(pieces) > 0 {
		count, lag := levelRun(pieces)
		risingCount, dataTime := risingRun(pieces)
		from := pieces[0].from
		var first, last point
		if count > risingCount || count == risingCount && !stuck(pieces[:count]) {
			first, last = point{from, lag}, point{pieces[count-1].until, lag}
		} else {
			count = risingCount
			until := pieces[count-1].until
			first, last = point{from, from - dataTime}, point{until, until - dataTime}
		}
		points = join(points, first, last)
		pieces = pieces[count:]
	}
	return points
}

// stuck tells a copy that stands still from one that is between two samples.
func stuck(pieces []piece) bool {
	return len(pieces) == 1 && !pieces[0].idle && pieces[0].lagAt(pieces[0].from) > tolerance
}

// levelRun returns how many leading pieces one level covers within the tolerance, and that level.
func levelRun(pieces []piece) (count int, level millis) {
	lowest := forever
	for i, p := range pieces {
		exactZero := p.idle && (p.until-p.from >= minIdle || i == len(pieces)-1 || i == 0)
		if exactZero && i == 0 {
			return 1, 0
		}
		low, high := min(lowest, p.lagAt(p.from)), max(level, p.lagAt(p.until))
		if exactZero || high-low > tolerance {
			break
		}
		count, lowest, level = i+1, low, high
	}
	return count, level
}

// risingRun returns how many leading pieces one data time covers within the tolerance, and that time.
func risingRun(pieces []piece) (count int, dataTime millis) {
	dataTime, newest := pieces[0].dataTime, pieces[0].dataTime
	for i, p := range pieces {
		oldest, latest := min(dataTime, p.dataTime), max(newest, p.dataTime)
		if p.idle || latest-oldest > tolerance {
			break
		}
		count, dataTime, newest = i+1, oldest, latest
	}
	return count, dataTime
}

// join appends a segment. A jump takes one millisecond from its lower side, so times always increase.
func join(points []point, first, last point) []point {
	if len(points) == 0 {
		return []point{first, last}
	}
	n := len(points)
	switch previous := points[n-1]; {
	case first.lag < previous.lag:
		if first.at+1 < last.at {
			points = append(points, point{first.at + 1, min(first.lag+1, last.lag)})
		}
	case first.lag > previous.lag:
		points = points[:n-1]
		if before := points[n-2]; before.at < previous.at-1 {
			points = append(points, point{previous.at - 1, max(previous.lag-1, before.lag)})
		}
		points = append(points, first)
	}
	return append(points, last)
}
