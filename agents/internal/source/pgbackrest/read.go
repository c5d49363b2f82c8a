package pgbackrest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/textfile"
)

const (
	commandTimeout = 2 * time.Minute
	maxOutputBytes = 64 << 20
	maxLoggedBytes = 4 << 10
	clockTolerance = time.Minute
)

// Reading is what pgBackRest said at one moment.
type Reading struct {
	stanza stanza
	// Each repository with an archive has a listing, or else the reason why not.
	listings map[int]*listing
	unlisted map[int]error
}

// Read asks once. The text of its errors is fixed, and so safe to send. What the program said goes to the log.
func (c *Config) Read(ctx context.Context, log *slog.Logger) (*Reading, error) {
	text, err := c.fetch(ctx, log, c.InfoFile, "--output=json", "info")
	if err != nil {
		return nil, err
	}
	r := &Reading{listings: map[int]*listing{}, unlisted: map[int]error{}}
	if r.stanza, err = parseInfo(text, c.Stanza); err != nil {
		return nil, err
	}
	for _, repo := range r.stanza.Repo {
		if _, archive := r.stanza.current(repo.Key); archive.Max != "" {
			r.listings[repo.Key], r.unlisted[repo.Key] = c.list(ctx, log, repo.Key, archive.ID)
		}
	}
	return r, nil
}

func (c *Config) list(ctx context.Context, log *slog.Logger, key int, archiveID string) (*listing, error) {
	file, repo, folder := c.repository(key).ListingFile, fmt.Sprint("--repo=", key), "archive/"+c.Stanza
	if c.InfoFile != "" && file == "" {
		return nil, errors.New("it has no listingFile in the agent's config file")
	}
	text, err := c.fetch(ctx, log, file, repo, "--recurse", "repo-ls", folder)
	if err != nil {
		return nil, err
	}
	l := parseListing(string(text), archiveID)
	if len(l.segments) == 0 {
		return nil, errors.New("the listing is not that of repo-ls --recurse " + folder)
	}
	if l.timeline > 0 && c.InfoFile == "" {
		// Without the history, only a backup on the primary's own timeline is a base.
		if history, err := c.run(ctx, log, repo, "repo-get", fmt.Sprintf("%s/%s/%08X.history", folder, archiveID, l.timeline)); err == nil {
			l.forks = parseHistory(string(history))
		}
	}
	return l, nil
}

func (c *Config) fetch(ctx context.Context, log *slog.Logger, file string, args ...string) ([]byte, error) {
	if file == "" {
		return c.run(ctx, log, args...)
	}
	unreadable := errors.New("the file is missing or cannot be read")
	switch info, err := os.Stat(file); {
	case err != nil || !info.Mode().IsRegular():
		return nil, unreadable
	case time.Since(info.ModTime()) > c.MaxAge:
		return nil, fmt.Errorf("the file was not refreshed within %s", c.MaxAge)
	case time.Until(info.ModTime()) > clockTolerance:
		return nil, errors.New("the file is dated in the future")
	case info.Size() > maxOutputBytes:
		return nil, errTooLarge
	}
	text, err := textfile.Read(file)
	if err != nil {
		return nil, unreadable
	}
	return text, nil
}

var errTooLarge = fmt.Errorf("the output is larger than the limit of %d MiB", maxOutputBytes>>20)

func (c *Config) run(ctx context.Context, log *slog.Logger, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, min(commandTimeout, c.MaxAge))
	defer cancel()
	// Warnings would otherwise be mixed into the output.
	common := []string{"--stanza=" + c.Stanza, "--log-level-console=off", "--log-level-stderr=error"}
	command := exec.CommandContext(ctx, c.Command[0], slices.Concat(c.Command[1:], common, args)...)
	command.Env = slices.DeleteFunc(command.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "HIGHWATER_") })
	output, complaint := &capped{limit: maxOutputBytes}, &capped{limit: maxLoggedBytes}
	command.Stdout, command.Stderr, command.WaitDelay = output, complaint, time.Second
	err := command.Run()
	switch {
	case output.over:
		return nil, errTooLarge
	case err == nil:
		return output.kept.Bytes(), nil
	case ctx.Err() != nil:
		return nil, errors.New("the command did not end in time")
	}
	log.Warn("pgbackrest failed", "arguments", args, "error", err, "output", complaint.kept.String())
	return nil, errors.New("the command failed, and the agent's log says why")
}

// capped drops what is past its limit.
type capped struct {
	kept  bytes.Buffer
	limit int
	over  bool
}

func (c *capped) Write(data []byte) (int, error) {
	room := c.limit - c.kept.Len()
	c.over = c.over || len(data) > room
	c.kept.Write(data[:min(len(data), room)])
	return len(data), nil
}
