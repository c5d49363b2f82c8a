package report

import "time"

// RecordedBackup is a script's word that it made a backup. server/ingest/record-backup.ts is its definition.
type RecordedBackup struct {
	Workload   string    `json:"workload"`
	StartedAt  time.Time `json:"startedAt"`
	FinishedAt time.Time `json:"finishedAt"`
	Dataset    string    `json:"dataset,omitempty"`
	Name       string    `json:"name,omitempty"`
	Region     string    `json:"region,omitempty"`
	Keep       float64   `json:"keep,omitempty"`
	LockedFor  float64   `json:"lockedFor,omitempty"`
}
