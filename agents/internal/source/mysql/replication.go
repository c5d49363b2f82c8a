package mysql

import (
	"cmp"
	"fmt"

	"highwater.dev/agent/internal/lagline"
)

// replication works out the state of one database from its members' readings. It does no I/O.
type replication struct {
	servers []*server

	// primary is nil until one has been seen, and last is the reading that made its newest sample.
	primary *server
	last    reading
	// history names the log that the timeline's positions are in, and end is the newest of them.
	history string
	end     lagline.Position
	samples int
	// sampledAt is the moment that the newest sample speaks for.
	sampledAt lagline.Millis

	timeline lagline.Timeline
	semiSync semiSync
}

func (r *replication) record(s *server, next reading) {
	s.earlier, s.last, s.problem = s.last, next, ""
	r.sample(s, next.answered)
}

// sample moves the timeline on, if s is the one primary.
func (r *replication) sample(s *server, now lagline.Millis) {
	if leaders := r.leaders(now); len(leaders) != 1 || leaders[0] != s {
		return
	}
	end := s.last.end()
	history := fmt.Sprint([]string{s.Name, s.last.id(), s.last.variables["server_uuid"], end.log})
	sample := lagline.Sample{
		Asked: s.last.asked, Answered: s.last.answered, Position: end.position,
		Snapshot: cmp.Or(s.last.gtids, fmt.Sprint(end.position)),
	}
	if s.last.galera != nil {
		history, sample = r.galeraSample(s, now)
	}
	if history != r.history || sample.Position < r.end {
		r.restart(s)
	}
	r.primary, r.last, r.history, r.end = s, s.last, history, sample.Position
	r.samples, r.sampledAt = r.samples+1, sample.Asked
	r.timeline.Add(sample, 0)
	s.track = lagline.Track{}
	for _, follower := range only(r.servers, func(o *server) bool { return o != s }) {
		if position := r.positionOf(follower, now); position > 0 {
			follower.track.See(&r.timeline, position, now)
		} else {
			follower.track.Miss(&r.timeline, now)
		}
	}
	r.semiSync.update(r, now)
}

// restart forgets positions. Data times stay true if a replica took over, and not if the data may be another's.
func (r *replication) restart(primary *server) {
	for _, s := range r.servers {
		s.track.ForgetPosition()
		if !primary.attached && s.track.Dated() {
			s.track.Lose()
		}
	}
	for _, s := range r.servers {
		s.attached = false
	}
	r.timeline, r.semiSync = lagline.Timeline{}, semiSync{}
}

// positionOf is how much of the primary's log a server holds, or 0 if nothing shows that.
func (r *replication) positionOf(s *server, now lagline.Millis) lagline.Position {
	if !s.live(now) {
		return 0
	}
	if r.last.galera != nil {
		return r.galeraPosition(s)
	}
	// Only a reading from before the primary's can be checked against the end of its log.
	replica := s.before(r.last.asked)
	if len(s.last.channels) == 0 && s.track.Dated() {
		// It may have been emptied, to be set up again.
		s.track.Lose()
	}
	c, follows := replica.from(r.last)
	held := c.held(replica)
	if !follows || !s.follows(r.primary) || held.log != r.last.end().log || held.position > r.end {
		s.attached = false
		return 0
	}
	if s.attached = s.attached || c.receiving(); !s.attached {
		return 0
	}
	return held.position
}
