// Package bucket works out what a backup location dies with.
package bucket

import (
	"net/url"
	"strings"
	"time"

	"highwater.dev/agent/internal/member"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

// Home is where a bucket keeps what is put in it.
type Home struct {
	name string
	// inside is set where the cluster itself serves the bucket.
	inside *report.Place
	// cloud is a provider's own service, which is tied to no node, zone or cluster.
	cloud  bool
	region string
	facts  source.BucketFacts
}

// FromURL reads s3://, gs:// and Azure addresses. Any other gives a bucket of no known provider.
func FromURL(address, endpoint string) source.Bucket {
	parsed, err := url.Parse(address)
	if err != nil {
		return source.Bucket{}
	}
	if provider, known := map[string]string{"s3": "aws", "gs": "gcp"}[parsed.Scheme]; known {
		return source.Bucket{Provider: provider, Name: parsed.Hostname(), Endpoint: endpoint}
	}
	container, _, _ := strings.Cut(strings.Trim(parsed.Path, "/"), "/")
	found := source.Bucket{Name: container, Endpoint: parsed.Hostname()}
	if strings.HasSuffix(found.Endpoint, ".blob.core.windows.net") {
		found.Provider = "azure"
	}
	return found
}

// Host is an endpoint's, without any user or password that it holds.
func Host(endpoint string) string {
	if !strings.Contains(endpoint, "://") {
		endpoint = "https://" + endpoint
	}
	parsed, err := url.Parse(endpoint)
	if err != nil {
		return "an unreadable address"
	}
	return strings.ToLower(strings.TrimSuffix(parsed.Hostname(), "."))
}

// Locate needs kubernetes.Services among its source's Uses.
func Locate(view object.View, inventory *source.Inventory, b source.Bucket) Home {
	host := Host(b.Endpoint)
	h := Home{name: "bucket " + b.Name}
	if host != "" {
		h.name += " at " + host
	}
	h.name = report.Clip(h.name, report.MaxNameBytes)
	if inventory.Buckets != nil {
		h.facts, _ = inventory.Buckets.Facts(b)
	}
	onAmazon := strings.HasSuffix(host, ".amazonaws.com") && (strings.HasPrefix(host, "s3") || strings.Contains(host, ".s3"))
	switch {
	case host == "" && b.Provider == "aws" || onAmazon:
		// Elsewhere the region is often a dummy that the S3 client insists on.
		if h.cloud, h.region = true, h.facts.Region; h.region == "" {
			h.region = b.Region
		}
	case host == "":
		h.cloud = b.Provider == "gcp" || b.Provider == "azure"
	case host == "storage.googleapis.com" || strings.HasSuffix(host, ".blob.core.windows.net"):
		h.cloud = true
	default:
		if volumes, inside := kubernetes.Serving(view, inventory, host); inside {
			h.inside = placeOf(volumes)
		}
	}
	return h
}

// placeOf takes the bucket to need every volume of the pods that serve it. A place that is not wholly
// known names no cluster, which dies with any, so that nobody is asked about the nodes' labels.
func placeOf(volumes []*source.Volume) *report.Place {
	home := member.Member{Volumes: volumes}.Home()
	place := home.Place
	if home.Question != nil || home.Storage != nil {
		place = report.Place{Region: place.Region}
	}
	if place.Cluster = report.Self; place.Zone == "" || place.Region == "" {
		place.Cluster = ""
	}
	return &place
}

// Place fills in a copy's place, lock and open questions. Set its DataTime first, and any lock that its tool takes.
// region is that of the data that was copied, which is the worse case.
func (h Home) Place(point *report.Copy, region string) {
	switch {
	case h.inside != nil:
		// Whoever holds the cluster's credentials can delete the volumes under a lock.
		point.Place, point.LockedUntil = *h.inside, time.Time{}
		return
	case h.cloud && h.region != "":
		point.Place = report.Place{Node: report.Any, Zone: report.Any, Region: h.region, Cluster: report.Any}
	case h.cloud:
		point.Place = report.Place{Node: report.Any, Zone: report.Any, Region: region, Cluster: report.Any}
		point.Question = &report.Question{Kind: report.BucketRegion, Subject: h.name}
	default:
		// An outside name can still lead, through an ingress, back into the cluster.
		point.Place = report.Place{Region: region}
		point.Question = &report.Question{Kind: report.CopyPlace, Subject: h.name}
	}
	if until := point.DataTime.Add(h.facts.Lock); h.facts.Lock > 0 && !point.DataTime.IsZero() &&
		!point.DataTime.Before(h.facts.LockedSince) && until.After(point.LockedUntil) {
		point.LockedUntil = until
	}
	if point.LockedUntil.IsZero() && !h.facts.LockRead {
		point.LockUnknown = h.name
	}
}

// Explain tells a workload that relies on the bucket what its place means.
func (h Home) Explain(w *source.Workload) {
	if h.inside != nil {
		w.Warnf("bucket-in-cluster", "Backups go to %s, which this cluster serves itself, so they die with it. Send them to a bucket outside.", h.name)
	}
}
