package s3

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

const (
	requestTimeout   = 15 * time.Second
	maxResponseBytes = 8 << 20
)

// advice is an error that is worded for a user, and holds nothing that a server sent.
type advice string

func (a advice) Error() string { return string(a) }

const errElsewhere = advice("the server redirects elsewhere, and only the configured endpoint is contacted. Correct its endpoint or region")

// client reads one bucket during one round.
type client struct {
	*minio.Client
	bucket string
	wire   *wire
}

// wire lets only reads of one host through, and bounds each answer.
type wire struct {
	*http.Transport
	host string
	// region is what the server last said of the bucket.
	region atomic.Value
}

func (w *wire) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Host != w.host || request.Method != http.MethodGet && request.Method != http.MethodHead {
		return nil, errElsewhere
	}
	response, err := w.Transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if region := response.Header.Get("X-Amz-Bucket-Region"); regionName.MatchString(region) {
		w.region.Store(region)
	}
	if response.StatusCode/100 == 3 {
		return nil, cmp.Or(response.Body.Close(), error(errElsewhere))
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	return response, nil
}

func connect(c bucketConfig) (*client, error) {
	access, secret, err := c.keys()
	authorities, untrusted := c.authorities()
	if err = cmp.Or(err, untrusted); err != nil {
		return nil, advice(err.Error())
	}
	named := c.Endpoint
	if c.addresses()[0].service == "aws" && !strings.Contains(named, ".vpce.") && !strings.Contains(named, "s3-fips") {
		if named = "s3." + c.Region + ".amazonaws.com"; strings.HasPrefix(c.Region, "cn-") {
			named += ".cn"
		}
	}
	endpoint, err := parseEndpoint(named)
	if err != nil {
		return nil, err
	}
	host := strings.TrimSuffix(endpoint.Host, map[string]string{"http": ":80", "https": ":443"}[endpoint.Scheme])
	w := &wire{host: host, Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, DialContext: (&net.Dialer{Timeout: requestTimeout}).DialContext,
		TLSClientConfig: &tls.Config{RootCAs: authorities}, TLSHandshakeTimeout: requestTimeout,
		ResponseHeaderTimeout: requestTimeout, DisableCompression: true,
	}}
	// Static keys and a stated region keep the library from looking for either anywhere else.
	inner, err := minio.New(host, &minio.Options{
		Creds: credentials.NewStaticV4(access, secret, ""), Secure: endpoint.Scheme == "https", Transport: w,
		Region: cmp.Or(c.Region, "us-east-1"), BucketLookup: minio.BucketLookupPath, MaxRetries: 1,
	})
	if err != nil {
		return nil, err
	}
	inner.SetS3EnableDualstack(false)
	return &client{Client: inner, bucket: c.Name, wire: w}, nil
}

func codeOf(err error) string {
	response, _ := errors.AsType[minio.ErrorResponse](err)
	return response.Code
}

// explain gives a cause and its fix. A server's own words are left out, as they can repeat the access key.
func explain(err error, permission string) error {
	if err == nil {
		return nil
	}
	if worded, is := errors.AsType[advice](err); is {
		return worded
	}
	switch codeOf(err) {
	case "AccessDenied":
		return advice("access is denied. Allow the credential " + permission)
	case "InvalidAccessKeyId", "SignatureDoesNotMatch":
		return advice("the credential is refused. Check its access key and secret key")
	case "NoSuchBucket":
		return advice("it does not exist. Check its name and endpoint")
	case "AuthorizationHeaderMalformed", "InvalidRegion":
		return advice("the server is in another region. Correct region")
	case "RequestTimeTooSkewed":
		return advice("the agent's clock and the server's differ. Set them right")
	}
	if _, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		return advice("the server's certificate is not trusted. Name its authority in caFile")
	}
	if response, is := errors.AsType[minio.ErrorResponse](err); is {
		return advice(fmt.Sprintf("the server answered with status %d. Check that the endpoint is its S3 port", response.StatusCode))
	}
	if _, is := errors.AsType[net.Error](err); is || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, io.EOF) {
		return advice("the server does not answer in time, or can't be reached. Check the endpoint, its http or https, and the network")
	}
	return advice("the server's answer is too large or is not S3. Check the endpoint")
}
