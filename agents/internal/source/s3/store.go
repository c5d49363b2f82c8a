package s3

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

const (
	roundTimeout = 2 * time.Minute
	maxWishes    = 10_000
)

// store is one configured bucket, and what is known of it.
type store struct {
	config bucketConfig
	// refresh is how long an answer stands before it is read again.
	refresh time.Duration
	wake    chan struct{}

	mutex   sync.Mutex
	facts   source.BucketFacts
	tried   bool
	failure error
	wishes  map[subject]*wish
	reliant map[report.WorkloadRef]bool
}

// subject is a folder, or a file of volume info.
type subject struct {
	path   string
	folder bool
}

// wish is something that a reader asked for.
type wish struct {
	subject
	// after is the latest moment that an answer had to be newer than, and readAt is when reading began.
	after, askedAt, triedAt, readAt time.Time
	failure                         error
	contents                        source.Folder
	volumes                         []source.VeleroVolume
	// locks belong to the goroutine that reads.
	locks map[version]time.Time
}

func (s *store) ask(about subject, after time.Time) (wish, bool) {
	if s == nil || !s.config.hasCredential() {
		return wish{}, false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	w := s.wishes[about]
	if w == nil {
		if len(s.wishes) >= maxWishes {
			return wish{}, false
		}
		w = &wish{subject: about, locks: map[version]time.Time{}}
		s.wishes[about] = w
	}
	if w.askedAt = time.Now(); after.After(w.after) {
		w.after = after
	}
	return *w, w.readAt.After(after)
}

// due lists what needs reading, with what has waited longest first. Volume info never changes once it is whole.
func (s *store) due() []*wish {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	maps.DeleteFunc(s.wishes, func(_ subject, w *wish) bool { return time.Since(w.askedAt) > s.refresh })
	due := slices.DeleteFunc(slices.Collect(maps.Values(s.wishes)), func(w *wish) bool {
		return w.failure == nil && w.readAt.After(w.after) && (w.volumes != nil || time.Since(w.readAt) < s.refresh)
	})
	slices.SortFunc(due, func(a, b *wish) int { return cmp.Or(a.triedAt.Compare(b.triedAt), b.after.Compare(a.after)) })
	return due
}

func (s *store) round(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, roundTimeout)
	defer cancel()
	began := time.Now()
	var facts source.BucketFacts
	c, err := connect(s.config)
	if err == nil {
		defer c.wire.CloseIdleConnections()
		facts, err = c.settings(ctx)
	}
	s.setFacts(facts, began, explain(err, ""))
	if err != nil {
		return
	}
	for _, w := range s.due() {
		if ctx.Err() != nil {
			return
		}
		s.fulfil(ctx, c, w, facts.Lockable)
	}
}

// setFacts keeps the last facts through a failure. Nothing dates a default lock, so it counts from when it was first seen.
func (s *store) setFacts(facts source.BucketFacts, began time.Time, failure error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.tried, s.failure = true, failure; failure != nil {
		return
	}
	facts.LockedSince, facts.LockedThrough = s.facts.LockedSince, began
	if facts.Lock != s.facts.Lock || began.Sub(s.facts.LockedThrough) > s.refresh+roundTimeout {
		facts.LockedSince = time.Now()
	}
	s.facts = facts
}

func (s *store) fulfil(ctx context.Context, c *client, w *wish, lockable bool) {
	began := time.Now()
	var contents source.Folder
	var volumes []source.VeleroVolume
	var err error
	if w.folder {
		contents, err = c.folder(ctx, w.path, lockable, w.locks)
	} else {
		volumes, err = c.volumeInfo(ctx, w.path)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if w.triedAt = began; ctx.Err() != nil {
		// The round is over. The next one goes on from the locks that were read.
		return
	}
	if w.failure = err; err == nil {
		w.readAt, w.contents, w.volumes = began, contents, volumes
	}
}

// settled says whether everything has been tried once.
func (s *store) settled() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, w := range s.wishes {
		if w.triedAt.IsZero() && s.failure == nil {
			return false
		}
	}
	return s.tried
}

// outcome gives one failure, always the same of several, and the workloads that relied on the bucket since the last call.
func (s *store) outcome() (reliant []report.WorkloadRef, failure error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, w := range s.wishes {
		if w.failure != nil && (failure == nil || w.failure.Error() < failure.Error()) {
			failure = w.failure
		}
	}
	reliant = slices.Collect(maps.Keys(s.reliant))
	clear(s.reliant)
	return reliant, cmp.Or(s.failure, failure)
}
