package linstor

import (
	"strings"

	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/endpoint"
)

type sectionConfig struct {
	URL    string          `yaml:"url"`
	Access endpoint.Access `yaml:",inline"`
	// Status gives, by node, a command that prints `drbdsetup status --json` there.
	Status map[string][]string `yaml:"status"`
}

func readConfig(section config.Section) (parsed sectionConfig, err error) {
	if err := section.Decode(&parsed); err != nil || section.Node == nil {
		return parsed, err
	}
	if err := endpoint.CheckURL(parsed.URL); err != nil {
		return parsed, section.Errorf([]any{"url"}, "url: %v", err)
	}
	parsed.URL = strings.TrimSuffix(strings.TrimRight(parsed.URL, "/"), "/v1")
	for node, command := range parsed.Status {
		if len(command) == 0 || command[0] == "" {
			return parsed, section.Errorf([]any{"status", node}, "node %q needs a command that prints drbdsetup status --json", node)
		}
	}
	return parsed, nil
}
