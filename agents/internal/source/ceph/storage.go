package ceph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/kubernetes"
)

// judgement holds for every volume in the same pools. Without storage, the user is still asked where they live.
type judgement struct {
	storage  *report.Storage
	place    report.Place
	doubt    string
	warnings [][2]string
}

func (j *judgement) warnf(code, format string, args ...any) *judgement {
	j.warnings = append(j.warnings, [2]string{code, fmt.Sprintf(format, args...)})
	return j
}

// placeVolume puts a pool's pieces beneath the primary, and returns why they can't be trusted.
func (s *scan) placeVolume(w *source.Workload, volume *source.Volume) (doubt string) {
	attributes := kubernetes.AttributesOf(s.view, volume)
	c := s.clusters[attributes["clusterID"]]
	if c == nil {
		return ""
	}
	if c.external {
		s.placeOutside(w, volume, c)
		return ""
	}
	fileSystem := ""
	if isFile(volume) {
		fileSystem = cmp.Or(attributes["fsName"], "with no name")
	}
	key := [4]string{c.key.Namespace, fileSystem, attributes["pool"], attributes["dataPool"]}
	if s.judged[key] == nil {
		pools, missing := s.poolsOf(c, fileSystem, attributes)
		if missing != "" {
			s.judged[key] = new(judgement).warnf("ceph-pool-unknown", "Rook describes no %s in namespace %s, so its replicas do not count.", missing, c.key.Namespace)
		} else {
			s.judged[key] = s.judge(c, pools)
		}
	}
	j := s.judged[key]
	for _, warning := range j.warnings {
		w.Warnf(warning[0], "%s", warning[1])
	}
	if j.storage != nil {
		volume.Settle(j.place, j.storage)
	}
	return j.doubt
}

// placeOutside knows only that an external Ceph is on none of this cluster's nodes.
func (s *scan) placeOutside(w *source.Workload, volume *source.Volume, c *cluster) {
	if doubt := c.doubt(s.now); doubt != "" {
		w.Warnf("ceph-status-stale", "%s, so it is not known to be outside the cluster. Check the Rook operator's log.", doubt)
		return
	}
	if failing := c.failing(slices.Concat(degradedChecks, lastCopyChecks)); len(failing) > 0 {
		w.Warnf("ceph-degraded", "The external Ceph of %s is degraded (%s). Run ceph health detail there.", c.key, strings.Join(failing, ", "))
	}
	volume.Relocate(report.Place{Node: report.Any, Cluster: report.Any})
	volume.Primary.Question = &report.Question{Kind: report.VolumePlace, Subject: report.Clip("external Ceph of "+c.key.String(), report.MaxNameBytes)}
}

// poolsOf lists every pool that a volume needs, with that of its data first.
func (s *scan) poolsOf(c *cluster, fileSystem string, attributes map[string]string) (pools []*pool, missing string) {
	if fileSystem != "" {
		fs := fileSystems.Get(s.view, object.Key{Namespace: c.key.Namespace, Name: fileSystem})
		if fs == nil {
			return nil, "file system " + fileSystem
		}
		i := slices.IndexFunc(fs.data, func(p *pool) bool { return attributes["pool"] == "" || p.name == attributes["pool"] })
		if i < 0 {
			return nil, fmt.Sprintf("data pool %q of file system %s", attributes["pool"], fileSystem)
		}
		// The default pool holds a part of every file's metadata.
		return []*pool{fs.data[i], fs.data[0], fs.metadata}, ""
	}
	for _, name := range []string{cmp.Or(attributes["dataPool"], attributes["pool"]), attributes["pool"]} {
		p := blockPools.Get(s.view, object.Key{Namespace: c.key.Namespace, Name: name})
		if p == nil {
			return nil, fmt.Sprintf("pool %q", name)
		}
		pools = append(pools, p)
	}
	return pools, ""
}

func (s *scan) judge(c *cluster, pools []*pool) *judgement {
	j := &judgement{}
	found := s.daemons[c.key.Namespace]
	if found == nil || !slices.ContainsFunc(found.osds, func(osd daemon) bool { return osd.place.Node != "" }) {
		return j.warnf("ceph-no-osd", "No OSD pod of CephCluster %s was seen on a node, so its replicas do not count.", c.key)
	}
	doubt := c.doubt(s.now)
	var layouts []layout
	for _, p := range pools {
		if p.pieces == 0 {
			return j.warnf("ceph-pool-unknown", "Ceph pool %s has no size, so its replicas do not count.", p.name)
		}
		if !p.applied && doubt == "" {
			doubt = fmt.Sprintf("Rook has not applied the spec of pool %s in namespace %s", p.name, c.key.Namespace)
		}
		layouts = append(layouts, layoutOf(c, *p, found.osds))
	}
	l := weakest(layouts)
	j.storage, j.place, j.doubt = l.storage(votersOf(c, found.monitors)), l.span(), doubt
	switch failing := c.failing(slices.Concat(degradedChecks, lastCopyChecks)); {
	case len(failing) > 0:
		j.warnf("ceph-degraded", "CephCluster %s is degraded (%s), so pool %s counts with %d of its %d copies or chunks. Run ceph health detail.",
			c.key, strings.Join(failing, ", "), l.name, l.present, l.pieces)
	case l.present < l.pieces:
		j.warnf("ceph-undersized", "Ceph pool %s counts with %d of its %d copies or chunks, as too few of its failure domains (%s) have a ready OSD.",
			l.name, l.present, l.pieces, l.domain)
	case l.pieces == l.needed:
	case !l.survives(node) && len(namesOf(l.osds, node)) > 1:
		j.warnf("ceph-one-node", "Ceph pool %s (failure domain %s) may keep too much of an object on one node. Use failure domain host, with each CRUSH host on a node of its own.", l.name, l.domain)
	case !l.survives(zone) && len(namesOf(l.osds, zone)) > 1:
		j.warnf("ceph-one-zone", "Ceph pool %s (failure domain %s) may keep too much of an object in one zone. Use failure domain zone, with a zone for each copy or chunk.", l.name, l.domain)
	}
	return j
}
