package postgres

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"

	"highwater.dev/agent/internal/source"
)

// serve returns a config entry for a database whose every connection goes to handle.
func serve(t *testing.T, name string, handle func(net.Conn)) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				handle(conn)
			}()
		}
	}()
	return fmt.Sprintf("  - {name: %s, passwordFile: password, members: [{name: a, dsn: host=127.0.0.1 port=%d sslmode=disable}]}\n",
		name, listener.Addr().(*net.TCPAddr).Port)
}

// refuseLogin repeats the password in its refusal, as a careless proxy might.
func refuseLogin(conn net.Conn) {
	backend := pgproto3.NewBackend(conn, conn)
	_, _ = backend.ReceiveStartupMessage()
	backend.Send(&pgproto3.AuthenticationCleartextPassword{})
	_ = backend.Flush()
	message, _ := backend.Receive()
	if given, ok := message.(*pgproto3.PasswordMessage); ok {
		backend.Send(&pgproto3.ErrorResponse{Severity: "FATAL", Code: "28P01", Message: "wrong password " + given.Password})
		_ = backend.Flush()
	}
}

// runProbe returns the probe, and a function that stops it and gives its log.
func runProbe(t *testing.T, entries string) (source.Probe, func() string) {
	t.Helper()
	var log bytes.Buffer
	p, err := Type.New(source.Settings{Config: section(t, entries), Log: slog.New(slog.NewTextHandler(&log, nil))})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { p.Run(ctx) })
	return p, func() string {
		cancel()
		running.Wait()
		return log.String()
	}
}

func TestRefusedLoginLeaksNoPassword(t *testing.T) {
	p, stop := runProbe(t, serve(t, "db", refuseLogin))
	p.Observe(t.Context(), &source.Inventory{})
	draft := source.NewDraft(time.Now(), &source.Inventory{})
	p.Contribute(draft)
	sent, _ := json.Marshal([]any{draft.Statuses(), draft.Workload(draft.Refs()[0])})
	for name, text := range map[string]string{"report": string(sent), "log": stop()} {
		if strings.Contains(text, secret) || !strings.Contains(text, string(errLogin)) {
			t.Errorf("the %s says %s", name, text)
		}
	}
}

func TestReportsDoNotWaitForAHungServer(t *testing.T) {
	hung, connected := context.WithCancel(t.Context())
	p, stop := runProbe(t, serve(t, "hung", func(conn net.Conn) {
		connected()
		_, _ = io.Copy(io.Discard, conn)
	}))
	p.Observe(hung, &source.Inventory{})
	p.Observe(t.Context(), &source.Inventory{})
	draft := source.NewDraft(time.Now(), &source.Inventory{})
	p.Contribute(draft)
	if status := draft.Statuses()[0]; status.OK || len(status.Workloads) != 1 || status.Workloads[0].Name != "hung" {
		t.Errorf("status is %+v", status)
	}
	// The poller logs when it gives up, so an empty log shows that the report came first.
	if log := stop(); log != "" {
		t.Errorf("the report waited for the connection to fail: %s", log)
	}
}
