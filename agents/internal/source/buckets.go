package source

import (
	"time"

	"highwater.dev/agent/internal/report"
)

// Bucket is an object store as a backup tool names it.
type Bucket struct {
	// Provider is aws (for anything that speaks S3), gcp or azure. Any other is unknown.
	Provider, Name string
	// Region and Endpoint are what the tool was told, and may be empty.
	Region, Endpoint string
}

// BucketFacts are what a bucket says of itself, and what the config file says of it.
type BucketFacts struct {
	Region string
	// Place is set where the config file states one.
	Place *report.Place
	// LockRead is set if its lock settings could be read, and Lockable if it can hold locked objects.
	LockRead, Lockable bool
	// Objects written between LockedSince and LockedThrough can't be deleted by anyone for Lock.
	Lock                       time.Duration
	LockedSince, LockedThrough time.Time
}

// Folder is what the objects under a prefix have in common.
type Folder struct {
	Empty bool
	// LockedUntil is when the first compliance lock ends. It is zero if any object has none.
	LockedUntil time.Time
}

// VeleroVolume is one entry of a Velero backup's volume info.
type VeleroVolume struct {
	Namespace string `json:"pvcNamespace"`
	Claim     string `json:"pvcName"`
	Volume    string `json:"pvName"`
	Method    string `json:"backupMethod"`
	Moved     bool   `json:"snapshotDataMoved"`
	Skipped   bool   `json:"skipped"`
	Result    string `json:"result"`
	CSI       struct {
		Handle string `json:"snapshotHandle"`
	} `json:"csiSnapshotInfo"`
}

// BucketReader is a probe that reads buckets with an opt-in credential. Its methods answer from memory,
// and are false for what it may not, or could not yet, read. It goes on to read what it was asked for.
type BucketReader interface {
	Facts(Bucket) (BucketFacts, bool)
	// Folder describes a prefix as it was at some moment later than after.
	Folder(b Bucket, prefix string, after time.Time) (Folder, bool)
	// VeleroVolumes is the volume info at a key, as it was at some moment later than after.
	VeleroVolumes(b Bucket, key string, after time.Time) ([]VeleroVolume, bool)
	// Relies notes that a failure to read the bucket touches a workload.
	Relies(Bucket, report.WorkloadRef)
}
