package bucket

import (
	"testing"
	"time"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

type known struct {
	source.BucketReader
	facts source.BucketFacts
}

func (k known) Facts(source.Bucket) (source.BucketFacts, bool) { return k.facts, true }

func homeOf(b source.Bucket, facts source.BucketFacts) Home {
	return Locate(nil, &source.Inventory{Buckets: known{facts: facts}}, b)
}

func TestPlaces(t *testing.T) {
	cloud := func(region string) report.Place {
		return report.Place{Node: "*", Zone: "*", Region: region, Cluster: "*"}
	}
	s3 := func(endpoint string) source.Bucket {
		return source.Bucket{Provider: "aws", Name: "b", Region: "us-east-2", Endpoint: endpoint}
	}
	stated := cloud("basement")
	for _, c := range []struct {
		bucket source.Bucket
		facts  source.BucketFacts
		place  report.Place
		asks   string
	}{
		{bucket: s3(""), place: cloud("us-east-2")},
		{bucket: s3(""), facts: source.BucketFacts{Region: "read"}, place: cloud("read")},
		{bucket: s3("https://S3.dualstack.us-gov-west-1.amazonaws.com./"), place: cloud("us-gov-west-1")},
		{bucket: s3("s3-eu-west-1.amazonaws.com"), place: cloud("eu-west-1")},
		{bucket: s3("bucket.vpce-1a.s3.eu-west-2.vpce.amazonaws.com"), place: cloud("eu-west-2")},
		{bucket: s3("s3-minio-12.eu-west-1.elb.amazonaws.com"), place: report.Place{Region: "data"}, asks: report.CopyPlace},
		{bucket: s3("s3.amazonaws.com.example.org"), place: report.Place{Region: "data"}, asks: report.CopyPlace},
		{bucket: s3("minio.example.org"), facts: source.BucketFacts{Region: "read"}, place: report.Place{Region: "data"}, asks: report.CopyPlace},
		{bucket: s3("minio.example.org"), facts: source.BucketFacts{Place: &stated}, place: stated},
		{bucket: s3("http://minio.storage.svc.cluster.local:9000")},
		{bucket: FromURL("s3://b/path", ""), place: cloud("data"), asks: report.BucketRegion},
		{bucket: FromURL("gs://b/path", ""), place: cloud("data"), asks: report.BucketRegion},
		{bucket: FromURL("https://account.blob.core.windows.net/b/path", ""), place: cloud("data"), asks: report.BucketRegion},
		{bucket: FromURL("%%", ""), place: report.Place{Region: "data"}, asks: report.CopyPlace},
	} {
		var point report.Copy
		homeOf(c.bucket, c.facts).Place(&point, "data")
		asks := ""
		if point.Question != nil {
			asks = point.Question.Kind
		}
		if point.Place != c.place || asks != c.asks {
			t.Errorf("%+v: got %+v, asking %q", c, point.Place, asks)
		}
	}
}

func TestADefaultLockCoversOnlyWholeCopiesWrittenUnderIt(t *testing.T) {
	hour := func(n int) time.Time { return time.Date(2026, 3, 2, n, 0, 0, 0, time.UTC) }
	facts := source.BucketFacts{LockRead: true, Lockable: true, Lock: 10 * time.Hour, LockedSince: hour(2), LockedThrough: hour(6)}
	for _, c := range []struct {
		endpoint string
		start    int
		want     time.Time
	}{{"", 3, hour(13)}, {"", 1, time.Time{}}, {"", 6, time.Time{}}, {"minio.storage.svc", 3, time.Time{}}} {
		home := homeOf(source.Bucket{Provider: "aws", Name: "b", Endpoint: c.endpoint}, facts)
		point := report.Copy{DataTime: hour(c.start), UsableFrom: hour(c.start + 1)}
		if home.Place(&point, ""); !point.LockedUntil.IsZero() {
			t.Errorf("%+v: locked although it may share older objects", c)
		}
		if home.LockWhole(&point); !point.LockedUntil.Equal(c.want) {
			t.Errorf("%+v: got %v", c, point.LockedUntil)
		}
	}
}
