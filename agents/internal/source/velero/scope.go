package velero

import (
	"path"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source"
)

const defaultTTL = 720 * time.Hour

// spec is a backup's, or a schedule's template. It predicts what a run will hold, and proves nothing.
type spec struct {
	namespaces, notNamespaces []string
	selectors                 []labels.Selector
	pods, claims, volumes     bool
	noSnapshots, moves        bool
	// allFiles makes file-system backup the default. Where filesStated is false, the server's flag decides.
	allFiles, filesStated bool
	// policy names a ConfigMap of rules, which the agent may not read.
	policy, location string
	ttl              time.Duration
}

func specOf(f object.Fields) spec {
	s := spec{
		namespaces: f.Strings("includedNamespaces"), notNamespaces: f.Strings("excludedNamespaces"),
		pods: takes(f, "Namespace", "pods", "pod", "po"), claims: takes(f, "Namespace", "persistentvolumeclaims", "persistentvolumeclaim", "pvc"),
		volumes:     takes(f, "Cluster", "persistentvolumes", "persistentvolume", "pv") && f.Get("includeClusterResources") != false,
		noSnapshots: f.Get("snapshotVolumes") == false, moves: f.Bool("snapshotMoveData"),
		allFiles:    f.Bool("defaultVolumesToFsBackup") || f.Bool("defaultVolumesToRestic"),
		filesStated: f.Has("defaultVolumesToFsBackup") || f.Has("defaultVolumesToRestic"),
		policy:      f.String("resourcePolicy.name"), location: f.String("storageLocation"),
	}
	if ttl, err := time.ParseDuration(f.String("ttl")); err == nil && ttl > 0 {
		s.ttl = ttl
	}
	if f.Has("labelSelector") {
		s.selectors = append(s.selectors, f.Map("labelSelector").Selector())
	}
	for _, selector := range f.List("orLabelSelectors") {
		s.selectors = append(s.selectors, selector.Selector())
	}
	return s
}

// takes applies the old and the new resource filters to a resource with several names.
func takes(f object.Fields, scope string, names ...string) bool {
	lists := func(field string) bool {
		return slices.ContainsFunc(f.Strings(field), func(entry string) bool {
			return entry == "*" || slices.Contains(names, strings.ToLower(entry))
		})
	}
	admits := func(field string) bool { return len(f.Strings(field)) == 0 || lists(field) }
	// A claim brings its volume along, whichever other cluster-wide resources are asked for.
	return admits("includedResources") && !lists("excludedResources") && !lists("excluded"+scope+"ScopedResources") &&
		(scope == "Cluster" || admits("includedNamespaceScopedResources"))
}

func matchesAny(patterns []string, namespace string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, namespace)
		return matched
	})
}

func excluded(set map[string]string) bool { return set["velero.io/exclude-from-backup"] == "true" }

func (s spec) selects(set map[string]string) bool {
	return !excluded(set) && (s.selectors == nil ||
		slices.ContainsFunc(s.selectors, func(selector labels.Selector) bool { return selector.Matches(labels.Set(set)) }))
}

func (s spec) takesPod(pod *source.Pod) bool { return s.pods && s.selects(pod.Labels) }

// covers says whether a claim is among what was asked for.
func (s spec) covers(c *claim) bool {
	namespace := c.Claim.Namespace
	if s.namespaces != nil && !matchesAny(s.namespaces, namespace) || matchesAny(s.notNamespaces, namespace) ||
		excluded(c.uses[0].workload.NamespaceLabels) || excluded(c.Labels) || !s.claims {
		return false
	}
	return s.selects(c.Labels) || slices.ContainsFunc(c.pods, s.takesPod)
}

func (s spec) wantsFiles(pod *source.Pod, c *claim) bool {
	lists := func(annotation string) bool {
		return slices.Contains(strings.Split(pod.Annotations[annotation], ","), pod.Mounts[c.Claim.Name])
	}
	if s.allFiles {
		return !lists("backup.velero.io/backup-volumes-excludes")
	}
	return lists("backup.velero.io/backup-volumes")
}

// csiDrivers names the driver that took over from each built-in type that Velero's plugins can snapshot.
var csiDrivers = map[string]string{
	"awsElasticBlockStore": "ebs.csi.aws.com", "gcePersistentDisk": "pd.csi.storage.gke.io", "azureDisk": "disk.csi.azure.com",
}

func (c *claim) canSnapshot() bool {
	return csiDrivers[c.Driver] != "" || c.Handle != "" && c.Driver != "efs.csi.aws.com" && c.Driver != "smb.csi.k8s.io"
}

// plan says whether a run would snapshot a claim that it covers, or else why it would not copy its files either.
func (s spec) plan(c *claim) (snapshot bool, skipped string) {
	if s.policy != "" {
		return c.canSnapshot(), ""
	}
	wanting := slices.DeleteFunc(slices.Clone(c.pods), func(pod *source.Pod) bool { return !s.wantsFiles(pod, c) })
	// One pod that asks for file-system backup turns the snapshot off, even if its files are then skipped.
	switch {
	case len(wanting) > 0 && c.Block:
		return false, "file-system backup skips block volumes"
	case len(wanting) > 0 && c.Driver == "hostPath":
		return false, "file-system backup skips hostPath volumes"
	case len(wanting) > 0 && !slices.ContainsFunc(wanting, func(pod *source.Pod) bool { return pod.Running && s.takesPod(pod) }):
		return false, "file-system backup needs a running pod that the backup includes"
	case len(wanting) > 0:
		return false, ""
	case s.noSnapshots:
		return false, "snapshots are turned off, and no pod opts the volume in to file-system backup"
	case !c.canSnapshot():
		return false, "its storage takes no snapshots, and no pod opts the volume in to file-system backup"
	case !s.volumes:
		return false, "its resource filters leave out PersistentVolumes"
	}
	return true, ""
}
