package velero

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
)

var (
	backups           = define("Backup", "v1", keepBackup)
	schedules         = define("Schedule", "v1", keepSchedule)
	locations         = define("BackupStorageLocation", "v1", keepLocation)
	podVolumeBackups  = define("PodVolumeBackup", "v1", keepPodVolumeBackup)
	dataUploads       = define("DataUpload", "v2alpha1", keepDataUpload)
	restores          = define("Restore", "v1", keepRestore)
	podVolumeRestores = define("PodVolumeRestore", "v1", keepPodVolumeRestore)
	dataDownloads     = define("DataDownload", "v2alpha1", keepDataDownload)
)

func define[T any](name, version string, keep func(object.Fields) *T) object.Typed[T] {
	return object.Define(object.Kind{
		Group: "velero.io", Name: name, Resource: strings.ToLower(name) + "s", Versions: []string{version}, Optional: true,
	}, keep)
}

const backupLabel = "velero.io/backup-name"

func label(f object.Fields, key string) string { return f.StringMap("metadata.labels", key)[key] }

// asLabel shortens a name as Velero does to fit a label's value.
func asLabel(name string) string {
	if len(name) <= 63 {
		return name
	}
	return fmt.Sprintf("%s%x", name[:57], sha256.Sum256([]byte(name)))[:63]
}

const (
	completed       = "Completed"
	partiallyFailed = "PartiallyFailed"
	// clockSlack is how far the API server's clock may lead Velero's.
	clockSlack = 5 * time.Second
)

type backup struct {
	spec
	uid, schedule, phase              string
	created, started, ended, expires  time.Time
	snapshotsTried, snapshotsFinished int64
	hooksFailed, deleting             bool
}

func keepBackup(f object.Fields) *backup {
	status := f.Map("status")
	return &backup{
		spec: specOf(f.Map("spec")), uid: f.String("metadata.uid"), schedule: label(f, "velero.io/schedule-name"),
		phase: cmp.Or(status.String("phase"), "New"), created: f.Time("metadata.creationTimestamp"),
		started: status.Time("startTimestamp"), ended: status.Time("completionTimestamp"), expires: status.Time("expiration"),
		snapshotsTried:    status.Int("volumeSnapshotsAttempted") + status.Int("csiVolumeSnapshotsAttempted"),
		snapshotsFinished: status.Int("volumeSnapshotsCompleted") + status.Int("csiVolumeSnapshotsCompleted"),
		hooksFailed:       status.Int("hookStatus.hooksFailed") > 0, deleting: f.Deleting() || status.String("phase") == "Deleting",
	}
}

// local is false for a backup that was synced in from the bucket, whose object is made after its run.
func (b *backup) local() bool {
	if b.started.IsZero() {
		return true
	}
	return !b.created.IsZero() && !b.created.After(b.started.Add(clockSlack))
}

func (b *backup) began() time.Time { return cmp.Or(b.started, b.created) }

func (b *backup) running() bool {
	switch strings.TrimSuffix(b.phase, partiallyFailed) {
	case "New", "Queued", "ReadyToStart", "InProgress", "WaitingForPluginOperations", "Finalizing":
		return true
	}
	return false
}

func (b *backup) failed() bool { return b.phase == "Failed" || b.phase == "FailedValidation" }

// fault says why a backup that has neither failed nor is running can't be counted.
func (b *backup) fault() string {
	switch {
	case b.deleting || b.running() || b.failed():
		return ""
	case b.phase != completed && b.phase != partiallyFailed:
		return fmt.Sprintf("has the unknown phase %.40q", b.phase)
	case b.started.IsZero() || b.ended.Before(b.started) || b.expires.IsZero():
		return "lacks a start, completion or expiry time that can be read"
	}
	return ""
}

func (b *backup) usable() bool { return !b.deleting && !b.running() && !b.failed() && b.fault() == "" }

type schedule struct {
	spec
	cron, phase      string
	paused, deleting bool
}

func keepSchedule(f object.Fields) *schedule {
	return &schedule{
		spec: specOf(f.Map("spec.template")), cron: f.String("spec.schedule"), phase: f.String("status.phase"),
		paused: f.Bool("spec.paused"), deleting: f.Deleting(),
	}
}

type location struct {
	bucket                         source.Bucket
	prefix                         string
	available, readOnly, isDefault bool
}

func keepLocation(f object.Fields) *location {
	return &location{
		bucket: source.Bucket{
			Provider: path.Base(f.String("spec.provider")), Name: f.String("spec.objectStorage.bucket"), Region: f.String("spec.config.region"),
			Endpoint: cmp.Or(f.String("spec.config.s3Url"), f.String("spec.config.storageAccountURI"), f.String("spec.config.storeEndpoint")),
		},
		prefix: strings.Trim(f.String("spec.objectStorage.prefix"), "/"), isDefault: f.Bool("spec.default"),
		available: f.String("status.phase") == "Available" && !f.Deleting(), readOnly: f.String("spec.accessMode") == "ReadOnly",
	}
}

// transfer is one volume's way into or out of the bucket.
type transfer struct {
	// parent is the backup's or restore's name as a label.
	parent, parentUID    string
	claim                object.Key
	claimUID, snapshotID string
	// repository is the folder of the bucket that holds the data.
	repository  string
	done, files bool
	bytes       int64
	ended       time.Time
}

func transferOf(f object.Fields, parentKind, parentLabel string, claim object.Key) *transfer {
	t := &transfer{
		parent: label(f, parentLabel), claim: claim, claimUID: label(f, "velero.io/pvc-uid"),
		snapshotID: cmp.Or(f.String("status.snapshotID"), f.String("spec.snapshotID")),
		done:       f.String("status.phase") == completed && !f.Deleting(),
		bytes:      f.Int("status.progress.totalBytes"), ended: f.Time("status.completionTimestamp"),
	}
	for _, owner := range f.List("metadata.ownerReferences") {
		if owner.String("kind") == parentKind {
			t.parent, t.parentUID = asLabel(owner.String("name")), owner.String("uid")
		}
	}
	return t
}

func keepPodVolumeBackup(f object.Fields) *transfer {
	const annotation = "velero.io/pvc-name"
	claim := object.Key{Namespace: f.String("spec.pod.namespace"), Name: f.StringMap("metadata.annotations", annotation)[annotation]}
	t := transferOf(f, "Backup", backupLabel, claim)
	t.files, t.repository = true, cmp.Or(f.String("spec.uploaderType"), "restic")+"/"+claim.Namespace
	return t
}

func keepDataUpload(f object.Fields) *transfer {
	t := transferOf(f, "Backup", backupLabel, object.Key{Namespace: f.String("spec.sourceNamespace"), Name: f.String("spec.sourcePVC")})
	t.repository = "kopia/" + t.claim.Namespace
	return t
}

func keepPodVolumeRestore(f object.Fields) *transfer {
	t := transferOf(f, "Restore", "velero.io/restore-name", object.Key{})
	t.files, t.repository = true, cmp.Or(f.String("spec.uploaderType"), "restic")+"/"+f.String("spec.sourceNamespace")
	return t
}

func keepDataDownload(f object.Fields) *transfer {
	claim := object.Key{Namespace: f.String("spec.targetVolume.namespace"), Name: f.String("spec.targetVolume.pvc")}
	t := transferOf(f, "Restore", "velero.io/restore-name", claim)
	t.repository = "kopia/" + f.String("spec.sourceNamespace")
	return t
}

type restore struct {
	uid, backup string
	started     time.Time
}

func keepRestore(f object.Fields) *restore {
	return &restore{uid: f.String("metadata.uid"), backup: f.String("spec.backupName"), started: f.Time("status.startTimestamp")}
}

// differ is true of two UIDs only if both are known.
func differ(a, b string) bool { return a != "" && b != "" && a != b }
