package ceph

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
)

const addons = "replication.storage.openshift.io"

var v1alpha1 = []string{"v1alpha1"}

var (
	replications = object.Define(object.Kind{
		Group: addons, Name: "VolumeReplication", Resource: "volumereplications", Versions: v1alpha1, Optional: true,
	}, keepReplication)
	// Of a class, only its interval is kept.
	replicationClasses = object.Define(object.Kind{
		Group: addons, Name: "VolumeReplicationClass", Resource: "volumereplicationclasses", Versions: v1alpha1, Optional: true,
	}, func(f object.Fields) *time.Duration {
		return new(intervalOf(f.String("spec.parameters.schedulingInterval")))
	})
	groups = object.Define(object.Kind{
		Group: "ramendr.openshift.io", Name: "VolumeReplicationGroup", Resource: "volumereplicationgroups", Versions: v1alpha1, Optional: true,
	}, keepGroup)
)

// intervalOf reads a count of m, h or d. Anything else is zero.
func intervalOf(text string) time.Duration {
	for suffix, unit := range map[string]time.Duration{"m": time.Minute, "h": time.Hour, "d": 24 * time.Hour} {
		if digits, found := strings.CutSuffix(text, suffix); found {
			if n, err := strconv.ParseUint(digits, 10, 16); err == nil {
				return time.Duration(n) * unit
			}
		}
	}
	return 0
}

// transfer is the last that a peer received in full.
type transfer struct {
	cut  time.Time
	took time.Duration
}

func transferOf(status object.Fields) transfer {
	took, _ := time.ParseDuration(status.String("lastSyncDuration"))
	return transfer{status.Time("lastSyncTime"), took}
}

// role is which end of a mirror an object is. Neither is set while that changes.
type role struct{ primary, secondary bool }

func roleOf(f object.Fields) role {
	wanted, state := f.String("spec.replicationState"), f.String("status.state")
	return role{wanted == "primary" && state == "Primary" && !f.Deleting(), wanted == "secondary" || wanted == "resync" || state == "Secondary"}
}

func conditionIs(f object.Fields, name, status string) bool {
	for _, condition := range f.List("status.conditions") {
		if condition.String("type") == name {
			return condition.String("status") == status
		}
	}
	return false
}

type replication struct {
	role
	transfer
	key        object.Key
	uid, class string
	// claim is empty where a group of claims is mirrored.
	claim    string
	troubled bool
}

func keepReplication(f object.Fields) *replication {
	r := &replication{
		role: roleOf(f), transfer: transferOf(f.Map("status")), key: f.Key(),
		uid: cmp.Or(f.String("metadata.uid"), f.Key().String()), class: f.String("spec.volumeReplicationClass"),
		troubled: conditionIs(f, "Degraded", "True") || conditionIs(f, "Resyncing", "True") || conditionIs(f, "Replicating", "False"),
	}
	if f.String("spec.dataSource.kind") == "PersistentVolumeClaim" {
		r.claim = f.String("spec.dataSource.name")
	}
	return r
}

// group is Ramen's VolumeReplicationGroup.
type group struct {
	role
	key        object.Key
	namespaces []string
	// async is unset for Metro DR, where the clusters share one external Ceph.
	async          bool
	interval       time.Duration
	objectsUnsaved bool
	claims         map[object.Key]protectedClaim
}

type protectedClaim struct {
	transfer
	byVolSync bool
}

func keepGroup(f object.Fields) *group {
	g := &group{
		role: roleOf(f), key: f.Key(), namespaces: append(f.Strings("spec.protectedNamespaces"), f.Key().Namespace),
		async: f.Has("spec.async"), interval: intervalOf(f.String("spec.async.schedulingInterval")),
		objectsUnsaved: !conditionIs(f, "ClusterDataProtected", "True"), claims: map[object.Key]protectedClaim{},
	}
	for _, each := range f.List("status.protectedPVCs") {
		claim := protectedClaim{transferOf(each), each.Bool("protectedByVolSync")}
		// VolSync gives the end of a run, which is later than its cut.
		if claim.byVolSync && claim.took > 0 && !claim.cut.IsZero() {
			claim.cut = claim.cut.Add(-claim.took).Truncate(time.Millisecond)
		} else if claim.byVolSync {
			claim.cut = time.Time{}
		}
		g.claims[object.Key{Namespace: cmp.Or(each.String("namespace"), g.key.Namespace), Name: each.String("name")}] = claim
	}
	return g
}
