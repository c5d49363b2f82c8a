package postgres

import (
	"context"
	"crypto/tls"
	"errors"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"highwater.dev/agent/internal/password"
)

// problem is an error whose text is fixed, and so safe to send.
type problem string

func (p problem) Error() string { return string(p) }

const (
	errBadDSN       problem = "the dsn cannot be read: check its syntax and the files that it names"
	errDSNPassword  problem = "a dsn must not hold a password: use passwordFile or passwordEnv"
	errDSNHosts     problem = "a dsn must name one server: list each as a member"
	errPasswordFile problem = "the password file cannot be read"
	errLogin        problem = "the login was refused"
	errNoDatabase   problem = "the database in the dsn does not exist"
	errCertificate  problem = "the server's certificate was not accepted"
	errNoGrant      problem = "the role lacks pg_monitor: GRANT pg_monitor TO the probe's role"
	errTooOld       problem = "PostgreSQL 13 or later is needed"
	errUnreachable  problem = "the server cannot be reached or does not answer"
)

// classify never passes on the driver's text, which names hosts and users and changes between attempts.
func classify(err error) problem {
	if known, ok := errors.AsType[problem](err); ok {
		return known
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return errCertificate
	}
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case !ok || strings.HasPrefix(refusal.Code, "57"):
		return errUnreachable
	case strings.HasPrefix(refusal.Code, "28"):
		return errLogin
	case refusal.Code == "3D000":
		return errNoDatabase
	}
	return problem("the server answered with SQLSTATE " + strconv.QuoteToASCII(refusal.Code[:min(len(refusal.Code), 5)]))
}

var passwordKeyword = regexp.MustCompile(`(^|\s|')(ssl)?password\s*=`)

func asURL(dsn string) (*url.URL, bool) {
	parsed, err := url.Parse(dsn)
	return parsed, err == nil && (parsed.Scheme == "postgres" || parsed.Scheme == "postgresql")
}

func checkDSN(dsn string) error {
	if parsed, ok := asURL(dsn); ok {
		if _, set := parsed.User.Password(); set || parsed.Query().Has("password") || parsed.Query().Has("sslpassword") {
			return errDSNPassword
		}
	} else if passwordKeyword.MatchString(dsn) {
		return errDSNPassword
	}
	parsed, err := pgx.ParseConfig(dsn)
	if err != nil {
		return errBadDSN
	}
	for _, fallback := range parsed.Fallbacks {
		if fallback.Host != parsed.Host || fallback.Port != parsed.Port {
			return errDSNHosts
		}
	}
	return nil
}

// withHost edits the text and not the parsed form, since the driver drops TLS from a dsn with no host.
func withHost(dsn, ip string) string {
	parsed, ok := asURL(dsn)
	if !ok {
		return dsn + " host=" + ip
	}
	query := parsed.Query()
	query.Set("host", ip)
	parsed.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")
	return parsed.String()
}

func connect(ctx context.Context, dsn string, source password.Source, timeout time.Duration) (*pgx.Conn, error) {
	settings, err := pgx.ParseConfig(dsn)
	if err != nil {
		return nil, errBadDSN
	}
	secret, err := source.Read()
	if err != nil {
		return nil, errPasswordFile
	}
	if secret != "" {
		settings.Password = secret
	}
	settings.RuntimeParams["application_name"] = "highwater-agent"
	settings.RuntimeParams["default_transaction_read_only"] = "on"
	settings.RuntimeParams["default_transaction_isolation"] = "read committed"
	settings.RuntimeParams["search_path"] = "pg_catalog"
	settings.RuntimeParams["statement_timeout"] = strconv.FormatInt(timeout.Milliseconds(), 10)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return pgx.ConnectConfig(ctx, settings)
}

func disconnect(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = conn.Close(ctx) // The socket is closed even when the goodbye fails.
}
