package prometheus

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/endpoint"
	"highwater.dev/agent/internal/report"
)

const defaultMaxAge = 2 * time.Minute

// selector matches a metric's name, its labels or both. Only for those does timestamp() give a sample's own time.
var selector = regexp.MustCompile(`^([a-zA-Z_:][\w:]*)?\s*(\{([^{}"'#` + "`" + `]|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|` + "`[^`]*`" + `)*\})?$`)

type server struct {
	URL    string          `yaml:"url"`
	Access endpoint.Access `yaml:",inline"`
	Copies []entry         `yaml:"copies"`
}

// entry is one copy, with the query that tells how far behind it is.
type entry struct {
	Name       string             `yaml:"name"`
	Workload   report.WorkloadRef `yaml:"workload"`
	Dataset    string             `yaml:"dataset"`
	Place      report.Place       `yaml:"place"`
	LagSeconds string             `yaml:"lagSeconds"`
	BackupTime string             `yaml:"backupTime"`
	// Inputs are the series that the query reads, whose age it hides.
	Inputs []string      `yaml:"inputs"`
	MaxAge time.Duration `yaml:"maxAge"`

	url    string
	client *endpoint.Client
}

func (e *entry) query() string { return strings.TrimSpace(cmp.Or(e.LagSeconds, e.BackupTime)) }

func readConfig(section config.Section) ([]*entry, error) {
	var parsed struct {
		Servers []server `yaml:"servers"`
	}
	if err := section.Decode(&parsed); err != nil {
		return nil, err
	}
	var entries []*entry
	for i, s := range parsed.Servers {
		if err := endpoint.CheckURL(s.URL); err != nil {
			return nil, section.Errorf([]any{"servers", i, "url"}, "%v", err)
		}
		if strings.ContainsAny(s.URL, "?#") {
			return nil, section.Errorf([]any{"servers", i, "url"}, "the address must end before any ? or #")
		}
		client, err := endpoint.New(s.Access, section)
		if err != nil {
			return nil, section.Errorf([]any{"servers", i}, "%v", err)
		}
		for j := range s.Copies {
			e := &s.Copies[j]
			e.client, e.url = client, strings.TrimRight(s.URL, "/")+"/api/v1/query"
			if key, err := e.prepare(); err != nil {
				return nil, section.Errorf([]any{"servers", i, "copies", j, key}, "%v", err)
			}
			if slices.ContainsFunc(entries, func(other *entry) bool { return other.Name == e.Name && other.Workload == e.Workload }) {
				return nil, section.Errorf([]any{"servers", i, "copies", j}, "copy %q is listed twice for its workload", e.Name)
			}
			entries = append(entries, e)
		}
	}
	return entries, nil
}

// prepare fills in the defaults, or names the key at fault.
func (e *entry) prepare() (key string, err error) {
	e.Workload.Kind, e.MaxAge = cmp.Or(e.Workload.Kind, "StatefulSet"), cmp.Or(e.MaxAge, defaultMaxAge)
	switch {
	case e.Name == "" || len(e.Name) > report.MaxNameBytes || strings.Contains(e.Name, "/"):
		return "name", errors.New("a copy needs a name of up to 253 bytes, without a slash")
	case e.Workload.Name == "":
		return "workload", errors.New("a copy needs a workload, with its namespace and name")
	case e.query() == "" || e.LagSeconds != "" && e.BackupTime != "":
		return "backupTime", errors.New("a copy needs one query: lagSeconds for a replica, or backupTime for a backup")
	case e.Place == report.Place{} || max(len(e.Place.Node), len(e.Place.Zone), len(e.Place.Region), len(e.Place.Cluster)) > report.MaxNameBytes:
		return "place", errors.New("a copy needs a place: a node, zone, region or cluster, each of up to 253 bytes")
	case e.MaxAge < time.Second:
		return "maxAge", errors.New("maxAge must be 1s or more")
	}
	if selector.MatchString(e.query()) {
		e.Inputs = append(e.Inputs, e.query())
	}
	if len(e.Inputs) == 0 {
		return "inputs", errors.New("an expression hides the age of its samples: list the series that it reads under inputs")
	}
	for i, input := range e.Inputs {
		if e.Inputs[i] = strings.TrimSpace(input); e.Inputs[i] == "" || !selector.MatchString(e.Inputs[i]) {
			return "inputs", errors.New(`each of inputs must be a plain selector, such as metric{label="value"}`)
		}
	}
	return "", nil
}
