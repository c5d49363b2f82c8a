package cronjob

import (
	"net/url"
	"strings"

	"highwater.dev/agent/internal/bucket"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// placer fills in where a backup lives. It is false for one that is no longer there.
type placer func(*report.Copy) bool

func storeOf(location string) (claim string, ok bool) {
	claim, ok = strings.CutPrefix(strings.TrimSpace(location), "claim:")
	return strings.TrimSpace(claim), ok
}

// locate never repeats the annotation, which may hold a token.
func (s *series) locate(location string, schedule *report.Schedule) placer {
	if claim, ok := storeOf(location); ok {
		return s.onClaim(claim, schedule)
	}
	var region string
	if len(s.workload.Volumes) > 0 {
		region = s.workload.Volumes[0].Primary.Place.Region
	}
	location = strings.TrimSpace(location)
	if b, ok := bucketOf(location); ok {
		home := bucket.Locate(s.view, s.inventory, b)
		home.Explain(s.workload)
		return func(point *report.Copy) bool {
			home.Place(point, region)
			return true
		}
	}
	if location != "" {
		s.workload.Warnf(badAnnotation, "The %s of CronJob %s cannot be read. Write s3://BUCKET, gs://BUCKET, "+
			"https://ACCOUNT.blob.core.windows.net/CONTAINER or claim:NAME. Only region and endpoint may follow an S3 bucket.", locationKey, s.key)
	}
	subject := report.Clip("backups of CronJob "+s.key.String(), report.MaxNameBytes)
	return func(point *report.Copy) bool {
		point.Question, point.LockUnknown = &report.Question{Kind: report.CopyPlace, Subject: subject}, subject
		return true
	}
}

func bucketOf(location string) (source.Bucket, bool) {
	parsed, err := url.Parse(location)
	if err != nil {
		return source.Bucket{}, false
	}
	query, err := url.ParseQuery(parsed.RawQuery)
	b := bucket.FromURL(location, query.Get("endpoint"))
	b.Region = report.Clip(strings.ToLower(query.Get("region")), report.MaxNameBytes)
	for key, values := range query {
		// A misspelt or empty endpoint would move a bucket in the cluster to Amazon.
		if b.Provider == "aws" && (key != "region" && key != "endpoint" || values[0] == "") {
			return b, false
		}
	}
	return b, err == nil && b.Provider != "" && b.Name != ""
}

func (s *series) onClaim(name string, schedule *report.Schedule) placer {
	for _, w := range s.neighbours {
		for _, store := range w.Volumes {
			if store.Claim.Name == name && name != "" && !store.Primary.Partial {
				return func(point *report.Copy) bool {
					point.Place, point.Storage, point.Question = store.Primary.Place, store.Primary.Storage, store.Primary.Question
					point.DiesWithNamespace = true
					return !store.Predates(point.UsableFrom)
				}
			}
		}
	}
	schedule.Unavailable = "claim " + report.Clip(name, report.MaxNameBytes) + " is missing or has no volume"
	return func(*report.Copy) bool { return false }
}
