package kubernetes

import (
	"path"
	"slices"
	"strings"

	"highwater.dev/agent/internal/object"
)

// systemPaths belong to the node, so a pod that mounts one keeps no data of its own there.
var systemPaths = []string{
	"/boot", "/dev", "/etc", "/lib", "/proc", "/run", "/sys", "/usr", "/opt/cni", "/var/log", "/var/run",
	"/var/lib/cni", "/var/lib/containerd", "/var/lib/docker", "/var/lib/kubelet",
}

// dataPathsOf lists the folders of the node that a pod can write its own data to.
func dataPathsOf(spec object.Fields) []string {
	var paths []string
	for _, volume := range spec.List("volumes") {
		folder := path.Clean("/" + volume.String("hostPath.path"))
		isFolder := slices.Contains([]string{"", "Directory", "DirectoryOrCreate"}, volume.String("hostPath.type"))
		isSystem := folder == "/" || slices.ContainsFunc(systemPaths, func(p string) bool { return strings.HasPrefix(folder+"/", p+"/") })
		if isFolder && !isSystem && isWritten(spec, volume.String("name")) {
			paths = append(paths, folder)
		}
	}
	return paths
}

func isWritten(spec object.Fields, volume string) bool {
	for _, container := range slices.Concat(spec.List("containers"), spec.List("initContainers")) {
		for _, mount := range container.List("volumeMounts") {
			if mount.String("name") == volume && !mount.Bool("readOnly") {
				return true
			}
		}
	}
	return false
}
