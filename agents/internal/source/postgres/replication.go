package postgres

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"highwater.dev/agent/internal/lagline"
)

// Member names hold no slash, so these ids cannot clash with them.
const (
	unlistedPrefix = "standby/"
	slotPrefix     = "slot/"
	archiveID      = "archive/wal"
)

const (
	// A reading that is older is no evidence.
	maxReadingAge millis = 5000
	// A standby that only the primary ever named is listed for this long after it has gone.
	unlistedRetention millis = 7 * 24 * 3_600_000
)

// server is the last that was heard from one member.
type server struct {
	reading *reading
	problem problem
}

func (s server) live(now millis) bool {
	return s.problem == "" && s.reading != nil && now-s.reading.asked <= maxReadingAge
}

// sighting is what the latest sample showed of one standby.
type sighting struct {
	flushed, replayed lsn
	// ambiguous is set where several connections go by its name.
	ambiguous bool
}

// replication works out the state of one database from its members' readings. It does no I/O.
type replication struct {
	members []member
	servers map[string]server

	// primary is empty until one has been seen, and last is its newest reading.
	primary string
	last    reading
	samples int
	// followed is a reading from the last time that all members were standbys of a primary elsewhere.
	// It is nil while primary is set.
	followed *reading
	replays  map[string]*replay

	timeline      lagline.Timeline
	acknowledgers acknowledgers
	archive       archiveState
	// repositories is nil without pgBackRest.
	repositories *repositories
	activity     activity
	tracks       map[string]*lagline.Track
	sightings    map[string]sighting
}

func newReplication() *replication {
	return &replication{servers: map[string]server{}, tracks: map[string]*lagline.Track{}, replays: map[string]*replay{}}
}

func (r *replication) fail(name string, cause problem) {
	r.servers[name] = server{reading: r.servers[name].reading, problem: cause}
}

func (r *replication) record(name string, sample reading) {
	r.servers[name] = server{reading: &sample}
	if sample.InRecovery {
		r.recordStandby(name, sample)
		return
	}
	if len(r.writable(sample.answered)) > 1 {
		return
	}
	if name != r.primary || !r.sameHistory(sample) || sample.Flushed < r.last.Flushed {
		r.restart(name, sample)
	} else {
		r.activity.add(r.last, sample)
	}
	r.last = sample
	r.samples++
	r.timeline.Add(lagline.Sample{Asked: sample.asked, Answered: sample.answered, Position: sample.Flushed, Snapshot: sample.Snapshot},
		sample.settings.unflushed())
	r.acknowledgers.update(sample)
	r.archive.update(sample)
	r.sightings = r.sightStandbys()
	r.advanceTracks()
}

// sameHistory says whether a server's log positions can be compared with the primary's.
func (r *replication) sameHistory(other reading) bool {
	return other.settings.SystemID == r.last.settings.SystemID && other.Timeline == r.last.Timeline
}

// restart forgets positions after a failover or a restore. Data times stay true, unless the data is another's.
func (r *replication) restart(primary string, sample reading) {
	for _, t := range r.tracks {
		t.ForgetPosition()
		if sample.settings.SystemID != r.last.settings.SystemID {
			t.Lose()
		}
	}
	if sample.settings.SystemID != r.last.settings.SystemID {
		r.activity = activity{}
	}
	delete(r.tracks, primary)
	clear(r.replays)
	r.followed = nil
	r.primary, r.timeline, r.acknowledgers, r.archive = primary, lagline.Timeline{}, acknowledgers{}, archiveState{}
}

func (r *replication) writable(now millis) []string {
	var names []string
	for _, m := range r.members {
		if s := r.servers[m.name]; s.live(now) && !s.reading.InRecovery {
			names = append(names, m.name)
		}
	}
	return names
}

// sightStandbys gathers positions from the primary, from standbys that feed others, and from each standby itself.
func (r *replication) sightStandbys() map[string]sighting {
	sightings := map[string]sighting{}
	own := map[string]*reading{}
	var strangers []string
	for _, m := range r.members {
		s := r.servers[m.name]
		if !s.live(r.last.answered) {
			continue
		}
		if !r.sameHistory(*s.reading) {
			strangers = append(strangers, m.name)
			continue
		}
		own[m.name] = s.reading
		for _, row := range s.reading.Senders {
			id := identify(row, m.name, r.members)
			seen := sighting{flushed: row.Flushed, replayed: row.Replayed}
			if other, twice := sightings[id]; twice {
				seen = sighting{min(seen.flushed, other.flushed), min(seen.replayed, other.replayed), true}
			}
			sightings[id] = seen
		}
	}
	for name, direct := range own {
		// Its own word spares the acknowledgement's trip back.
		if seen := sightings[name]; direct.Flushed > seen.flushed {
			sightings[name] = sighting{direct.Flushed, direct.Replayed, seen.ambiguous}
		}
	}
	for _, id := range append(strangers, "", r.primary) {
		delete(sightings, id)
	}
	return sightings
}

func (r *replication) advanceTracks() {
	now := r.last.answered
	positions := map[string]lsn{}
	for id, seen := range r.sightings {
		positions[id] = seen.flushed
	}
	exists := map[string]bool{}
	if r.archive.active() && r.repositories == nil {
		positions[archiveID] = r.archive.position
	}
	for _, repo := range r.repositories.against(r.last) {
		if repo.End > 0 {
			positions[logID(repo)] = lsn(repo.End)
		}
	}
	for _, s := range r.last.Slots {
		exists[slotPrefix+s.Name] = true
		if s.Active {
			positions[slotPrefix+s.Name] = s.Confirmed
		}
	}
	for _, m := range r.members {
		exists[m.name] = m.name != r.primary
	}
	for id, t := range r.tracks {
		if strings.HasPrefix(id, unlistedPrefix) && now-t.SeenAt() < unlistedRetention {
			exists[id] = true
		}
	}
	for id := range positions {
		exists[id] = true
	}
	maps.DeleteFunc(r.tracks, func(id string, _ *lagline.Track) bool { return !exists[id] })
	for id, listed := range exists {
		if !listed {
			continue
		}
		if r.tracks[id] == nil {
			r.tracks[id] = &lagline.Track{}
		}
		if position, seen := positions[id]; seen {
			r.tracks[id].See(&r.timeline, position, now)
		} else {
			r.tracks[id].Miss(&r.timeline, now)
		}
	}
}

// failure says why the database cannot be vouched for now, or returns "".
func (r *replication) failure(now millis) string {
	switch writable := r.writable(now); {
	case len(writable) > 1:
		return "more than one member accepts writes: " + strings.Join(writable, ", ")
	case r.followed != nil && r.leadingStandby(now) != nil:
		return ""
	case slices.Contains(writable, r.primary) && now-r.last.asked <= maxReadingAge:
		if m := r.member(r.primary); m.isPod && len(m.volumes) == 0 {
			return fmt.Sprintf("the primary %s has no persistent volume, or none that claims matches", m.name)
		}
		return ""
	}
	var causes []string
	for _, m := range r.members {
		if cause := r.problemOf(m, now); cause != "" {
			causes = append(causes, fmt.Sprintf("%s: %s", m.name, cause))
		}
	}
	if len(causes) == 0 {
		return "no member with an address is a primary"
	}
	return strings.Join(causes, "; ")
}

func (r *replication) problemOf(m member, now millis) problem {
	switch s := r.servers[m.name]; {
	case m.dsn == "" || s.live(now):
		return ""
	case s.problem != "":
		return s.problem
	}
	return errUnreachable
}

// member returns the zero value for a name that is not listed.
func (r *replication) member(name string) member {
	if i := slices.IndexFunc(r.members, func(m member) bool { return m.name == name }); i >= 0 {
		return r.members[i]
	}
	return member{}
}
