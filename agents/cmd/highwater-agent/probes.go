package main

import (
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/postgres"
)

// probeTypes are the sources that ask running systems.
var probeTypes = []source.ProbeType{postgres.Type}
