package kafka

import (
	"cmp"
	"crypto/tls"
	"errors"
	"net"
	"regexp"
	"strconv"
	"strings"

	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/endpoint"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/textfile"
)

// legalName is Kafka's rule for a topic, and serves for a cluster too.
var legalName = regexp.MustCompile(`^[\w.-]{1,249}$`)

type cluster struct {
	Name    string          `yaml:"name"`
	Brokers []string        `yaml:"brokers"`
	TLS     bool            `yaml:"tls"`
	SASL    string          `yaml:"sasl"`
	Access  endpoint.Access `yaml:",inline"`
	// Place is that of brokers which are not pods of this cluster.
	Place report.Place `yaml:"place"`
	// Racks gives the zone of each rack that is not named after one.
	Racks map[string]string `yaml:"racks"`

	tls *tls.Config
}

func readConfig(section config.Section) (map[string]*cluster, error) {
	var parsed struct {
		Clusters []cluster `yaml:"clusters"`
	}
	if err := section.Decode(&parsed); err != nil {
		return nil, err
	}
	clusters := map[string]*cluster{}
	for i := range parsed.Clusters {
		c := &parsed.Clusters[i]
		if key, err := c.prepare(section); err != nil {
			return nil, section.Errorf([]any{"clusters", i, key}, "%v", err)
		}
		if clusters[c.Name] != nil {
			return nil, section.Errorf([]any{"clusters", i}, "cluster %q is listed twice", c.Name)
		}
		clusters[c.Name] = c
	}
	return clusters, nil
}

// prepare names the key at fault. It repeats no value, in case a secret was put in the wrong place.
func (c *cluster) prepare(section config.Section) (key string, err error) {
	c.Access.PasswordFile = section.Resolve(c.Access.PasswordFile)
	longest := max(len(c.Place.Node), len(c.Place.Zone), len(c.Place.Region), len(c.Place.Cluster))
	for _, zone := range c.Racks {
		longest = max(longest, len(zone))
	}
	switch {
	case !legalName.MatchString(c.Name):
		return "name", errors.New("a cluster needs a name of letters, digits, dots, dashes and underscores")
	case len(c.Brokers) == 0:
		return "brokers", errors.New("a cluster needs brokers")
	case longest > report.MaxNameBytes:
		return "place", errors.New("a name in place or racks is too long")
	case c.Access.TokenFile != "":
		return "tokenFile", errors.New("tokens are not supported: use sasl with user and passwordFile, or a client certificate")
	case (c.SASL == "") != (c.Access.User == "") || (c.SASL == "") != (c.Access.PasswordFile == ""):
		return "sasl", errors.New("sasl, user and passwordFile go together")
	}
	for _, broker := range c.Brokers {
		host, port, _ := net.SplitHostPort(broker)
		if _, err := strconv.ParseUint(port, 10, 16); err != nil || host == "" || strings.ContainsAny(host, "/@, ") {
			return "brokers", errors.New("brokers must be a list of host:port")
		}
	}
	if _, err := c.mechanisms(); err != nil {
		return "sasl", err
	}
	if c.TLS || cmp.Or(c.Access.CAFile, c.Access.CertFile, c.Access.KeyFile, c.Access.ServerName) != "" {
		c.tls, err = c.Access.TLS(section)
	}
	return "caFile", err
}

// mechanisms reads the password each time, so that it can be rotated.
func (c *cluster) mechanisms() ([]sasl.Mechanism, error) {
	if c.SASL == "" {
		return nil, nil
	}
	content, err := textfile.Read(c.Access.PasswordFile)
	if err != nil {
		return nil, errors.New("the file that passwordFile names cannot be read")
	}
	user, password := c.Access.User, strings.TrimRight(string(content), "\n")
	switch strings.ToUpper(c.SASL) {
	case "PLAIN":
		return []sasl.Mechanism{plain.Auth{User: user, Pass: password}.AsMechanism()}, nil
	case "SCRAM-SHA-256":
		return []sasl.Mechanism{scram.Auth{User: user, Pass: password}.AsSha256Mechanism()}, nil
	case "SCRAM-SHA-512":
		return []sasl.Mechanism{scram.Auth{User: user, Pass: password}.AsSha512Mechanism()}, nil
	}
	return nil, errors.New("sasl must be PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512")
}
