package yugabyte

import (
	"cmp"
	"slices"
	"strings"

	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/endpoint"
	"highwater.dev/agent/internal/report"
)

const (
	outsideKind  = "YugabyteDB"
	maxNameBytes = 253
)

type sectionConfig struct {
	Universes []universeConfig `yaml:"universes"`
}

// universeConfig has either a Name (outside the cluster) or a Workload (inside it).
type universeConfig struct {
	Name        string            `yaml:"name"`
	Namespace   string            `yaml:"namespace"`
	Annotations map[string]string `yaml:"annotations"`

	Workload *report.WorkloadRef `yaml:"workload"`
	// OtherWorkloads run the masters, or the tservers of other zones.
	OtherWorkloads []report.WorkloadRef `yaml:"otherWorkloads"`
	// Claims are prefixes of the names of the claims that hold the database. Empty means all.
	Claims []string `yaml:"claims"`

	Masters     []string `yaml:"masters"`
	TserverPort uint16   `yaml:"tserverPort"`
	MetricsPath string   `yaml:"metricsPath"`
	FlagsPath   string   `yaml:"flagsPath"`
	// Places are by host, for servers that are no pods of this cluster.
	Places   map[string]report.Place `yaml:"places"`
	XCluster *xclusterConfig         `yaml:"xcluster"`
	Access   endpoint.Access         `yaml:",inline"`
}

type xclusterConfig struct {
	Name      string       `yaml:"name"`
	Place     report.Place `yaml:"place"`
	AllTables bool         `yaml:"allTables"`
	Masters   []string     `yaml:"masters"`
}

// refs are the workloads that rest on the universe.
func (c universeConfig) refs() []report.WorkloadRef {
	if c.Workload == nil {
		return []report.WorkloadRef{{Namespace: c.Namespace, Kind: outsideKind, Name: c.Name}}
	}
	refs := append([]report.WorkloadRef{*c.Workload}, c.OtherWorkloads...)
	for i := range refs {
		refs[i].Kind = cmp.Or(refs[i].Kind, "StatefulSet")
	}
	return refs
}

func (c universeConfig) holdsData(claim string) bool {
	return len(c.Claims) == 0 || slices.ContainsFunc(c.Claims, func(prefix string) bool { return strings.HasPrefix(claim, prefix) })
}

func readConfig(section config.Section) ([]*universe, error) {
	var parsed sectionConfig
	if err := section.Decode(&parsed); err != nil {
		return nil, err
	}
	var universes []*universe
	seen := map[report.WorkloadRef]bool{}
	for i, c := range parsed.Universes {
		c.MetricsPath, c.FlagsPath = cmp.Or(c.MetricsPath, "/prometheus-metrics"), cmp.Or(c.FlagsPath, "/api/v1/varz")
		if key, fault := c.check(); fault != "" {
			return nil, section.Errorf([]any{"universes", i, key}, "%s", fault)
		}
		for _, ref := range c.refs() {
			if seen[ref] {
				return nil, section.Errorf([]any{"universes", i}, "%s is listed twice", ref)
			}
			seen[ref] = true
		}
		client, err := endpoint.New(c.Access, section)
		if err != nil {
			return nil, section.Errorf([]any{"universes", i}, "%v", err)
		}
		universes = append(universes, &universe{config: c, get: client.Get})
	}
	return universes, nil
}

func (c universeConfig) check() (key, fault string) {
	inside := c.Workload != nil
	switch {
	case inside == (c.Name != ""):
		return "", "a universe needs either name (outside the cluster) or workload (inside it)"
	case inside && (c.Namespace != "" || c.Annotations != nil):
		return "", "a universe in the cluster takes its namespace and annotations from its workload"
	case !inside && (c.OtherWorkloads != nil || c.Claims != nil):
		return "", "otherWorkloads and claims go with workload"
	case len(c.Masters) == 0:
		return "masters", "a universe needs masters: the address of each, such as http://yb-master-0.yb-masters.db:7000"
	case !strings.HasPrefix(c.MetricsPath, "/"):
		return "metricsPath", "metricsPath must start with /"
	case !strings.HasPrefix(c.FlagsPath, "/"):
		return "flagsPath", "flagsPath must start with /"
	case c.XCluster != nil && (c.XCluster.Name == "" || len(c.XCluster.Name) > 100):
		return "xcluster", "xcluster needs a name for its target, of up to 100 bytes"
	}
	for _, ref := range c.refs() {
		if inside && (ref.Name == "" || ref.Namespace == "") {
			return "workload", "each workload needs a namespace and a name"
		}
		if max(len(ref.Name), len(ref.Namespace), len(ref.Kind)) > maxNameBytes {
			return "", "a name is longer than the limit of 253 bytes"
		}
	}
	for name := range c.Annotations {
		if !strings.HasPrefix(name, "highwater.dev/") {
			return "annotations", "annotation " + name + " does not start with highwater.dev/"
		}
	}
	if fault := checkAddresses(c.Masters); fault != "" || c.XCluster == nil {
		return "masters", fault
	}
	return "xcluster", checkAddresses(c.XCluster.Masters)
}

// checkAddresses also drops each one's trailing slash.
func checkAddresses(addresses []string) string {
	for i, address := range addresses {
		if err := endpoint.CheckURL(address); err != nil {
			return err.Error()
		}
		if strings.ContainsAny(address, "?#") {
			return "the address must have no query"
		}
		addresses[i] = strings.TrimRight(address, "/")
	}
	return ""
}
