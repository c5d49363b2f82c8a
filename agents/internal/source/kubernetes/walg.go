package kubernetes

import (
	"regexp"

	"highwater.dev/agent/internal/object"
)

var archiveVariable = regexp.MustCompile(`^WAL([GE]_\w+_PREFIX|_\w+_BUCKET)$`)

// usesWALG keeps nothing of the environment, which may hold secrets.
func usesWALG(spec object.Fields) bool {
	for _, container := range spec.List("containers") {
		for _, variable := range container.List("env") {
			if archiveVariable.MatchString(variable.String("name")) && (variable.String("value") != "" || variable.Has("valueFrom")) {
				return true
			}
		}
	}
	return false
}
