package kafka

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
)

// topic is what the brokers say of one. No record is ever fetched.
type topic struct {
	missing    bool
	id         kadm.TopicID
	partitions []partition
	brokers    map[int32]broker
	settings
	// bytes is negative where it is not known.
	bytes int64
	// unbrokenSince is a moment since which every record is still held.
	unbrokenSince time.Time
}

type partition struct {
	replicas, inSync []int32
	start, end       int64
	// oldest is the time of the first record that is left, if any is.
	oldest time.Time
}

type broker struct{ host, rack string }

type settings struct {
	minInSync, retentionMs, retentionBytes int64
	compacted, unclean, tiered             bool
	// producerTimes is set where records carry whatever time their producer gave them.
	producerTimes bool
}

// problem is an error whose text is the agent's own, and so safe to send.
type problem string

func (p problem) Error() string { return string(p) }

const errIncomplete problem = "the brokers' answer is incomplete: check that they are Kafka's, and healthy"

func (c *cluster) read(ctx context.Context, name string) (topic, error) {
	mechanisms, err := c.mechanisms()
	if err != nil {
		return topic{}, err
	}
	// A client of its own has no cached metadata, and shares no hung connection.
	client, err := kgo.NewClient(kgo.WithContext(ctx), kgo.SeedBrokers(c.Brokers...), kgo.ClientID("highwater-agent"),
		kgo.DialTLSConfig(c.tls), kgo.SASL(mechanisms...), kgo.RequestRetries(len(c.Brokers)), kgo.DisableClientMetrics())
	if err != nil {
		return topic{}, classify(err)
	}
	defer client.Close()
	t, err := describe(ctx, kadm.NewClient(client), name)
	if err != nil {
		return topic{}, classify(err)
	}
	return t, nil
}

func describe(ctx context.Context, admin *kadm.Client, name string) (topic, error) {
	metadata, err := admin.Metadata(ctx, name)
	detail := metadata.Topics[name]
	if errors.Is(detail.Err, kerr.UnknownTopicOrPartition) {
		return topic{missing: true}, nil
	}
	if err = cmp.Or(err, detail.Err); err != nil {
		return topic{}, err
	}
	t := topic{id: detail.ID, brokers: map[int32]broker{}, bytes: -1}
	for _, b := range metadata.Brokers {
		t.brokers[b.NodeID] = broker{b.Host, *cmp.Or(b.Rack, new(string))}
	}
	for _, p := range detail.Partitions.Sorted() {
		if p.Leader < 0 || len(p.ISR) == 0 {
			return t, problem(fmt.Sprintf("partition %d has no leader: bring back its brokers", p.Partition))
		}
		t.partitions = append(t.partitions, partition{replicas: p.Replicas, inSync: slices.Sorted(slices.Values(p.ISR))})
	}
	if len(t.partitions) == 0 {
		return t, errIncomplete
	}
	configs, err := admin.DescribeTopicConfigs(ctx, name)
	if err != nil {
		return t, err
	}
	if t.settings, err = settingsOf(configs); err != nil {
		return t, err
	}
	if err := readOffsets(ctx, admin, name, t.partitions); err != nil {
		return t, err
	}
	if !t.tiered {
		t.bytes = sizeOf(ctx, admin, detail)
	}
	return t, nil
}

// settingsOf takes the values in force, which the broker has already filled in from its own defaults.
func settingsOf(configs kadm.ResourceConfigs) (s settings, err error) {
	values := map[string]string{}
	for _, resource := range configs {
		if resource.Err != nil {
			return s, resource.Err
		}
		for _, c := range resource.Configs {
			values[c.Key] = c.MaybeValue()
		}
	}
	for key, into := range map[string]*int64{"min.insync.replicas": &s.minInSync, "retention.ms": &s.retentionMs, "retention.bytes": &s.retentionBytes} {
		if *into, err = strconv.ParseInt(values[key], 10, 64); err != nil {
			return s, errIncomplete
		}
	}
	policy, stated := values["cleanup.policy"]
	if !stated {
		return s, errIncomplete
	}
	s.compacted = strings.Contains(policy, "compact")
	s.unclean = values["unclean.leader.election.enable"] != "false"
	s.tiered = values["remote.storage.enable"] == "true"
	s.producerTimes = values["message.timestamp.type"] != "LogAppendTime"
	return s, nil
}

func readOffsets(ctx context.Context, admin *kadm.Client, name string, partitions []partition) error {
	// In this order, records that go meanwhile make the oldest later and never earlier.
	starts, startsErr := admin.ListStartOffsets(ctx, name)
	firsts, firstsErr := admin.ListOffsetsAfterMilli(ctx, 0, name)
	ends, endsErr := admin.ListEndOffsets(ctx, name)
	if err := cmp.Or(startsErr, firstsErr, endsErr, starts.Error(), firsts.Error(), ends.Error()); err != nil {
		return err
	}
	for i := range partitions {
		start, hasStart := starts.Lookup(name, int32(i))
		end, hasEnd := ends.Lookup(name, int32(i))
		if !hasStart || !hasEnd || start.Offset < 0 || end.Offset < start.Offset {
			return errIncomplete
		}
		partitions[i].start, partitions[i].end = start.Offset, end.Offset
		if first, _ := firsts.Lookup(name, int32(i)); first.Timestamp > 0 {
			partitions[i].oldest = time.UnixMilli(first.Timestamp)
		}
	}
	return nil
}

// sizeOf adds up the leaders' logs. It needs a further privilege, so its failure is not the topic's.
func sizeOf(ctx context.Context, admin *kadm.Client, detail kadm.TopicDetail) (bytes int64) {
	var wanted kadm.TopicsSet
	wanted.Add(detail.Topic, detail.Partitions.Numbers()...)
	dirs, _ := admin.DescribeAllLogDirs(ctx, wanted) // Only the leaders need answer.
	for _, p := range detail.Partitions {
		log, found := dirs[p.Leader].LookupPartition(detail.Topic, p.Partition)
		if !found {
			return -1
		}
		bytes += log.Size
	}
	return bytes
}

// classify never passes on a broker's text, which may repeat what it was sent.
func classify(err error) problem {
	if shards, ok := errors.AsType[*kadm.ShardErrors](err); ok && len(shards.Errs) > 0 {
		err = shards.Errs[0].Err
	}
	if known, ok := errors.AsType[problem](err); ok {
		return known
	}
	if _, ok := errors.AsType[*kadm.AuthError](err); ok {
		return "access was denied: allow the agent's user Describe and DescribeConfigs on the topic"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "the broker's certificate was not accepted: check caFile and serverName"
	}
	switch refusal, ok := errors.AsType[*kerr.Error](err); {
	case !ok:
		return "no broker answered as Kafka does: check brokers, tls and sasl, and that the agent may reach the addresses that they advertise"
	case strings.Contains(refusal.Message, "SASL"):
		return "the login was refused: check sasl, user and passwordFile"
	default:
		return problem("a broker answered " + refusal.Message + ": check the brokers' logs")
	}
}
