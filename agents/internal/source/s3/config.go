package s3

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/minio/minio-go/v7/pkg/s3utils"

	"highwater.dev/agent/internal/bucket"
	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/textfile"
)

const maxBuckets = 100

type bucketConfig struct {
	Name     string `yaml:"name"`
	Provider string `yaml:"provider"`
	// Endpoint is the only address that is contacted. KnownAs are others by which backup tools name it.
	Endpoint string        `yaml:"endpoint"`
	KnownAs  []string      `yaml:"knownAs"`
	Region   string        `yaml:"region"`
	Place    *report.Place `yaml:"place"`

	AccessKeyFile string `yaml:"accessKeyFile"`
	AccessKeyEnv  string `yaml:"accessKeyEnv"`
	SecretKeyFile string `yaml:"secretKeyFile"`
	SecretKeyEnv  string `yaml:"secretKeyEnv"`
	CAFile        string `yaml:"caFile"`
}

// address is what two names of one bucket have in common.
type address struct{ name, service string }

func addressOf(b source.Bucket) address {
	host := bucket.Host(b.Endpoint)
	if _, amazon := bucket.Amazon(host); amazon {
		return address{b.Name, "aws"}
	}
	if parsed, err := parseEndpoint(b.Endpoint); host != "" && err == nil {
		return address{b.Name, host + ":" + cmp.Or(parsed.Port(), map[string]string{"http": "80", "https": "443"}[parsed.Scheme])}
	}
	return address{b.Name, cmp.Or(host, b.Provider)}
}

func parseEndpoint(endpoint string) (*url.URL, error) {
	if !strings.Contains(endpoint, "://") {
		endpoint = "https://" + endpoint
	}
	return url.Parse(endpoint)
}

func (c bucketConfig) addresses() []address {
	var all []address
	for _, endpoint := range append([]string{c.Endpoint}, c.KnownAs...) {
		all = append(all, addressOf(source.Bucket{Provider: cmp.Or(c.Provider, "aws"), Name: c.Name, Endpoint: endpoint}))
	}
	return all
}

func (c bucketConfig) hasCredential() bool {
	return c.AccessKeyFile+c.AccessKeyEnv+c.SecretKeyFile+c.SecretKeyEnv != ""
}

func readConfig(section config.Section) ([]bucketConfig, error) {
	var parsed struct {
		Buckets []bucketConfig `yaml:"buckets"`
	}
	if err := section.Decode(&parsed); err != nil {
		return nil, err
	}
	if len(parsed.Buckets) > maxBuckets {
		return nil, section.Errorf([]any{"buckets"}, "more than the limit of %d buckets", maxBuckets)
	}
	var seen []address
	for i := range parsed.Buckets {
		c := &parsed.Buckets[i]
		c.AccessKeyFile, c.SecretKeyFile, c.CAFile = section.Resolve(c.AccessKeyFile), section.Resolve(c.SecretKeyFile), section.Resolve(c.CAFile)
		regionInName, _ := bucket.Amazon(bucket.Host(c.Endpoint))
		c.Region = cmp.Or(c.Region, regionInName)
		if err := c.check(); err != nil {
			return nil, section.Errorf([]any{"buckets", i}, "%v", err)
		}
		if slices.ContainsFunc(c.addresses(), func(a address) bool { return slices.Contains(seen, a) }) {
			return nil, section.Errorf([]any{"buckets", i}, "bucket %q is listed twice", c.Name)
		}
		seen = append(seen, c.addresses()...)
	}
	return parsed.Buckets, nil
}

var regionName = regexp.MustCompile(`^[\w-]{1,64}$`)

// check repeats no value, in case a secret was put in the wrong place.
func (c bucketConfig) check() error {
	endpoint, err := parseEndpoint(c.Endpoint)
	switch {
	case s3utils.CheckValidBucketName(c.Name) != nil:
		return errors.New("a bucket needs a name, without s3:// or a path")
	case !slices.Contains([]string{"", "aws", "gcp", "azure"}, c.Provider):
		return errors.New("provider must be aws (for anything that speaks S3), gcp or azure")
	case c.Endpoint != "" && (err != nil || endpoint.Hostname() == "" || endpoint.User != nil || endpoint.RawQuery != "" ||
		strings.Trim(endpoint.Path, "/") != "" || endpoint.Scheme != "http" && endpoint.Scheme != "https"):
		return errors.New("endpoint must be like https://host:port, with no user, password or path")
	case c.Region != "" && !regionName.MatchString(c.Region):
		return errors.New("region must be a name like eu-west-1")
	case c.Place != nil && (*c.Place == report.Place{} || max(len(c.Place.Node), len(c.Place.Zone), len(c.Place.Region), len(c.Place.Cluster)) > report.MaxNameBytes):
		return fmt.Errorf("place needs a node, zone, region or cluster, each of up to %d bytes", report.MaxNameBytes)
	case !c.hasCredential() && c.Place == nil:
		return errors.New("a bucket needs a credential, a place or both")
	case !c.hasCredential():
		return nil
	case cmp.Or(c.Provider, "aws") != "aws":
		return errors.New("only S3 buckets can be read; give others a place and no credential")
	case c.addresses()[0].service == "aws" && c.Region == "":
		return errors.New("a bucket needs an endpoint, or its region if it is on Amazon S3")
	}
	_, _, err = c.keys()
	_, untrusted := c.authorities()
	return cmp.Or(err, untrusted)
}

// keys are read before each round, so that they can be rotated.
func (c bucketConfig) keys() (access, secret string, err error) {
	if access, err = readKey("accessKey", c.AccessKeyFile, c.AccessKeyEnv); err == nil {
		secret, err = readKey("secretKey", c.SecretKeyFile, c.SecretKeyEnv)
	}
	return access, secret, err
}

func readKey(name, file, variable string) (string, error) {
	if (file == "") == (variable == "") {
		return "", fmt.Errorf("give one of %[1]sFile and %[1]sEnv", name)
	}
	key, from := os.Getenv(variable), "the variable that "+name+"Env names"
	if file != "" {
		text, err := textfile.Read(file)
		if key, from = string(text), "the file that "+name+"File names"; err != nil {
			return "", errors.New(from + " can't be read")
		}
	}
	if words := strings.Fields(key); len(words) == 1 {
		return words[0], nil
	}
	return "", errors.New(from + " must hold the key and nothing else")
}

// authorities is nil for the system's own.
func (c bucketConfig) authorities() (*x509.CertPool, error) {
	if c.CAFile == "" {
		return nil, nil
	}
	pool := x509.NewCertPool()
	if text, err := textfile.Read(c.CAFile); err != nil || !pool.AppendCertsFromPEM(text) {
		return nil, errors.New("the file that caFile names can't be read as PEM certificates")
	}
	return pool, nil
}
