package velero

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"highwater.dev/agent/internal/collect"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/csi"
	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/sourcetest"
)

var types = []source.ReaderType{kubernetes.Type, csi.Type, Type}

func TestGolden(t *testing.T) { sourcetest.Golden(t, types...) }

func viewOf(t *testing.T, name string) object.View {
	return sourcetest.View(t, types, "testdata/base", "testdata/"+name+".yaml")
}

func volumeOf(c *collect.Collector, view object.View, id string) *source.Volume {
	for _, volume := range c.Read(view, sourcetest.Now).Inventory.Volumes() {
		if volume.ID == id {
			return volume
		}
	}
	return nil
}

func expectLabels(t *testing.T, volume *source.Volume, want ...string) {
	t.Helper()
	var got []string
	for _, point := range volume.Points {
		got = append(got, point.Label)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s has %q, want %q", volume.ID, got, want)
	}
}

func backupNamed(view object.View, name string) *backup {
	return backups.Get(view, object.Key{Namespace: "velero", Name: name})
}

func TestRestoresThatBroughtDataBack(t *testing.T) {
	c, view := sourcetest.Collector(types...), viewOf(t, "restores/restores")
	for id, want := range map[string]string{"data": "300000000 in 300", "copy": "600000000 in 600", "files": "300000000 in 300", "empty": ""} {
		got := ""
		for _, r := range volumeOf(c, view, id).Restores {
			got += fmt.Sprint(r.Bytes, " in ", r.Seconds)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
	expectLabels(t, volumeOf(c, view, "copy"), "moved")
	expectLabels(t, volumeOf(c, view, "files"), "files")
	expectLabels(t, volumeOf(c, view, "empty"))
}

func TestDeletingAClaimChangesNoInference(t *testing.T) {
	c, view := sourcetest.Collector(types...), viewOf(t, "counters")
	volumeOf(c, view, "data")
	delete(view[kubernetes.Claims.Kind].Items, object.Key{Namespace: "shop", Name: "other"})
	expectLabels(t, volumeOf(c, view, "data"), "two-of-two (inferred)", "one-and-files (inferred)")
}

func TestASnapshotThatWasSeenOutlivesItsObjects(t *testing.T) {
	c, view := sourcetest.Collector(types...), viewOf(t, "listed-by-csi")
	volumeOf(c, view, "data")
	for _, kind := range csi.Type.Kinds {
		clear(view[kind].Items)
	}
	b := backupNamed(view, "running")
	b.phase, b.ended = partiallyFailed, sourcetest.Now
	expectLabels(t, volumeOf(c, view, "data"), "", "running")
	expectLabels(t, volumeOf(sourcetest.Collector(types...), view, "data"), "kept (inferred)")
}

func TestAnUnknownPhaseIsAFindingAndNoCopy(t *testing.T) {
	c, view := sourcetest.Collector(types...), viewOf(t, "synced-in")
	backupNamed(view, "ours").phase = "Archived"
	expectLabels(t, volumeOf(c, view, "data"))
	if got := sourcetest.Describe(c.Read(view, sourcetest.Now)); !strings.Contains(got, `velero/ours has the unknown phase \"Archived\"`) {
		t.Error(got)
	}
}

type fakeBuckets struct {
	folders map[string]source.Folder
	volumes map[string]source.VeleroVolume
}

func (fakeBuckets) Relies(source.Bucket, report.WorkloadRef) {}

func (fakeBuckets) Facts(source.Bucket) (source.BucketFacts, bool) {
	return source.BucketFacts{LockRead: true, Lockable: true}, true
}

func (f fakeBuckets) Folder(_ source.Bucket, prefix string, _ time.Time) (source.Folder, bool) {
	return f.folders[prefix], true
}

func (f fakeBuckets) VeleroVolumes(_ source.Bucket, key string, _ time.Time) ([]source.VeleroVolume, bool) {
	entry, found := f.volumes[strings.Split(key, "/")[2]]
	return []source.VeleroVolume{entry}, found
}

func entry(volume, result string) source.VeleroVolume {
	return source.VeleroVolume{Namespace: "shop", Claim: "data", Volume: volume, Method: "CSISnapshot", Result: result}
}

func TestVolumeInfoReplacesInference(t *testing.T) {
	c := collect.New(types, source.Settings{Buckets: fakeBuckets{volumes: map[string]source.VeleroVolume{
		"two-of-two": entry("pvc-uid-data", "failed"), "one-of-two": entry("pvc-uid-data", "succeeded"),
		"three-of-two": entry("pvc-another", "succeeded"), "one-and-files": entry("pvc-uid-data", ""),
		"their-snapshots": entry("pvc-another", "succeeded"), "theirs": entry("pvc-uid-data", "succeeded"),
	}, folders: map[string]source.Folder{"prod/backups/ours/": {Empty: true}}}})
	expectLabels(t, volumeOf(c, viewOf(t, "counters"), "data"), "one-and-files (inferred)", "one-of-two")
	expectLabels(t, volumeOf(c, viewOf(t, "synced-in"), "data"), "theirs")
}

func TestALockEndsWithTheFirstObjectThatTheBackupMayNeed(t *testing.T) {
	soon, late := sourcetest.Now.Add(time.Hour), sourcetest.Now.Add(9*time.Hour)
	for _, each := range [][3]time.Time{{late, soon, soon}, {soon, late, soon}, {late, {}, {}}, {{}, late, {}}} {
		c := collect.New(types, source.Settings{Buckets: fakeBuckets{folders: map[string]source.Folder{
			"prod/backups/moved/": {LockedUntil: each[0]}, "prod/backups/csi/": {LockedUntil: late}, "prod/kopia/shop/": {LockedUntil: each[1]},
		}}})
		points := volumeOf(c, viewOf(t, "methods"), "data").Points
		if moved, snapshot := points[1], points[3]; !moved.LockedUntil.Equal(each[2]) || moved.LockUnknown != "" || !snapshot.LockedUntil.IsZero() {
			t.Errorf("%v: got %+v and %+v", each, moved, snapshot)
		}
	}
}
