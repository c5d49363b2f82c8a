package watch

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"highwater.dev/agent/internal/object"
)

// offer is how a kind is served. Its version is empty where it is not installed.
type offer struct {
	version   string
	watchable bool
}

// document is one discovery path's latest answer, which all kinds share.
type document struct {
	mutex sync.Mutex
	// fetched is on the wall clock.
	fetched time.Time
	err     error
	listing
}

// listing is an APIGroupList or an APIResourceList.
type listing struct {
	Groups    []metav1.APIGroup    `json:"groups"`
	Resources []metav1.APIResource `json:"resources"`
}

// discover finds the best version in which a kind is served. The API server answers the list of groups itself,
// and only the kind's own group is asked beyond that, so a broken aggregated API spoils nothing else.
// client-go's discovery package would link in every built-in type.
func (c *Cluster) discover(ctx context.Context, kind *object.Kind) (offer, error) {
	if kind.Group == "" {
		return offer{kind.Versions[0], true}, nil
	}
	root, err := c.listingAt(ctx, "/apis")
	i := slices.IndexFunc(root.Groups, func(g metav1.APIGroup) bool { return g.Name == kind.Group })
	if err != nil || i < 0 {
		return offer{}, err
	}
	var versions, unknown []string
	for _, v := range root.Groups[i].Versions {
		versions = append(versions, v.Version)
	}
	// Known versions come first, best first.
	for n, version := range slices.Concat(kind.Versions, versions) {
		known := n < len(kind.Versions)
		if !slices.Contains(versions, version) || !known && slices.Contains(kind.Versions, version) {
			continue
		}
		served, err := c.listingAt(ctx, "/apis/"+kind.Group+"/"+version)
		if err != nil {
			return offer{}, err
		}
		for _, r := range served.Resources {
			if r.Name == kind.Resource && known {
				return offer{version, slices.Contains(r.Verbs, "watch")}, nil
			} else if r.Name == kind.Resource {
				unknown = append(unknown, version)
			}
		}
	}
	if unknown != nil {
		return offer{}, fmt.Errorf("served only as %s, which this agent does not know: upgrade it", strings.Join(unknown, ", "))
	}
	return offer{}, nil
}

// listingAt is empty where the path does not exist. An answer serves all who ask in the same round.
func (c *Cluster) listingAt(ctx context.Context, path string) (listing, error) {
	held, _ := c.documents.LoadOrStore(path, &document{})
	d := held.(*document)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if age := time.Since(d.fetched); age < 0 || age > c.timing.Renew/10 {
		d.listing, d.err = c.fetch(ctx, path)
		d.fetched = time.Now().Round(0)
	}
	return d.listing, d.err
}

func (c *Cluster) fetch(ctx context.Context, path string) (found listing, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := c.rest.Get().AbsPath(path).SetHeader("Accept", "application/json").Do(ctx).Raw()
	if apierrors.IsNotFound(err) && path != "/apis" {
		return found, nil
	} else if err == nil {
		err = json.Unmarshal(body, &found)
	}
	return found, err
}
