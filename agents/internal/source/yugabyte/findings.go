package yugabyte

import (
	"slices"
	"strings"

	"highwater.dev/agent/internal/report"
)

const maxNamed = 3

// findings name no tablet and count none, as both change all the time.
func (j judged) findings() (findings []report.Finding) {
	add := func(severity, code, format string, args ...any) {
		if finding := report.Findingf(severity, code, format, args...); !slices.Contains(findings, finding) {
			findings = append(findings, finding)
		}
	}
	everyone := slices.Concat(j.tservers, j.masters)
	name := func(code string, describe func(*peer) string, format string) {
		var named []string
		for _, p := range everyone {
			if text := describe(p); text != "" {
				named = append(named, p.id+text)
			}
		}
		if len(named) > maxNamed {
			named = append(named[:maxNamed], "and others")
		}
		if named != nil {
			add(report.Warning, code, format, strings.Join(named, "; "))
		}
	}
	name("server-down", whyDown, "Not counted as a copy or a voter: %s. Bring each back, or replace it.")
	name("placement-mismatch", mismatch, "YugabyteDB spreads tablets by placement flags that differ from the nodes' labels: %s. Correct --placement_zone and --placement_region, or pin the pods.")
	name("server-unplaced", unplaced, "These servers are taken to die in every failure: %s. Add each one's workload to otherWorkloads, or its host to places.")

	if j.reading.underReplicated || slices.ContainsFunc(j.tablets, func(g group) bool { return len(g.live()) < len(g) }) {
		add(report.Warning, "under-replicated", "Some tablets have fewer live replicas than they should (the replication factor is %d). See /tablet-replication on the leading master.", j.reading.factor)
	}
	if j.reading.leaderless {
		add(report.Warning, "leaderless-tablets", "Some tablets have no live leader, and take no writes. See /tablet-replication on the leading master.")
	}
	if d, found := narrowestOutage(j.tablets...); found {
		add(report.Warning, "tablet-majority", "Some tablets lose their majority with one %s. Keep three live replicas of each, in three %[1]ss.", d)
	}
	if d, found := narrowestOutage(j.masters); found {
		add(report.Warning, "master-majority", "The masters lose their majority with one %s, and tablets are of no use without their catalog. Keep three live masters, in three %[1]ss.", d)
	}
	for _, t := range j.reading.timings {
		if fault := t.disorder(); fault != "" {
			add(report.Warning, "timeouts-out-of-order", "%s", fault)
			break
		}
	}
	if unsynced := slowest(j.reading.timings).unsynced; unsynced > 0 {
		add(report.Info, "wal-not-synced", "An acknowledged write may be %g s from the disk, so no loss assumes that a majority does not lose power at once. Set durable_wal_write to rule that out.", unsynced)
	}
	if len(j.fragments()) > 0 {
		add(report.Warning, "tserver-snapshots", "Snapshots and backups of single volumes are no restore point of the database, as each holds some tablets, cut at its own moment. Use YugabyteDB's own backups, or ysql_dump.")
	}
	if why := j.reading.xcluster.unknown; why != "" {
		add(report.Warning, "xcluster-lag-unknown", "The lag of xCluster is unknown: %s.", why)
	}
	return findings
}

func whyDown(p *peer) string {
	if p.down == "" {
		return ""
	}
	return " (" + p.down + ")"
}

func unplaced(p *peer) string {
	if p.down != "" || p.runs != (report.Place{}) {
		return ""
	}
	return " (no pod of its own)"
}

func mismatch(p *peer) string {
	for _, d := range []dimension{zone, region} {
		if typed, labelled := *d.of(&p.typed), *d.of(&p.runs); p.workload != nil && typed != "" && labelled != "" && typed != labelled {
			return " says " + d.String() + " " + typed + ", but runs in " + labelled
		}
	}
	return ""
}

// narrowestOutage leaves out regions and clusters, as most universes are meant to live in one.
func narrowestOutage(groups ...group) (dimension, bool) {
	for _, d := range []dimension{node, zone} {
		if slices.ContainsFunc(groups, func(g group) bool { return len(g.outages(d)) > 0 }) {
			return d, true
		}
	}
	return 0, false
}
