package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	// scratchName is the schema or table by which a benchmark knows its own leftovers.
	scratchName    = "highwater_bench"
	scratchComment = "Scratch data of highwater-agent bench"
	connectTimeout = 15 * time.Second
	// Two databases must be cleaned within a Job's grace period.
	cleanupPatience = 30 * time.Second
)

// Database is a scratch database that has been claimed.
type Database interface {
	// Fill creates the tool's tables.
	Fill(ctx context.Context) error
	Measure(ctx context.Context) (string, error)
	// Release drops what was created.
	Release() error
}

// Load is what pgbench and sysbench are both told.
type Load struct {
	Address  *url.URL
	Password string
	Clients  int
	Duration time.Duration
	Progress io.Writer
}

// ParseAddress never repeats the text in an error, as it may hold a password.
func ParseAddress(text string, schemes ...string) (*url.URL, error) {
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil || !slices.Contains(schemes, address.Scheme) || address.Hostname() == "" ||
		address.User.Username() == "" || len(address.Path) < 2 {
		return nil, fmt.Errorf("give an address such as %s://user@host/scratch", schemes[0])
	}
	_, hasPassword := address.User.Password()
	for key := range address.Query() {
		hasPassword = hasPassword || strings.Contains(strings.ToLower(key), "password")
	}
	if hasPassword {
		return nil, errors.New("the address holds a password: put that in HIGHWATER_DB_PASSWORD")
	}
	return address, nil
}

// Name tells one database from another.
func (l Load) Name() string { return l.Address.Host + l.Address.Path }

func (l Load) holdsForeign(object string) error {
	return fmt.Errorf("%s holds %q, which no benchmark created: give an empty database", l.Name(), object)
}

func (l Load) inUse() error { return fmt.Errorf("another benchmark is using %s", l.Name()) }

func (l Load) cleanUp(drop func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), cleanupPatience)
	defer cancel()
	if err := drop(ctx); err != nil {
		return fmt.Errorf("%s was not cleaned, which the next run will do: %w", l.Name(), err)
	}
	return nil
}
