package watch

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"highwater.dev/agent/internal/object"
)

// discover returns the best version in which a kind is served, or "" if it is not installed.
// It asks only about the kind's own group, so that a broken aggregated API spoils nothing else.
// client-go's discovery package would link in every built-in type.
func (c *Cluster) discover(ctx context.Context, kind *object.Kind) (string, error) {
	if kind.Group == "" {
		return kind.Versions[0], nil
	}
	var group metav1.APIGroup
	if err := c.get(ctx, &group, "/apis", kind.Group); err != nil {
		return "", err
	}
	var served []string
	for _, version := range group.Versions {
		var list metav1.APIResourceList
		if err := c.get(ctx, &list, "/apis", kind.Group, version.Version); err != nil {
			return "", err
		}
		if slices.ContainsFunc(list.APIResources, func(r metav1.APIResource) bool { return r.Name == kind.Resource }) {
			served = append(served, version.Version)
		}
	}
	for _, version := range kind.Versions {
		if slices.Contains(served, version) {
			return version, nil
		}
	}
	if served != nil {
		return "", fmt.Errorf("served only as %s, which this agent does not know: upgrade it", strings.Join(served, ", "))
	}
	return "", nil
}

// get leaves into empty where the path does not exist.
func (c *Cluster) get(ctx context.Context, into any, path ...string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := c.rest.Get().AbsPath(path...).SetHeader("Accept", "application/json").Do(ctx).Raw()
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}
