package bucket

import (
	"testing"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

func TestOnlyARealRegionPutsABucketInAnother(t *testing.T) {
	inCloud := report.Place{Node: report.Any, Zone: report.Any, Region: "eu-west-1", Cluster: report.Any}
	unknown := report.Place{Region: "eu-west-1"}
	for _, each := range []struct {
		name, region, endpoint, data string
		want                         report.Place
	}{
		{"b", " EU-West-1", "", "eu-west-1", inCloud},
		{"b", "minio", "", "eu-west-1", unknown},
		{"b", "eu-west1", "", "eu-west-1", unknown},
		{"b", "auto", "s3.amazonaws.com", "eu-west-1", inCloud},
		{"b--euw1-az1--x-s3", "eu-west-1", "", "eu-west-1", unknown},
		{"b", "minio", "", report.Any, report.Place{}},
	} {
		var point report.Copy
		b := source.Bucket{Provider: "aws", Name: each.name, Region: each.region, Endpoint: each.endpoint}
		if Locate(nil, &source.Inventory{}, b).Place(&point, each.data); point.Place != each.want {
			t.Errorf("%+v: got %+v", each, point.Place)
		}
	}
}
