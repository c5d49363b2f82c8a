package pgbackrest

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var quiet = slog.New(slog.DiscardHandler)

func TestOnlyAFreshAndWholeFileIsRead(t *testing.T) {
	good := infoOf(name(1, 2), backupIn(2, full, ""))
	for _, c := range []struct {
		text string
		age  time.Duration
		want string
	}{
		{good, 0, "<nil>"}, {"\ufeff" + good + "\r\n", 0, "<nil>"}, {good, time.Hour, "not refreshed within 5m"}, {good, -time.Hour, "future"},
		{good[:50], 0, "not that of info"}, {"stanza: db\n", 0, "not that of info"}, {"[]", 0, "no stanza db"},
	} {
		config := Config{Stanza: "db", InfoFile: filepath.Join(t.TempDir(), "info.json"), MaxAge: 5 * time.Minute}
		if os.WriteFile(config.InfoFile, []byte(c.text), 0o600) != nil || os.Chtimes(config.InfoFile, time.Time{}, time.Now().Add(-c.age)) != nil {
			t.Fatal("cannot write the file")
		}
		if _, err := config.Read(t.Context(), quiet); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%.20q at age %s: got %v, want %s", c.text, c.age, err, c.want)
		}
	}
}

func TestAProgramGetsNoTokenAndItsWordsAreNotSent(t *testing.T) {
	t.Setenv("HIGHWATER_TOKEN", "token")
	c := Config{Stanza: "db", MaxAge: time.Minute, Command: []string{"sh", "-c", `printf %s "$HIGHWATER_TOKEN$0"`, "a b;$c"}}
	if got, err := c.run(t.Context(), quiet); string(got) != "a b;$c" {
		t.Errorf("got %q, %v", got, err)
	}
	c.Command = []string{"sh", "-c", "echo s3cret >&2; exit 1"}
	if _, err := c.Read(t.Context(), quiet); err == nil || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got %v", err)
	}
}

func TestBadConfigIsRefused(t *testing.T) {
	with := func(repos ...RepositoryConfig) Config {
		return Config{Stanza: "db", InfoFile: "f", Repositories: repos}
	}
	for want, c := range map[string]Config{
		"needs a stanza":      {Stanza: "--db", InfoFile: "f"},
		"either command":      {Stanza: "db"},
		"was not found":       {Stanza: "db", Command: []string{"pgbackrest info"}},
		"longer than":         {Stanza: "db", InfoFile: "f", MaxAge: time.Second},
		"its own key":         with(RepositoryConfig{Key: 1}, RepositoryConfig{Key: 1}),
		"bucket must be like": with(RepositoryConfig{Key: 1, Bucket: "backups"}),
	} {
		err := c.Prepare(func(path string) string { return path }, func(_ []any, format string, args ...any) error { return fmt.Errorf(format, args...) })
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
