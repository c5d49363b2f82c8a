// Package endpoint reads from a system's HTTP API. Its errors name the cause and the fix, and never a credential.
package endpoint

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/textfile"
)

const maxAnswerBytes = 32 << 20

// Access is the part of a config entry that says how to be let in. Embed it with `yaml:",inline"`.
type Access struct {
	CAFile       string `yaml:"caFile"`
	CertFile     string `yaml:"certFile"`
	KeyFile      string `yaml:"keyFile"`
	ServerName   string `yaml:"serverName"`
	TokenFile    string `yaml:"tokenFile"`
	User         string `yaml:"user"`
	PasswordFile string `yaml:"passwordFile"`
}

// Client makes GET requests. It follows no redirect, and uses no proxy.
type Client struct {
	access Access
	http   *http.Client
}

// CheckURL refuses an address that is not plain http or https. It never repeats the address.
func CheckURL(address string) error {
	switch parsed, err := url.Parse(address); {
	case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "":
		return errors.New("the address must start with http:// or https://")
	case parsed.User != nil:
		return errors.New("the address holds a user name: give user and passwordFile")
	}
	return nil
}

// TLS reads the certificates, from paths that are relative to the config file.
func (a Access) TLS(section config.Section) (*tls.Config, error) {
	settings := &tls.Config{ServerName: a.ServerName}
	if a.CAFile != "" {
		pem, err := os.ReadFile(section.Resolve(a.CAFile))
		if settings.RootCAs = x509.NewCertPool(); err != nil || !settings.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("caFile: %w", cmp.Or(err, errors.New("it holds no PEM certificate")))
		}
	}
	if a.CertFile != "" || a.KeyFile != "" {
		pair, err := tls.LoadX509KeyPair(section.Resolve(a.CertFile), section.Resolve(a.KeyFile))
		if err != nil {
			return nil, fmt.Errorf("certFile and keyFile: %w", err)
		}
		settings.Certificates = []tls.Certificate{pair}
	}
	return settings, nil
}

// New prepares a client. A token or password is read at each request, so that it can be rotated.
func New(access Access, section config.Section) (*Client, error) {
	settings, err := access.TLS(section)
	if err != nil {
		return nil, err
	}
	access.TokenFile, access.PasswordFile = section.Resolve(access.TokenFile), section.Resolve(access.PasswordFile)
	return &Client{access: access, http: &http.Client{
		Transport:     &http.Transport{TLSClientConfig: settings, MaxIdleConnsPerHost: 1},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// StatusError is an answer other than 200.
type StatusError struct {
	Where  string
	Status int
}

func (e *StatusError) Error() string {
	advice := "check the address, and the system's own log"
	if e.Status == http.StatusUnauthorized || e.Status == http.StatusForbidden {
		advice = "check the credential, and that it may read this"
	}
	return fmt.Sprintf("%s answered %d %s: %s", e.Where, e.Status, http.StatusText(e.Status), advice)
}

// Get returns the body of a 200.
func (c *Client) Get(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("its address cannot be read")
	}
	if err := c.authorise(request); err != nil {
		return nil, err
	}
	where := request.URL.Host + request.URL.Path
	response, err := c.http.Do(request)
	if err != nil {
		return nil, fmt.Errorf("cannot reach %s (%w): check the address, and that the agent may connect", where, cmp.Or(errors.Unwrap(err), err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, &StatusError{where, response.StatusCode}
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the answer of %s broke off: %w", where, err)
	case len(body) > maxAnswerBytes:
		return nil, fmt.Errorf("the answer of %s is over the limit of %d MiB", where, maxAnswerBytes>>20)
	}
	return body, nil
}

// GetJSON decodes the body of a 200.
func (c *Client) GetJSON(ctx context.Context, address string, into any) error {
	body, err := c.Get(ctx, address)
	if err == nil && json.Unmarshal(body, into) != nil {
		where, _, _ := strings.Cut(address, "?")
		return fmt.Errorf("the answer of %s is not the JSON that was expected: check that the address is that of the right service", where)
	}
	return err
}

func (c *Client) authorise(request *http.Request) error {
	file := cmp.Or(c.access.TokenFile, c.access.PasswordFile)
	if file == "" {
		return nil
	}
	content, err := textfile.Read(file)
	if err != nil {
		return err
	}
	if secret := strings.TrimSpace(string(content)); c.access.TokenFile != "" {
		request.Header.Set("Authorization", "Bearer "+secret)
	} else {
		request.SetBasicAuth(c.access.User, secret)
	}
	return nil
}
