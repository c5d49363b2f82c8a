package longhorn

import (
	"net/url"
	"strings"

	"highwater.dev/agent/internal/bucket"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// store is a backup target's address, without any credentials. It has a bucket, a file server or neither.
type store struct{ bucket, server string }

// storeOf reads s3://bucket@region/, azblob://container@suffix/, nfs://server:/path and cifs://server/share.
func storeOf(address string) store {
	parsed, err := url.Parse(address)
	if err != nil {
		return store{}
	}
	_, hasPassword := parsed.User.Password()
	switch {
	case parsed.Scheme == "nfs" || parsed.Scheme == "cifs":
		return store{server: strings.ToLower(parsed.Hostname())}
	case parsed.User == nil:
		return store{bucket: parsed.Hostname()}
	case hasPassword:
		return store{}
	}
	return store{bucket: parsed.User.Username()}
}

type home struct {
	bucket.Home
	store
}

// homeOf names no provider for a bucket. Its endpoint is in a Secret, so s3:// may well be a MinIO in this cluster.
func (s *scan) homeOf(at store) home {
	if _, known := s.homes[at]; !known {
		endpoint := at.server
		if strings.Contains(endpoint, ":") {
			endpoint = "[" + endpoint + "]"
		}
		s.homes[at] = home{bucket.Locate(s.view, s.inventory, source.Bucket{Name: at.bucket, Endpoint: endpoint}), at}
	}
	return s.homes[at]
}

func (h home) place(point *report.Copy, of subject) {
	region := of.claim.Primary.Place.Region
	if region == report.Any {
		region = ""
	}
	point.Needs, point.Question = nil, nil
	h.Place(point, region)
	if h.server == "" {
		return
	}
	// A file server has no lock to ask about.
	if point.LockUnknown = ""; point.Question != nil {
		point.Question.Subject = report.Clip("backup server "+h.server, report.MaxNameBytes)
	} else {
		of.workload.Warnf("bucket-in-cluster", "Backups go to %s, which this cluster serves itself, so they die with it. Set a backup target outside.", h.server)
	}
}
