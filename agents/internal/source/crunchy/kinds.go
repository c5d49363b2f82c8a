package crunchy

import (
	"cmp"
	"regexp"
	"strconv"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/patroni"
)

const (
	api           = "postgres-operator.crunchydata.com"
	clusterLabel  = api + "/cluster"
	instanceLabel = api + "/instance"
	roleLabel     = api + "/role"
	repoLabel     = api + "/pgbackrest-repo"
	repoHostLabel = api + "/pgbackrest-dedicated"
)

var clusters = object.Define(object.Kind{
	Group: api, Name: "PostgresCluster", Resource: "postgresclusters", Versions: []string{"v1", "v1beta1"},
	Optional: true, ImpliedByOwner: "PostgresCluster",
}, keepCluster)

type cluster struct {
	uid                 string
	labels, annotations map[string]string
	created             time.Time
	shutdown, standby   bool
	// startupInstance was the primary when the cluster was shut down.
	startupInstance string
	settings        patroni.Settings
	// port is that of Patroni's REST API.
	port       int
	mayDropLog bool
	repos      []repository
	runs       []run
}

type repository struct {
	name     string
	onVolume bool
	bucket   source.Bucket
	path     string
	// crons are by backup type.
	crons map[string]string
	// retention is of full backups, in days or else as a count.
	retention     int64
	retainsByDays bool
	stanzaCreated bool
	// firstBackupAt is when the operator saw the backup end that it takes of a new cluster.
	firstBackupAt time.Time
}

// run is a backup Job. A manual one has no repository or type.
type run struct {
	repo, backupType          string
	started, completed        time.Time
	active, succeeded, failed bool
}

var repoName = regexp.MustCompile(`^repo\d{1,3}$`)

func keepCluster(f object.Fields) *cluster {
	backups, status := f.Map("spec.backups.pgbackrest"), f.Map("status.pgbackrest")
	c := &cluster{
		labels: f.StringMap("metadata.labels", ""), annotations: f.StringMap("metadata.annotations", "highwater.dev/"),
		uid: f.String("metadata.uid"), created: f.Time("metadata.creationTimestamp"), startupInstance: f.String("status.startupInstance"),
		shutdown: f.Bool("spec.shutdown"),
		// The schema's default for enabled is true.
		standby:    f.Has("spec.standby") && f.Get("spec.standby.enabled") != false,
		settings:   patroni.SettingsOf(f.Map("spec.patroni.dynamicConfiguration")),
		port:       int(cmp.Or(f.Int("spec.patroni.port"), patroni.DefaultPort)),
		mayDropLog: backups.Has("global.archive-push-queue-max") || backups.Has("global.archive-queue-max"),
	}
	// The operator overwrites these two.
	c.settings.Lease, c.settings.Loop = seconds(f.Int("spec.patroni.leaderLeaseDurationSeconds"), 30), seconds(f.Int("spec.patroni.syncPeriodSeconds"), 10)
	for key, value := range c.annotations {
		c.annotations[key] = report.Clip(value, report.MaxValueBytes)
	}
	for _, spec := range backups.List("repos") {
		c.repos = append(c.repos, keepRepository(f, spec))
	}
	for _, job := range status.List("scheduledBackups") {
		if job.String("repo") != "" {
			c.runs = append(c.runs, keepRun(job))
		}
	}
	if status.Has("manualBackup") {
		c.runs = append(c.runs, keepRun(status.Map("manualBackup")))
	}
	return c
}

func seconds(value, fallback int64) float64 {
	return float64(min(cmp.Or(max(value, 0), fallback), 1e8))
}

func keepRepository(f, spec object.Fields) repository {
	global := f.Map("spec.backups.pgbackrest.global")
	r := repository{name: spec.String("name"), onVolume: spec.Has("volume"), path: global.String(spec.String("name") + "-path"), crons: map[string]string{
		"full": spec.String("schedules.full"), "diff": spec.String("schedules.differential"), "incr": spec.String("schedules.incremental"),
	}}
	switch {
	case spec.Has("s3"):
		r.bucket = source.Bucket{Provider: "aws", Name: spec.String("s3.bucket"), Region: spec.String("s3.region"), Endpoint: spec.String("s3.endpoint")}
	case spec.Has("gcs"):
		r.bucket = source.Bucket{Provider: "gcp", Name: spec.String("gcs.bucket"), Endpoint: global.String(r.name + "-gcs-endpoint")}
	case spec.Has("azure"):
		r.bucket = source.Bucket{Provider: "azure", Name: spec.String("azure.container"), Endpoint: global.String(r.name + "-azure-endpoint")}
	}
	// This option overrides the endpoint.
	r.bucket.Endpoint = cmp.Or(global.String(r.name+"-storage-host"), r.bucket.Endpoint)
	if count, err := strconv.ParseInt(global.String(r.name+"-retention-full"), 10, 64); err == nil && count > 0 {
		r.retention, r.retainsByDays = min(count, 10_000), global.String(r.name+"-retention-full-type") == "time"
	}
	for _, status := range f.List("status.pgbackrest.repos") {
		if status.String("name") != r.name {
			continue
		}
		r.stanzaCreated = status.Bool("stanzaCreated")
		for _, condition := range f.List("status.conditions") {
			if condition.String("type") == "PGBackRestReplicaCreate" && condition.String("status") == "True" && status.Bool("replicaCreateBackupComplete") {
				r.firstBackupAt = condition.Time("lastTransitionTime")
			}
		}
	}
	return r
}

func keepRun(job object.Fields) run {
	return run{
		repo: job.String("repo"), backupType: job.String("type"), started: job.Time("startTime"), completed: job.Time("completionTime"),
		active: job.Int("active") > 0, succeeded: job.Int("succeeded") > 0, failed: job.Int("failed") > 0,
	}
}
