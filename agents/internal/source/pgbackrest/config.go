// Package pgbackrest reads pgBackRest's repositories for the PostgreSQL probe, which alone can date a log position.
// docs/sources/pgbackrest.md describes the method.
package pgbackrest

import (
	"cmp"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/bucket"
	"highwater.dev/agent/internal/report"
)

// Name is the source's name in reports.
const Name = "pgbackrest"

// Config says how to ask about one stanza: by Command, or by files that something else refreshes.
type Config struct {
	Stanza       string             `yaml:"stanza"`
	Command      []string           `yaml:"command"`
	InfoFile     string             `yaml:"infoFile"`
	Interval     time.Duration      `yaml:"interval"`
	MaxAge       time.Duration      `yaml:"maxAge"`
	Repositories []RepositoryConfig `yaml:"repositories"`
}

// RepositoryConfig holds what pgBackRest does not say of a repository.
type RepositoryConfig struct {
	Key         int           `yaml:"key"`
	Place       *report.Place `yaml:"place"`
	Bucket      string        `yaml:"bucket"`
	Region      string        `yaml:"region"`
	Endpoint    string        `yaml:"endpoint"`
	ListingFile string        `yaml:"listingFile"`
}

var stanzaName = regexp.MustCompile(`^\w[\w.-]{0,127}$`)

// Prepare fills in defaults, resolves paths and checks the rest. fail words an error about a key.
func (c *Config) Prepare(resolve func(string) string, fail func(at []any, format string, args ...any) error) error {
	c.Interval = cmp.Or(c.Interval, 30*time.Second)
	c.MaxAge = cmp.Or(c.MaxAge, max(5*time.Minute, 2*c.Interval))
	c.InfoFile = resolve(c.InfoFile)
	switch {
	case !stanzaName.MatchString(c.Stanza):
		return fail([]any{"stanza"}, "pgbackrest needs a stanza, of letters, digits, dots, hyphens and underscores")
	case (len(c.Command) == 0) == (c.InfoFile == ""):
		return fail(nil, "pgbackrest needs either command or infoFile")
	case c.Interval < time.Second:
		return fail([]any{"interval"}, "interval must be at least 1s")
	case c.MaxAge <= c.Interval:
		return fail([]any{"maxAge"}, "maxAge must be longer than interval (%s)", c.Interval)
	case len(c.Command) > 0:
		if strings.Contains(c.Command[0], "/") {
			c.Command[0] = resolve(c.Command[0])
		}
		if _, err := exec.LookPath(c.Command[0]); err != nil {
			return fail([]any{"command"}, "the program was not found: command is a list of the program and each argument")
		}
	}
	for i := range c.Repositories {
		r, at := &c.Repositories[i], []any{"repositories", i}
		r.ListingFile = resolve(r.ListingFile)
		switch {
		case r.Key < 1 || c.repository(r.Key) != r:
			return fail(at, "each repository needs its own key: 1 for repo1")
		case r.Place != nil && r.Bucket != "":
			return fail(at, "give place or bucket, not both")
		case r.Bucket == "" && r.Region+r.Endpoint != "":
			return fail(at, "region and endpoint go with bucket")
		case r.Bucket != "" && bucket.FromURL(r.Bucket, "").Provider == "":
			return fail(at, "bucket must be like s3://name, gs://name or https://account.blob.core.windows.net/name")
		case r.ListingFile != "" && c.InfoFile == "":
			return fail(at, "listingFile goes with infoFile")
		}
	}
	return nil
}

func (c *Config) repository(key int) *RepositoryConfig {
	if i := slices.IndexFunc(c.Repositories, func(r RepositoryConfig) bool { return r.Key == key }); i >= 0 {
		return &c.Repositories[i]
	}
	return &RepositoryConfig{}
}
