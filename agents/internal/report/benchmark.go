package report

import "time"

// BenchmarkRun is one run of a tool. The server reads the output.
type BenchmarkRun struct {
	// ID comes first, which is how an unsent run is found in a log.
	ID         string           `json:"id"`
	Output     string           `json:"output"`
	RanAt      time.Time        `json:"ranAt"`
	Experiment string           `json:"experiment,omitempty"`
	Label      string           `json:"label,omitempty"`
	Round      int              `json:"round,omitempty"`
	Baseline   bool             `json:"baseline"`
	Context    BenchmarkContext `json:"context"`
}

// BenchmarkContext is what a tool's output can't say about the system under it.
type BenchmarkContext struct {
	StorageClass      string  `json:"storageClass,omitempty"`
	Replicas          int     `json:"replicas,omitempty"`
	Protocol          string  `json:"protocol,omitempty"`
	SynchronousCommit string  `json:"synchronousCommit,omitempty"`
	Snapshots         string  `json:"snapshots,omitempty"`
	Clients           int     `json:"clients,omitempty"`
	Workloads         int     `json:"workloads,omitempty"`
	RTTMs             float64 `json:"rttMs,omitempty"`
	Link              string  `json:"link,omitempty"`
}

// MaxBenchmarkText is the longest name or label of a run.
const MaxBenchmarkText = 200
