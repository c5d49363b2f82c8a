package main

import (
	"highwater.dev/agent/internal/source"
)

// probeTypes are the sources that ask running systems.
var probeTypes = []source.ProbeType{}
