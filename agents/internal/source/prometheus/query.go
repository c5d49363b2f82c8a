package prometheus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"highwater.dev/agent/internal/endpoint"
)

const (
	// The server's tolerance for a time in the future.
	clockToleranceSeconds = 5
	maxLagSeconds         = 1e9
)

var (
	errEmpty    = errors.New("the result is empty: check the query, and that its exporter is scraped")
	errNonsense = errors.New("the answer is not that of Prometheus: check url")
)

// reading is a query's value, and the age of the oldest sample behind it.
type reading struct {
	value float64
	age   time.Duration
}

// sample is a value, and the time that the query was evaluated for. That is not when the value was measured.
type sample struct{ at, value float64 }

// read asks for the ages first: a scrape that lands in between then makes the value newer than is claimed, not older.
func (e *entry) read(ctx context.Context) (r reading, err error) {
	parameters := url.Values{}
	for _, input := range e.Inputs {
		parameters.Set("query", "min(timestamp("+input+"))")
		sampled, err := e.evaluate(ctx, parameters)
		if err != nil {
			return r, fmt.Errorf("for %s, %w", input, err)
		}
		parameters.Set("time", strconv.FormatFloat(sampled.at, 'f', 3, 64))
		// Both times are by Prometheus's clock, so the agent's skew does not matter.
		age := sampled.at - sampled.value
		if age > e.MaxAge.Seconds() {
			return r, fmt.Errorf("the last sample of %s is stale, being older than %s: check that it is scraped, or raise maxAge", input, e.MaxAge)
		}
		if math.IsNaN(age) || age < -clockToleranceSeconds {
			return r, fmt.Errorf("the last sample of %s is dated in the future: check the clocks", input)
		}
		r.age = max(r.age, seconds(age))
	}
	parameters.Set("query", e.query())
	result, err := e.evaluate(ctx, parameters)
	if err != nil {
		return r, err
	}
	r.value = result.value
	return r, e.check(result)
}

func (e *entry) check(s sample) error {
	switch backup := e.BackupTime != ""; {
	case math.IsNaN(s.value):
		return errors.New("its value is NaN: check the exporter, and any division in the query")
	case math.IsInf(s.value, 0):
		return errors.New("its value is infinite: check the exporter, and any division in the query")
	case s.value < 0:
		return errors.New("its value is negative: check the exporter, and the clocks")
	case backup && s.value < 1:
		return errors.New("its value is 0, so no backup is known: check that one has succeeded")
	case backup && s.value > s.at+clockToleranceSeconds:
		return errors.New("its value is in the future: backupTime must be in seconds since 1970")
	case !backup && s.value > maxLagSeconds:
		return errors.New("its value is too large for a lag: lagSeconds must be a duration in seconds")
	}
	return nil
}

func (e *entry) evaluate(ctx context.Context, parameters url.Values) (sample, error) {
	var answer struct {
		Status    string
		Warnings  []string
		IsPartial bool
		Data      struct {
			ResultType string
			Result     json.RawMessage
		}
	}
	err := e.client.GetJSON(ctx, e.url+"?"+parameters.Encode(), &answer)
	refusal, _ := errors.AsType[*endpoint.StatusError](err)
	var series []struct{ Value [2]any }
	switch {
	case refusal != nil && (refusal.Status == http.StatusBadRequest || refusal.Status == http.StatusUnprocessableEntity):
		return sample{}, errors.New("the query was refused: try it in Prometheus's own page")
	case err != nil:
		return sample{}, err
	case answer.Status != "success":
		return sample{}, errNonsense
	case len(answer.Warnings) > 0 || answer.IsPartial:
		return sample{}, errors.New("the answer came with a warning, and may be partial: try the query in Prometheus's own page")
	case answer.Data.ResultType != "vector":
		return sample{}, errors.New("the result is no instant vector: write a query that gives one series")
	case json.Unmarshal(answer.Data.Result, &series) != nil:
		return sample{}, errNonsense
	case len(series) == 0:
		return sample{}, errEmpty
	case len(series) > 1:
		return sample{}, errors.New("the result has several series: add labels until one is left")
	}
	at, timed := series[0].Value[0].(float64)
	text, _ := series[0].Value[1].(string)
	value, err := strconv.ParseFloat(text, 64)
	if !timed || err != nil {
		return sample{}, errNonsense
	}
	return sample{at, value}, nil
}

func seconds(count float64) time.Duration { return time.Duration(count * float64(time.Second)) }
