// Command labclient plays the application and the administrator for the lab's Kafka broker.
//
//	labclient BROKER TOPIC create
//	labclient BROKER TOPIC allow USER
//	labclient BROKER TOPIC produce TEXT UNIX_MS...
//	labclient BROKER TOPIC delete-before OFFSET
//	labclient BROKER TOPIC set KEY VALUE
//	labclient BROKER TOPIC start
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	client, err := kgo.NewClient(kgo.SeedBrokers(os.Args[1]), kgo.MetadataMinAge(100*time.Millisecond), kgo.DisableIdempotentWrite())
	if err == nil {
		err = run(client, os.Args[2], os.Args[3], os.Args[4:])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(client *kgo.Client, topic, verb string, args []string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	admin := kadm.NewClient(client)
	switch verb {
	case "create":
		_, err := admin.CreateTopic(ctx, 1, 1, nil, topic)
		return err
	case "allow":
		_, onTopic := admin.CreateACLs(ctx, kadm.NewACLs().Allow("User:"+args[0]).Topics(topic).
			ResourcePatternType(kadm.ACLPatternLiteral).Operations(kadm.OpDescribe, kadm.OpDescribeConfigs))
		_, onCluster := admin.CreateACLs(ctx, kadm.NewACLs().Allow("User:"+args[0]).Clusters().
			ResourcePatternType(kadm.ACLPatternLiteral).Operations(kadm.OpDescribe))
		return cmp.Or(onTopic, onCluster)
	case "produce":
		var records []*kgo.Record
		for _, at := range args[1:] {
			records = append(records, &kgo.Record{Topic: topic, Value: []byte(args[0]), Timestamp: time.UnixMilli(number(at))})
		}
		return client.ProduceSync(ctx, records...).FirstErr()
	case "delete-before":
		var before kadm.Offsets
		before.AddOffset(topic, 0, number(args[0]), -1)
		deleted, err := admin.DeleteRecords(ctx, before)
		return cmp.Or(err, deleted.Error())
	case "set":
		altered, err := admin.AlterTopicConfigs(ctx, []kadm.AlterConfig{{Name: args[0], Value: &args[1]}}, topic)
		if err != nil {
			return err
		}
		return altered[0].Err
	case "start":
		starts, err := admin.ListStartOffsets(ctx, topic)
		fmt.Print(starts[topic][0].Offset)
		return cmp.Or(err, starts.Error())
	}
	return fmt.Errorf("unknown verb %q", verb)
}

func number(text string) int64 {
	value, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		log.Fatal(err)
	}
	return value
}
