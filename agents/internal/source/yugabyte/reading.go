package yugabyte

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"highwater.dev/agent/internal/report"
)

const (
	// Tservers send a heartbeat every second, and read ALIVE for a minute after the last.
	silentSeconds = 5
	maxServers    = 500
	maxVoters     = 100
	maxHostBytes  = 240
)

// universe is one entry of the config file. Only its own poller touches stuck.
type universe struct {
	config universeConfig
	get    func(ctx context.Context, address string) ([]byte, error)
	stuck  map[string]sighting
}

// server is a master or a tserver, as YugabyteDB tells of it.
type server struct {
	address, host, uuid string
	typed               report.Place
	// down says why it does not count, and is empty while it does.
	down string
}

// reading is one look at a universe, with its tablets reduced to their distinct sets of voters.
type reading struct {
	factor                      int
	masters, tservers           []*server
	voterSets                   [][]*server
	underReplicated, leaderless bool
	timings                     []timings
	xcluster                    xclusterReading
}

func (u *universe) read(ctx context.Context, now time.Time) (*reading, error) {
	leader, err := u.leaderOf(ctx, u.config.Masters)
	if err != nil {
		return nil, err
	}
	var (
		cluster  clusterConfig
		masters  struct{ Masters []masterEntry }
		tservers map[string]map[string]tserverEntry
		entities struct{ Tablets []tabletEntry }
		state    health
	)
	for _, page := range []struct {
		path     string
		into     any
		optional bool
	}{
		{"/api/v1/cluster-config", &cluster, false},
		{"/api/v1/masters", &masters, false},
		{"/api/v1/tablet-servers", &tservers, false},
		{"/api/v1/health-check", &state, false},
		{"/api/v1/tablet-under-replication", &state, true},
		{"/api/v1/tablet-replication", &state, true},
		{"/dump-entities", &entities, false},
	} {
		if err := u.getJSON(ctx, leader+page.path, page.into); err != nil && (!page.optional || !hasStatus(err, http.StatusNotFound)) {
			return nil, err
		}
	}
	masterFlags, err := u.flagsOf(ctx, leader)
	if err != nil {
		return nil, err
	}
	r := &reading{
		factor:  cmp.Or(cluster.ReplicationInfo.LiveReplicas.NumReplicas, masterFlags.factor),
		masters: mastersOf(masters.Masters), tservers: tserversOf(tservers, state.DeadNodes),
		underReplicated: len(state.ShortOfFactor)+len(state.ShortOfPlacement) > 0, leaderless: len(state.Leaderless) > 0,
	}
	r.addTablets(entities.Tablets, state.DeadNodes)
	if err := r.check(); err != nil {
		return nil, err
	}
	scheme, _, _ := strings.Cut(leader, ":")
	if err := u.askTservers(ctx, r, scheme, now); err != nil {
		return nil, err
	}
	// The masters' elections hold up new connections, but their log holds no rows.
	masterFlags.unsynced = 0
	r.timings = append(r.timings, masterFlags)
	return r, nil
}

func (r *reading) check() error {
	switch {
	case len(r.masters) == 0 || len(r.tservers) == 0 || len(r.voterSets) == 0:
		return errors.New("the leader lists no masters, no tservers or no tablets: check that the universe has started")
	case len(r.tservers) > maxServers:
		return fmt.Errorf("it has more than the limit of %d tservers", maxServers)
	case len(r.masters) > maxVoters || slices.ContainsFunc(r.voterSets, func(set []*server) bool { return len(set) > maxVoters }):
		return fmt.Errorf("a tablet, or the masters, have more than the limit of %d voters", maxVoters)
	case slices.ContainsFunc(slices.Concat(r.masters, r.tservers), func(s *server) bool { return len(s.address) > maxHostBytes }):
		return fmt.Errorf("a server's address is longer than the limit of %d bytes", maxHostBytes)
	}
	return nil
}

func mastersOf(entries []masterEntry) (masters []*server) {
	for _, entry := range entries {
		registration := entry.Registration
		master := &server{address: "unnamed", typed: report.Place{Zone: registration.Cloud.Zone, Region: registration.Cloud.Region}}
		if hosts := slices.Concat(registration.HTTP, registration.RPC); len(hosts) > 0 {
			master.address, master.host = hosts[0].Host, hosts[0].Host
		}
		if entry.Error != nil || entry.Role != "LEADER" && entry.Role != "FOLLOWER" {
			master.down = "it is neither leader nor follower"
		}
		masters = append(masters, master)
	}
	slices.SortStableFunc(masters, byAddress)
	return masters
}

func tserversOf(byPlacement map[string]map[string]tserverEntry, dead []string) (tservers []*server) {
	for _, entries := range byPlacement {
		for address, entry := range entries {
			s := &server{address: address, host: hostOf(address), uuid: entry.UUID, typed: report.Place{Zone: entry.Zone, Region: entry.Region}}
			switch since := entry.SinceHeartbeat; {
			case entry.Status != "ALIVE" || slices.Contains(dead, entry.UUID):
				s.down = "the masters do not list it as alive"
			case since == nil || *since < 0 || *since > silentSeconds:
				s.down = "it still reads ALIVE, but its heartbeats have stopped"
			}
			tservers = append(tservers, s)
		}
	}
	slices.SortFunc(tservers, byAddress)
	return tservers
}

func byAddress(a, b *server) int {
	return cmp.Or(cmp.Compare(a.address, b.address), cmp.Compare(a.uuid, b.uuid))
}

func hostOf(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return address
}

func (r *reading) addTablets(tablets []tabletEntry, dead []string) {
	byUUID, byHost := map[string]*server{}, map[string][]*server{}
	for _, s := range r.tservers {
		if s.uuid != "" {
			byUUID[s.uuid] = s
		} else {
			byHost[s.host] = append(byHost[s.host], s)
		}
	}
	find := func(uuid, address string) *server {
		host := hostOf(address)
		if s := byUUID[uuid]; s != nil {
			return s
		}
		// A tserver that lost its disk comes back at the same address, with another UUID and no data.
		if len(byHost[host]) == 1 && !slices.Contains(dead, uuid) {
			byUUID[uuid] = byHost[host][0]
			delete(byHost, host)
		} else {
			byUUID[uuid] = &server{address: address, uuid: uuid, down: "it votes for tablets, but the masters list no such tserver"}
			r.tservers = append(r.tservers, byUUID[uuid])
		}
		return byUUID[uuid]
	}
	sets := map[string][]*server{}
	for _, tablet := range tablets {
		// Tablets of virtual system tables have no replicas.
		if tablet.State != "RUNNING" || tablet.Replicas == nil {
			continue
		}
		var voters []*server
		led := false
		for _, replica := range tablet.Replicas {
			if replica.Type != "VOTER" {
				continue
			}
			if voter := find(replica.UUID, replica.Address); !slices.Contains(voters, voter) {
				voters = append(voters, voter)
				// The leader is the last that was reported, which may be dead.
				led = led || replica.UUID == tablet.Leader && voter.down == ""
			}
		}
		r.leaderless = r.leaderless || !led
		slices.SortFunc(voters, byAddress)
		var key strings.Builder
		for _, voter := range voters {
			key.WriteString(voter.address + " " + voter.uuid + " ")
		}
		sets[key.String()] = voters
	}
	for _, key := range slices.Sorted(maps.Keys(sets)) {
		r.voterSets = append(r.voterSets, sets[key])
	}
	slices.SortFunc(r.tservers, byAddress)
}

// askTservers reads flags and metrics. A tserver that does not answer is down, unless none does.
func (u *universe) askTservers(ctx context.Context, r *reading, scheme string, now time.Time) error {
	ctx, cancel := partOf(ctx)
	defer cancel()
	flags, failures, scrapes := make([]timings, len(r.tservers)), make([]error, len(r.tservers)), make([]scrape, len(r.tservers))
	var target scrape
	var asking sync.WaitGroup
	for i, s := range r.tservers {
		if s.down != "" {
			continue
		}
		base := scheme + "://" + s.address
		if port := u.config.TserverPort; port != 0 {
			base = scheme + "://" + net.JoinHostPort(s.host, strconv.Itoa(int(port)))
		}
		asking.Go(func() {
			if flags[i], failures[i] = u.flagsOf(ctx, base); failures[i] == nil && u.config.XCluster != nil {
				scrapes[i] = u.scrape(ctx, base)
			}
		})
	}
	if u.config.XCluster != nil {
		asking.Go(func() { target = u.scrapeTarget(ctx) })
	}
	asking.Wait()
	for i, s := range r.tservers {
		if failures[i] != nil {
			s.down = "the agent cannot read its flags"
		} else if s.down == "" {
			r.timings = append(r.timings, flags[i])
		}
	}
	if r.timings == nil {
		return fmt.Errorf("no tserver answers: %w", cmp.Or(cmp.Or(failures...), errors.New("check that they are up")))
	}
	if u.config.XCluster != nil {
		r.xcluster = u.judgeXCluster(r, scrapes, target, now)
	}
	return nil
}
