package cnpg

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/netip"
	"regexp"
	"strings"
	"syscall"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

const maxMetricsBytes = 16 << 20

// Custom queries can add thousands of lines, and only these reach the parser. Without their TYPE lines, all are untyped.
var wantedLine = regexp.MustCompile(`^cnpg_(last_update_timestamp|pg_replication_in_recovery|pg_stat_(replication|archiver)_` +
	`|pg_settings_setting\{name="(archive|wal_sender)_timeout"|collector_(up|fencing_on|sync_replicas|pg_wal_archive_status|collection_duration_seconds))`)

// sample is one answer from a primary. A figure that it lacks is NaN, which fails every comparison.
type sample struct {
	// The exporter's own figures were read between asked and answered. Those of its queries, which it caches,
	// were read after queried.
	asked, answered, queried time.Time

	waiting, archived, lastArchived float64
	awaited                         float64
	archiveTimeout, senderTimeout   float64
	senders                         []sender
}

// sender is a row of pg_stat_replication. Its times are in seconds.
type sender struct {
	name, address                          string
	unflushedBytes, flushLag, connectedFor float64
}

func newClient() *http.Client {
	return &http.Client{
		// The CA is in a Secret, which the agent never reads. The request carries nothing private.
		Transport:     &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func (p *probe) scrape(ctx context.Context, d *database) (sample, error) {
	address, err := netip.ParseAddr(d.pod(d.primary).IP)
	if err != nil {
		return sample{}, errors.New("its pod has no address")
	}
	scheme := "http"
	if d.metricsTLS {
		scheme = "https"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("%s://%s/metrics", scheme, netip.AddrPortFrom(address, p.port)), nil)
	if err != nil {
		return sample{}, err
	}
	s := sample{asked: p.now()}
	response, err := p.client.Do(request)
	if err != nil {
		return s, p.unreachable(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return s, fmt.Errorf("it answers with status %d. Check spec.monitoring.tls", response.StatusCode)
	}
	m, err := parseMetrics(response.Body)
	if err != nil {
		return s, err
	}
	s.answered = p.now()
	return s, s.fill(m, d, response.Header.Get("Date"))
}

// unreachable keeps to a few fixed causes, as each change of wording is stored.
func (p *probe) unreachable(err error) error {
	cause := "can't be reached"
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		cause = "does not answer in time"
	} else if errors.Is(err, syscall.ECONNREFUSED) {
		cause = "refuses connections"
	} else if errors.Is(err, http.ErrSchemeMismatch) {
		return errors.New("it does not use TLS, though spec.monitoring.tls says so. Let the pod restart")
	}
	return fmt.Errorf("port %d %s. Run the agent in the cluster, and let NetworkPolicies admit it to that port", p.port, cause)
}

type metrics map[string]*dto.MetricFamily

func parseMetrics(body io.Reader) (metrics, error) {
	limited := &io.LimitedReader{R: body, N: maxMetricsBytes}
	var wanted bytes.Buffer
	lines := bufio.NewScanner(limited)
	lines.Buffer(nil, maxMetricsBytes)
	for lines.Scan() {
		if wantedLine.Match(lines.Bytes()) {
			wanted.WriteString(lines.Text() + "\n")
		}
	}
	if limited.N == 0 {
		return nil, fmt.Errorf("they are over %d MiB. Trim its custom queries", maxMetricsBytes>>20)
	}
	if lines.Err() != nil {
		return nil, errors.New("its answer was cut short")
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(&wanted)
	if err != nil {
		return nil, errors.New("they are not in the Prometheus text format")
	}
	return families, nil
}

func labelOf(row *dto.Metric, name string) string {
	for _, label := range row.GetLabel() {
		if label.GetName() == name {
			return label.GetValue()
		}
	}
	return ""
}

// value is that of the first row with these labels, given as name and value in turn.
func (m metrics) value(name string, labels ...string) float64 {
rows:
	for _, row := range m["cnpg_"+name].GetMetric() {
		for i := 0; i < len(labels); i += 2 {
			if labelOf(row, labels[i]) != labels[i+1] {
				continue rows
			}
		}
		return row.GetUntyped().GetValue()
	}
	return math.NaN()
}

func (s *sample) fill(m metrics, d *database, date string) error {
	switch up, inRecovery := m.value("collector_up", "cluster", d.key.Name), m.value("pg_replication_in_recovery"); {
	case m.value("collector_fencing_on") == 1:
		return errors.New("it is fenced")
	case math.IsNaN(up):
		return errors.New("what answers at its address is not this cluster's exporter")
	case up != 1:
		return errors.New("PostgreSQL is down")
	case math.IsNaN(inRecovery):
		return errors.New("the default queries are missing. Set spec.monitoring.disableDefaultQueries to false")
	case inRecovery != 0:
		return errors.New("it is not the primary yet, or no longer")
	}
	// The header and the timestamp are both by the pod's clock, in whole seconds, so skew cancels out.
	updated, age := m.value("last_update_timestamp"), d.metricsTTL
	if served, err := http.ParseTime(date); err == nil {
		if since, ok := seconds(float64(served.Unix()) + 1 - updated); ok {
			age = since
		}
	}
	// The cache is stamped when its queries end.
	for _, row := range m["cnpg_collector_collection_duration_seconds"].GetMetric() {
		took, _ := seconds(row.GetUntyped().GetValue())
		age += took
	}
	s.queried = s.asked.Add(-age)
	if served, err := http.ParseTime(date); err == nil {
		updated = float64(served.Unix()) - age.Seconds()
	}
	s.waiting = m.value("collector_pg_wal_archive_status", "value", "ready")
	s.awaited = m.value("collector_sync_replicas", "value", "observed")
	s.archived, s.lastArchived = m.value("pg_stat_archiver_archived_count"), m.value("pg_stat_archiver_last_archived_wal_start_lsn")
	s.archiveTimeout = m.value("pg_settings_setting", "name", "archive_timeout")
	s.senderTimeout = m.value("pg_settings_setting", "name", "wal_sender_timeout") / 1000
	for _, row := range m["cnpg_pg_stat_replication_flush_diff_bytes"].GetMetric() {
		var same []string
		for _, label := range row.GetLabel() {
			same = append(same, label.GetName(), label.GetValue())
		}
		address, _, _ := strings.Cut(labelOf(row, "client_addr"), "/")
		s.senders = append(s.senders, sender{
			name: labelOf(row, "application_name"), address: address, unflushedBytes: row.GetUntyped().GetValue(),
			flushLag:     m.value("pg_stat_replication_flush_lag_seconds", same...),
			connectedFor: updated - m.value("pg_stat_replication_backend_start", same...),
		})
	}
	return nil
}
