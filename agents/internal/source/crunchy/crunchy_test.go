package crunchy

import (
	"testing"

	"highwater.dev/agent/internal/source/csi"
	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/sourcetest"
)

func TestGolden(t *testing.T) { sourcetest.Golden(t, kubernetes.Type, csi.Type, Type) }
