package ceph

import (
	"fmt"
	"slices"
	"time"
)

// staleAfter is five of Rook's checks, at its default interval.
const staleAfter = 5 * time.Minute

var (
	// Under degradedChecks, each write still reaches min_size pieces.
	degradedChecks = []string{"PG_DEGRADED", "OSD_DOWN", "PG_RECOVERY_FULL", "PG_BACKFILL_FULL", "PG_DEGRADED_FULL"}
	// Under lastCopyChecks, some data may have no piece to spare.
	lastCopyChecks = []string{"PG_AVAILABILITY", "PG_DAMAGED", "OBJECT_UNFOUND", degradedStretch, "RECOVERING_STRETCH_MODE"}
)

const degradedStretch = "DEGRADED_STRETCH_MODE"

func (c *cluster) fails(checks ...string) bool { return len(c.failing(checks)) > 0 }

func (c *cluster) failing(checks []string) []string {
	return slices.DeleteFunc(slices.Clone(c.checks), func(check string) bool { return !slices.Contains(checks, check) })
}

// doubt says why the status tells nothing of the data now.
func (c *cluster) doubt(now time.Time) string {
	limit := max(staleAfter, 2*c.checkEvery)
	switch {
	case c.checked.IsZero() || now.Sub(c.checked).Abs() > limit:
		return fmt.Sprintf("CephCluster %s has no recent health check", c.key)
	// Rook writes "error" where it cannot reach Ceph, and only a manager knows the state of placement groups.
	case c.fails("error", "MGR_DOWN"),
		c.health != "HEALTH_OK" && (len(c.checks) == 0 || c.health != "HEALTH_WARN" && c.health != "HEALTH_ERR"):
		return fmt.Sprintf("CephCluster %s does not show the state of its data", c.key)
	}
	return ""
}

// floorOf is the min_size in force.
func (c *cluster) floorOf(p pool) int {
	switch {
	case c.fails(degradedStretch):
		return p.needed
	case p.minSize > 0:
		return min(max(p.minSize, p.needed), p.pieces)
	case p.needed > 1:
		return p.needed + min(1, max(0, p.pieces-p.needed-1))
	case c.defaultMinSize > 0:
		return min(c.defaultMinSize, p.pieces)
	}
	return p.pieces - p.pieces/2
}

// piecesOf is how many pieces every object is sure to have. Health is of the whole cluster, so it counts for each pool.
func (c *cluster) piecesOf(p pool, osds []daemon) int {
	up, down := map[string]map[string]bool{}, map[string]bool{}
	for _, osd := range osds {
		if osd.up {
			add(up, osd.bucket(p.domain), osd.bucket(p.subDomain))
		} else {
			down[osd.bucket(p.domain)] = true
		}
	}
	pieces := min(p.pieces, p.roomIn(up))
	if c.fails(degradedChecks...) {
		pieces = min(pieces, c.floorOf(p), p.pieces-max(1, len(down)*p.perDomain))
	}
	if c.fails(lastCopyChecks...) {
		pieces = 0
	}
	return max(pieces, p.needed)
}
