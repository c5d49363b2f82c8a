package mysql

import (
	"slices"
	"strings"

	"highwater.dev/agent/internal/lagline"
)

func only(servers []*server, wanted func(*server) bool) []*server {
	return slices.DeleteFunc(slices.Clone(servers), func(s *server) bool { return !wanted(s) })
}

func names(servers []*server) (list []string) {
	for _, s := range servers {
		list = append(list, s.Name)
	}
	return list
}

func (r *replication) live(now lagline.Millis) []*server {
	return only(r.servers, func(s *server) bool { return s.live(now) })
}

func (s *server) follows(source *server) bool {
	_, found := s.last.from(source.last)
	return found && s != source
}

// leaders are the servers that act as a primary. read_only alone does not tell, as replicas are often left writable.
func (r *replication) leaders(now lagline.Millis) []*server {
	live := r.live(now)
	if slices.ContainsFunc(r.servers, func(s *server) bool { return s.last.galera != nil }) {
		return r.galeraLeaders(live)
	}
	followed := func(s *server) bool { return slices.ContainsFunc(live, func(o *server) bool { return o.follows(s) }) }
	inRing := func(s *server) bool {
		return slices.ContainsFunc(r.servers, func(o *server) bool { return o.follows(s) && s.follows(o) })
	}
	for _, leads := range []func(*server) bool{
		func(s *server) bool { return s.last.writable() && (len(s.last.channels) == 0 || inRing(s)) },
		// Promoted, with its old channel stopped and not removed.
		func(s *server) bool {
			return s.last.writable() && !slices.ContainsFunc(s.last.channels, func(c channel) bool { return !c.stopped() })
		},
		// Closed to writes for a while, as during a switchover.
		func(s *server) bool {
			return len(s.last.channels) == 0 && (s == r.primary || followed(s) || len(r.servers) == 1)
		},
	} {
		if found := only(live, leads); len(found) > 0 {
			return found
		}
	}
	return nil
}

// upstream is the channel by which this side follows a primary that is none of its members.
// A member that does not answer may be that primary, so all must.
func (r *replication) upstream(now lagline.Millis) (channel, bool) {
	if len(r.leaders(now)) > 0 || len(r.live(now)) < len(r.servers) {
		return channel{}, false
	}
	for _, s := range r.servers {
		if len(s.last.channels) > 0 && !slices.ContainsFunc(r.servers, s.follows) {
			return s.last.channels[0], true
		}
	}
	return channel{}, false
}

// failure says why the database cannot be vouched for now, or returns "".
func (r *replication) failure(now lagline.Millis) string {
	if _, standby := r.upstream(now); standby {
		return ""
	}
	switch leaders := r.leaders(now); {
	case len(leaders) > 1:
		return "more than one member accepts writes on its own: " + strings.Join(names(leaders), ", ")
	case len(leaders) == 1 && leaders[0].isPod && len(leaders[0].Volumes) == 0:
		return "the primary " + leaders[0].Name + " has no persistent volume, or none that claims matches"
	case len(leaders) == 1:
		return ""
	}
	causes := []string{"no member that answers is a primary, or a synced node of Galera's primary component"}
	for _, s := range r.servers {
		if !s.live(now) {
			causes = append(causes, s.Name+": "+string(s.cause()))
		}
	}
	return strings.Join(causes, "; ")
}
