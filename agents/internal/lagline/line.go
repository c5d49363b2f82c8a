package lagline

const (
	// Tolerance is how far compression may lift a line above the samples.
	Tolerance Millis = 600
	// Shorter spells of zero lag are not worth their points.
	minIdle Millis = 2000
)

// Point is a corner of a line.
type Point struct{ At, Lag Millis }

// piece is a stretch in which lag is zero throughout, or else grows from a fixed data time.
type piece struct {
	from, until Millis
	dataTime    Millis
	idle        bool
}

func (p piece) lagAt(at Millis) Millis { return max(0, at-p.dataTime) }

// appendPieces adds the stretch from..until, for a copy that holds everything up to dataTime.
func appendPieces(pieces []piece, from, until, dataTime Millis) []piece {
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
func compress(pieces []piece) []Point {
	var points []Point
	for len(pieces) > 0 {
		count, lag := levelRun(pieces)
		risingCount, dataTime := risingRun(pieces)
		from := pieces[0].from
		var first, last Point
		if count > risingCount || count == risingCount && !stuck(pieces[:count]) {
			first, last = Point{from, lag}, Point{pieces[count-1].until, lag}
		} else {
			count = risingCount
			until := pieces[count-1].until
			first, last = Point{from, from - dataTime}, Point{until, until - dataTime}
		}
		points = join(points, first, last)
		pieces = pieces[count:]
	}
	return points
}

// stuck tells a copy that stands still from one that is between two samples.
func stuck(pieces []piece) bool {
	return len(pieces) == 1 && !pieces[0].idle && pieces[0].lagAt(pieces[0].from) > Tolerance
}

// levelRun returns how many leading pieces one level covers within the tolerance, and that level.
func levelRun(pieces []piece) (count int, level Millis) {
	lowest := forever
	for i, p := range pieces {
		exactZero := p.idle && (p.until-p.from >= minIdle || i == len(pieces)-1 || i == 0)
		if exactZero && i == 0 {
			return 1, 0
		}
		low, high := min(lowest, p.lagAt(p.from)), max(level, p.lagAt(p.until))
		if exactZero || high-low > Tolerance {
			break
		}
		count, lowest, level = i+1, low, high
	}
	return count, level
}

// risingRun returns how many leading pieces one data time covers within the tolerance, and that time.
func risingRun(pieces []piece) (count int, dataTime Millis) {
	dataTime, newest := pieces[0].dataTime, pieces[0].dataTime
	for i, p := range pieces {
		oldest, latest := min(dataTime, p.dataTime), max(newest, p.dataTime)
		if p.idle || latest-oldest > Tolerance {
			break
		}
		count, dataTime, newest = i+1, oldest, latest
	}
	return count, dataTime
}

// join appends a segment. A jump takes one millisecond from its lower side, so times always increase.
func join(points []Point, first, last Point) []Point {
	if len(points) == 0 {
		return []Point{first, last}
	}
	n := len(points)
	switch previous := points[n-1]; {
	case first.Lag < previous.Lag:
		if first.At+1 < last.At {
			points = append(points, Point{first.At + 1, min(first.Lag+1, last.Lag)})
		}
	case first.Lag > previous.Lag:
		points = points[:n-1]
		if before := points[n-2]; before.At < previous.At-1 {
			points = append(points, Point{previous.At - 1, max(previous.Lag-1, before.Lag)})
		}
		points = append(points, first)
	}
	return append(points, last)
}

// Relative gives points as a report does: in seconds, counted from now.
func Relative(points []Point, now Millis) [][2]float64 {
	var line [][2]float64
	for _, p := range points {
		line = append(line, [2]float64{(p.At - now).Seconds(), p.Lag.Seconds()})
	}
	return line
}
