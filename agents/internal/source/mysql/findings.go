package mysql

import (
	"slices"
	"strings"

	"highwater.dev/agent/internal/lagline"
	"highwater.dev/agent/internal/report"
)

const fallbackMemory lagline.Millis = 3_600_000

// findings are for a database that can be vouched for.
func (r *replication) findings(c databaseConfig, now lagline.Millis) (findings []report.Finding) {
	say := func(applies bool, code, message string) {
		if applies {
			findings = append(findings, report.Findingf(report.Warning, "mysql-"+code, "%s", message))
		}
	}
	// each names the servers that something is true of, in place of the @ in its message.
	each := func(servers []*server, code, message string, applies func(*server) bool) {
		list := names(only(servers, applies))
		say(len(list) > 0, code, strings.Replace(message, "@", strings.Join(list, ", "), 1))
	}
	anyChannel := func(is func(channel) bool) func(*server) bool {
		return func(s *server) bool { return slices.ContainsFunc(s.last.channels, is) }
	}
	for _, s := range r.servers {
		say(!s.live(now), "member-unreachable", "The probe cannot ask "+s.Name+", so its lag counts from its last answer: "+string(s.cause())+".")
	}
	upstream, standby := r.upstream(now)
	live := r.live(now)
	followers := only(live, func(s *server) bool { return standby || s != r.primary })
	each(live, "not-durable", "A power cut can undo acknowledged commits on @. Set innodb_flush_log_at_trx_commit and sync_binlog to 1.",
		func(s *server) bool { return s.last.unflushedSeconds() > 0 })
	each(followers, "disconnected", "Not receiving: @. SHOW REPLICA STATUS there says why.",
		anyChannel(func(c channel) bool { return !c.receiving() }))
	each(followers, "not-applying", "Not applying the relay log: @. SHOW REPLICA STATUS there says why.",
		anyChannel(func(c channel) bool { return !c.applying() }))
	each(followers, "filtered", "Replication filters leave out some of the data on @.", r.filtered)
	each(followers, "replica-writable", "Writes to @ would reach no other member. Turn on read_only there.",
		func(s *server) bool { return s.last.writable() && s.last.galera == nil })
	if standby {
		say(system(c, upstream.row["master_uuid"]) == "", "identity-missing",
			"Every member follows a primary elsewhere. To join the two sides, give both the same identity in their agents' config files.")
		return findings
	}
	galera := r.last.galera != nil
	if r.primary == nil {
		return findings
	}
	direct := func(s *server) bool { return galera && s.last.galera != nil || !galera && s.follows(r.primary) }
	each(followers, "other-source", "The lag of @ is not measured, as only direct replicas of the primary and nodes of its Galera cluster are.",
		func(s *server) bool { return !direct(s) })
	each(followers, "lag-unknown", "Not counted until they hold what the primary held when the probe first saw it: @.",
		func(s *server) bool { return direct(s) && !s.track.Dated() })

	if galera {
		nodes := only(live, direct)
		each(nodes, "galera-not-synced", "Not synced with Galera's primary component, so no guarantee: @.", func(s *server) bool { return !s.synced() })
		each(nodes, "galera-may-split", "pc.ignore_sb or pc.ignore_quorum is set on @, so two sides of a split can both take writes. Zero loss is not guaranteed.",
			func(s *server) bool { return s.last.maySplit() })
		holders := r.last.status.number("wsrep_cluster_size") - r.last.arbitrators()
		say(holders == 1, "galera-alone", "Only one node of Galera's primary component holds data.")
		say(holders > len(only(nodes, (*server).inPrimaryComponent)), "galera-node-unlisted",
			"Galera has nodes that the probe does not see, which do not count. List each as a member in the agent's config file.")
		say(r.last.arbitrators() > len(c.Arbitrators), "galera-arbitrator-unplaced",
			"An arbitrator's place is unknown, so its vote is taken to be lost in every failure. List it under arbitrators in the agent's config file.")
		return findings
	}

	connected := max(r.last.status.number("slaves_connected"), r.last.status.number(semiSyncClients))
	say(connected > len(r.servers)-1, "replica-unlisted",
		"The primary feeds replicas whose lag is not measured. List each as a member, with a dsn, in the agent's config file.")
	if !r.last.variables.on(semiSyncEnabled) {
		return findings
	}
	say(!inForce(r.last), "semi-sync-off", "Semi-sync is enabled but not in force: it has turned asynchronous, or too few replicas are connected.")
	say(inForce(r.last) && r.semiSync.fellBackWithin(fallbackMemory, now), "semi-sync-fell-back",
		"Within the last hour semi-sync fell back, and acknowledged commits that no replica had. Check the link, or raise its timeout.")
	say(r.last.variables["rpl_semi_sync_master_wait_point"] == "AFTER_COMMIT", "semi-sync-after-commit",
		"Semi-sync waits after the commit, so other clients can read a write that is then lost. Set its wait point to AFTER_SYNC.")
	each(followers, "semi-sync-not-durable", "An acknowledgement from @ is no guarantee, as a restart there can lose the commit. "+
		"That takes sync_relay_log=1, relay_log_recovery off, no filter and, on MariaDB, MASTER_USE_GTID=no.",
		func(s *server) bool { return s.acknowledges(r.last) && !s.acknowledgesSafely(r.last) })
	return findings
}
