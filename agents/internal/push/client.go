// Package push delivers reports to the server.
package push

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"highwater.dev/agent/internal/report"
)

const (
	ingestPath     = "/api/v1/ingest"
	requestTimeout = time.Minute
	maxAnswerBytes = 8 << 20
	maxRetryAfter  = time.Hour
)

// Client sends to one server, for one cluster.
type Client struct {
	endpoint, benchmarks, backups, token string
	http                                 *http.Client
}

// NewClient takes the server's address, with or without the route.
func NewClient(server *url.URL, token string) *Client {
	endpoint := *server
	endpoint.Path = strings.TrimSuffix(strings.TrimRight(server.Path, "/"), ingestPath) + ingestPath
	return &Client{endpoint: endpoint.String(), token: token,
		benchmarks: endpoint.JoinPath("benchmarks").String(), backups: endpoint.JoinPath("backups").String(), http: &http.Client{
			Timeout: requestTimeout,
			// A redirect ends in a GET of some page, whose 200 would pass for a receipt.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}}
}

// Refusal is an answer that is not a receipt.
type Refusal struct {
	Status int
	Detail string
	// Final means that the fault is in the report, so sending it again cannot help.
	Final      bool
	RetryAfter time.Duration
}

func (r *Refusal) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("the server answered %d %s: %s", r.Status, http.StatusText(r.Status), r.Detail), ": ")
}

// Stamp adds sentAt to an encoded report.
func Stamp(body []byte, at time.Time) []byte {
	head := fmt.Appendf(nil, `{"sentAt":%q,`, at.UTC().Format("2006-01-02T15:04:05.000Z"))
	return append(head, bytes.TrimPrefix(body, []byte("{"))...)
}

// Send makes one attempt.
func (c *Client) Send(ctx context.Context, body []byte) (report.Receipt, error) {
	return c.post(ctx, c.endpoint, Stamp(body, time.Now()))
}

func (c *Client) post(ctx context.Context, endpoint string, body []byte) (report.Receipt, error) {
	var receipt report.Receipt
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, err := writer.Write(body)
	if err := cmp.Or(err, writer.Close()); err != nil {
		return receipt, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, &zipped)
	if err != nil {
		return receipt, err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Content-Encoding", "gzip")
	response, err := c.http.Do(request)
	if err != nil {
		return receipt, fmt.Errorf("cannot reach %s: %w", request.URL.Host, cmp.Or(errors.Unwrap(err), err))
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	if err != nil {
		return receipt, fmt.Errorf("the server's answer broke off: %w", err)
	}
	if response.StatusCode/100 != 2 || strings.Contains(response.Header.Get("Content-Type"), "html") {
		return receipt, refusalOf(response, answer)
	}
	// The report is stored even if the receipt cannot be read.
	_ = json.Unmarshal(answer, &receipt)
	return receipt, nil
}

func refusalOf(response *http.Response, answer []byte) *Refusal {
	var problem struct{ Title, Detail string }
	// An answer that is not JSON comes from a proxy or the wrong server, and says nothing of the report.
	fromServer := json.Unmarshal(answer, &problem) == nil
	status := response.StatusCode
	refusal := &Refusal{
		Status: status, RetryAfter: retryAfter(response.Header.Get("Retry-After")),
		Detail: report.Clip(strings.Join(strings.Fields(cmp.Or(problem.Detail, problem.Title)), " "), report.MaxMessageBytes),
		Final: status == http.StatusRequestEntityTooLarge ||
			fromServer && slices.Contains([]int{http.StatusBadRequest, http.StatusConflict, http.StatusUnprocessableEntity}, status),
	}
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		refusal.Detail = strings.TrimSpace(refusal.Detail + " (check HIGHWATER_TOKEN)")
	case status/100 == 3:
		refusal.Detail = fmt.Sprintf("it redirects to %q (check HIGHWATER_URL)", response.Header.Get("Location"))
	case !fromServer && !refusal.Final && !refusal.Temporary():
		refusal.Detail = "this is not Highwater's API (check HIGHWATER_URL)"
	}
	return refusal
}

// Temporary says whether the fault may pass without anyone changing a setting.
func (r *Refusal) Temporary() bool {
	return r.Status >= 500 || r.Status == http.StatusTooManyRequests || r.Status == http.StatusRequestTimeout
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, maxRetryAfter)
	}
	if at, err := http.ParseTime(header); err == nil {
		return min(max(time.Until(at), 0), maxRetryAfter)
	}
	return 0
}
