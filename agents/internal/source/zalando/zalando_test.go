package zalando_test

import (
	"testing"

	"highwater.dev/agent/internal/source/cronjob"
	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/source/zalando"
	"highwater.dev/agent/internal/sourcetest"
)

func TestGolden(t *testing.T) { sourcetest.Golden(t, kubernetes.Type, cronjob.Type, zalando.Type) }
