package kubernetes

// Allowed picks the labels that may leave the cluster, for a source that makes a workload of its own object.
func Allowed(labels map[string]string, patterns []string) map[string]string {
	return allowed(labels, patterns)
}
