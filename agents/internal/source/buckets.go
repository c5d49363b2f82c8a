package source

import "time"

// Bucket is an object store as a backup tool names it.
type Bucket struct {
	// Provider is aws (for anything that speaks S3), gcp or azure. Any other is unknown.
	Provider, Name string
	// Region and Endpoint are what the tool was told, and may be empty.
	Region, Endpoint string
}

// BucketFacts are what a bucket says of itself.
type BucketFacts struct {
	Region string
	// LockRead is set if its lock settings could be read.
	LockRead bool
	// Objects written since LockedSince can't be deleted by anyone for Lock.
	Lock        time.Duration
	LockedSince time.Time
}

// BucketReader is a probe that reads buckets with an opt-in credential. Its methods answer from memory.
type BucketReader interface {
	// Facts are false for a bucket that it may not, or could not yet, read.
	Facts(Bucket) (BucketFacts, bool)
}
