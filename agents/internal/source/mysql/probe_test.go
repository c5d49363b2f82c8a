package mysql

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	driver "github.com/go-sql-driver/mysql"

	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/source"
)

const secret = "s3cret-word"

// section puts the entries at line 3 of a config file, beside a file called "password".
func section(t *testing.T, entries string) config.Section {
	t.Helper()
	folder := t.TempDir()
	for name, text := range map[string]string{"agent.yaml": "mysql:\n  databases:\n" + entries, "password": secret} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	sections, err := config.Load(filepath.Join(folder, "agent.yaml"), []string{sourceName})
	if err != nil {
		t.Fatal(err)
	}
	return sections[sourceName]
}

func TestBadConfigNamesTheLineAndNoPassword(t *testing.T) {
	for dsn, want := range map[string]string{
		"mysql://u:" + secret + "@a":      ":6: a dsn must not hold a password",
		"u:" + secret + "@tcp(a:3306)/db": ":6: a dsn looks like",
		"mysql://u@a?tls=maybe":           ":6: a dsn looks like",
		"mysql://u@:3306":                 ":6: a member's dsn needs a host",
		"":                                `:5: member "a" needs a dsn`,
	} {
		_, err := readConfig(section(t, "  - name: db\n    members:\n    - name: a\n      dsn: '"+dsn+"'"))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
			t.Errorf("%s: got %v, want %s", dsn, err, want)
		}
	}
}

func TestBadServersFailWithTheirCauseAndNoPassword(t *testing.T) {
	refusal := "\xff\x15\x04#28000wrong password " + secret
	var entries string
	for name, greeting := range map[string]string{
		"hangs": "", "babbles": "HTTP/1.1 400 Bad Request\r\n\r\n", "refuses": string([]byte{byte(len(refusal)), 0, 0, 0}) + refusal,
	} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		go func() {
			for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
				_, _ = io.WriteString(conn, greeting)
				defer conn.Close()
			}
		}()
		entries += fmt.Sprintf("  - {name: %s, passwordFile: password, members: [{name: a, dsn: 'mysql://u@%s'}]}\n", name, listener.Addr())
	}
	var log bytes.Buffer
	p, err := newProbe(source.Settings{Config: section(t, entries), Log: slog.New(slog.NewTextHandler(&log, nil))})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	draft := source.NewDraft(time.Now(), &source.Inventory{})
	go func() {
		defer stop()
		p.Observe(ctx, draft.Inventory)
		p.Contribute(draft)
	}()
	p.Run(ctx)
	status := draft.Statuses()[0]
	if status.OK || len(status.Workloads) != 3 || !strings.Contains(status.Error, string(errLogin)) || !strings.Contains(status.Error, string(errUnreachable)) {
		t.Errorf("got %+v", status)
	}
	if text := log.String() + status.Error; strings.Contains(text, secret) || !strings.Contains(text, "***") {
		t.Errorf("the password is not hidden in %s", text)
	}
}

func TestUnusableAnswers(t *testing.T) {
	for want, answer := range map[problem]error{errNonsense: nil, errNoGrant: &driver.MySQLError{Number: privilegeNeeded}} {
		if _, err := read(func(string) ([]row, error) { return nil, answer }); classify(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
