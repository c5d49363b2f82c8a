package pgbackrest

import (
	"highwater.dev/agent/internal/bucket"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
)

// Place fills in where a copy lives, and is false if the config file does not say. region is the primary's.
func (c *Config) Place(point *report.Copy, key int, inventory *source.Inventory, region string) bool {
	switch repo := c.repository(key); {
	case repo.Place != nil:
		point.Place = *repo.Place
	case repo.Bucket != "":
		store := bucket.FromURL(repo.Bucket, repo.Endpoint)
		store.Region = repo.Region
		bucket.Locate(nil, inventory, store).Place(point, region)
	default:
		return false
	}
	return true
}
