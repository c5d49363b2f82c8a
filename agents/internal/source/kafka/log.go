package kafka

import (
	"math"
	"slices"

	"highwater.dev/agent/internal/report"
)

const (
	// A follower is dropped from the in-sync set within 1.5 times replica.lag.time.max.ms, by default 30 s.
	followerLagSeconds = 45
	maxReachSeconds    = 1e9
)

// logCopy is a topic as a copy, with what else a dataset gains from it.
type logCopy struct {
	copy report.Copy
	// certain says that a write which the application acknowledged is in it.
	certain bool
	// lagSeconds is negative where it is not known.
	lagSeconds float64
	findings   []report.Finding
}

func logOf(key topicKey, t topic, c *cluster, known atlas) logCopy {
	places := map[int32]report.Place{}
	for id, b := range t.brokers {
		places[id] = known.place(b, c)
	}
	log := logCopy{certain: !t.unclean && !t.compacted, findings: findingsOf(key, t, places), copy: report.Copy{
		ID: sourceName + "/" + key.String(), Kind: report.Log, Source: sourceName,
		Label:     report.Clip("Kafka topic "+key.String(), report.MaxNameBytes),
		NeedsBase: true, UnbrokenSince: t.unbrokenSince, Partial: t.compacted,
		Storage: storageOf(t, places), ReplayBytes: replayBytes(t.bytes),
	}}
	if seconds := float64(t.retentionMs) / 1000; seconds >= 0 && seconds < maxReachSeconds {
		log.copy.ReachSeconds = max(seconds, 0.001) // Zero would mean no limit.
	}
	if t.unclean {
		log.lagSeconds = followerLagSeconds
		if t.has(func(p partition) bool { return len(p.inSync) < len(p.replicas) }) {
			log.lagSeconds = -1
		}
	}
	return log
}

// replayBytes is the whole topic, as which base survives depends on the failure. It moves in steps of a quarter or less.
func replayBytes(held int64) int64 {
	if held < 0 {
		return 0
	}
	step := max(1<<20, int64(math.Exp2(math.Floor(math.Log2(float64(held+1))))/4))
	return (held/step + 1) * step
}

func (t topic) has(test func(partition) bool) bool { return slices.ContainsFunc(t.partitions, test) }

func findingsOf(key topicKey, t topic, places map[int32]report.Place) (findings []report.Finding) {
	add := func(applies bool, severity, code, text string) {
		if applies {
			findings = append(findings, report.Findingf(severity, code, "Kafka topic %s %s", key, text))
		}
	}
	add(t.compacted, report.Warning, "kafka-compacted", "is compacted, so it keeps no history to replay and does not count. Set cleanup.policy=delete.")
	if t.compacted {
		return findings
	}
	add(true, report.Info, "kafka-acks-assumed",
		"counts on the assumption that every write goes there first, with acks=all, and can be replayed twice without harm. Brokers do not reveal that.")
	add(t.unclean, report.Warning, "kafka-unclean-election",
		"may elect a leader that lacks acknowledged records, so it cannot promise zero loss. Set unclean.leader.election.enable=false.")
	add(t.has(func(p partition) bool { return len(p.inSync) < len(p.replicas) }), report.Warning, "kafka-under-replicated",
		"has replicas that are out of sync, and they do not count. Check its brokers.")
	add(t.has(func(p partition) bool { return len(p.inSync) < t.floorOf(p) }), report.Warning, "kafka-below-floor",
		"has a partition with fewer replicas in sync than min.insync.replicas, so it refuses writes. Bring back its brokers.")
	add(t.retentionBytes >= 0, report.Info, "kafka-size-limit",
		"is limited by retention.bytes, so a burst of writes can drop records that the newest snapshot still needs.")
	add(t.producerTimes, report.Info, "kafka-producer-times",
		"is dated by its producers, and records dated too early overstate how far back it reaches. Set message.timestamp.type=LogAppendTime.")
	add(t.bytes < 0 && !t.tiered, report.Info, "kafka-size-unknown",
		"has no known size, so the time to replay it is a guess. Allow the agent's user Describe on the Kafka cluster.")
	add(t.has(func(p partition) bool {
		return slices.ContainsFunc(p.inSync, func(id int32) bool { return places[id].Zone == "" })
	}), report.Warning, "kafka-place-unknown",
		"is on brokers whose zone is not known, so they are taken to die with the workload. Give the cluster a place or racks in the agent's config file.")
	return findings
}
