package crunchy

import (
	"time"

	"highwater.dev/agent/internal/source"
)

// stays says where each repository of one cluster is. The status keeps a Job whose repository has since moved.
type stays struct {
	uid    string
	byRepo map[string]stay
}

type stay struct {
	location
	// since is when the agent saw it move there, or zero.
	since time.Time
}

type location struct {
	onVolume bool
	bucket   source.Bucket
	path     string
}

func (before stays) following(c *cluster, now time.Time) stays {
	after := stays{c.uid, map[string]stay{}}
	for _, repo := range c.repos {
		present := stay{location: location{repo.onVolume, repo.bucket, repo.path}}
		if old, listed := before.byRepo[repo.name]; before.byRepo != nil && before.uid == c.uid {
			if present.since = old.since; !listed || old.location != present.location {
				present.since = now.UTC().Truncate(time.Second)
			}
		}
		after.byRepo[repo.name] = present
	}
	return after
}
