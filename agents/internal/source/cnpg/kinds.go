package cnpg

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/report"
)

const (
	barmanPlugin = "barman-cloud.cloudnative-pg.io"

	byObjectStore = "barmanObjectStore"
	bySnapshot    = "volumeSnapshot"
	byPlugin      = "plugin"
)

var (
	clusters         = object.Define(kind("postgresql.cnpg.io", "Cluster", "clusters"), keepCluster)
	backups          = object.Define(kind("postgresql.cnpg.io", "Backup", "backups"), keepBackup)
	scheduledBackups = object.Define(kind("postgresql.cnpg.io", "ScheduledBackup", "scheduledbackups"), keepScheduledBackup)
	failoverQuorums  = object.Define(kind("postgresql.cnpg.io", "FailoverQuorum", "failoverquorums"), keepFailoverQuorum)
	objectStores     = object.Define(kind("barmancloud.cnpg.io", "ObjectStore", "objectstores"), keepObjectStore)
)

func kind(group, name, resource string) object.Kind {
	return object.Kind{Group: group, Name: name, Resource: resource, Versions: []string{"v1"}, Optional: true}
}

type cluster struct {
	uid, systemID       string
	created             time.Time
	labels, annotations map[string]string

	primary       string
	primarySince  time.Time
	timeline      int64
	instances     []string
	failoverDelay float64
	settings      settings
	synchronous   synchronous

	// replica is set where the whole cluster follows another.
	replica bool
	// knownAs is the application_name with which it streams from there, if it does.
	knownAs    string
	applyDelay time.Duration
	archiving  archiving

	metricsTLS bool
	metricsTTL time.Duration
}

type synchronous struct {
	number int
	// required means that writes stop rather than go on without enough standbys.
	required bool
	// outside counts the names, other than instances, that may acknowledge a commit.
	outside        int
	failoverQuorum bool
}

// archiving is what a Cluster says of its WAL archive.
type archiving struct {
	skipped bool
	// plugin is the enabled archiver, and objectStore and server are its parameters.
	plugin, objectStore, server string
	builtIn                     store
	// configuredBy is a moment by which the spec read as it does now.
	configuredBy time.Time
	// condition is the status of ContinuousArchiving, and conditionSince its last change.
	condition      string
	conditionSince time.Time
}

// destination is the folder of one server's backups and log.
type destination struct{ path, endpoint, server string }

type store struct {
	destination
	retention string
	// oldest and newest are the ends of the first and last backups that the store has. Only a plugin's gives newest.
	oldest, newest time.Time
}

func destinationOf(f object.Fields, server string) destination {
	return destination{strings.TrimRight(f.String("destinationPath"), "/"), f.String("endpointURL"), cmp.Or(f.String("serverName"), server)}
}

func keepCluster(f object.Fields) *cluster {
	c := &cluster{
		uid: f.String("metadata.uid"), systemID: f.String("status.systemID"), created: f.Time("metadata.creationTimestamp"),
		labels: f.StringMap("metadata.labels", ""), annotations: f.StringMap("metadata.annotations", "highwater.dev/"),
		primary: f.String("status.currentPrimary"), primarySince: f.Time("status.currentPrimaryTimestamp"),
		timeline: f.Int("status.timelineID"), instances: f.Strings("status.instanceNames"),
		failoverDelay: float64(max(0, f.Int("spec.failoverDelay"))),
		settings:      settingsOf(f.Map("spec.postgresql.parameters")), synchronous: synchronousOf(f), archiving: archivingOf(f),
		metricsTLS: f.Bool("spec.monitoring.tls.enabled"), metricsTTL: 30 * time.Second,
	}
	if ttl, err := time.ParseDuration(f.String("spec.monitoring.metricsQueriesTTL")); err == nil {
		c.metricsTTL = max(0, ttl)
	}
	if replica := f.Map("spec.replica"); replica.Has("enabled") {
		c.replica = replica.Get("enabled") != false
	} else if f.Has("spec.replica") {
		c.replica = cmp.Or(replica.String("self"), f.Key().Name) != replica.String("primary")
	}
	c.applyDelay, _ = time.ParseDuration(f.String("spec.replica.minApplyDelay")) // No delay is the worse case.
	for _, external := range f.List("spec.externalClusters") {
		if external.String("name") == cmp.Or(f.String("spec.replica.source"), f.String("spec.replica.primary")) && external.Has("connectionParameters.host") {
			// PostgreSQL falls back to cluster_name, which the operator sets to the Cluster's name.
			c.knownAs = report.Clip(cmp.Or(external.String("connectionParameters.application_name"), f.Key().Name), 63)
		}
	}
	return c
}

func synchronousOf(f object.Fields) synchronous {
	s := f.Map("spec.postgresql.synchronous")
	if s == nil {
		// With too few ready standbys, the operator ignores even minSyncReplicas.
		return synchronous{number: int(f.Int("spec.maxSyncReplicas"))}
	}
	return synchronous{
		number: int(s.Int("number")), required: cmp.Or(s.String("dataDurability"), "required") == "required",
		outside: len(s.Strings("standbyNamesPre")) + len(s.Strings("standbyNamesPost")), failoverQuorum: s.Bool("failoverQuorum"),
	}
}

func archivingOf(f object.Fields) archiving {
	name := f.Key().Name
	a := archiving{
		skipped: f.StringMap("metadata.annotations", "cnpg.io/skip")["cnpg.io/skipWalArchiving"] == "enabled",
		builtIn: store{
			destinationOf(f.Map("spec.backup.barmanObjectStore"), name), f.String("spec.backup.retentionPolicy"),
			f.Time("status.firstRecoverabilityPointByMethod.barmanObjectStore"), time.Time{},
		},
	}
	if !f.Has("status.firstRecoverabilityPointByMethod") {
		a.builtIn.oldest = f.Time("status.firstRecoverabilityPoint")
	}
	for _, plugin := range slices.Backward(f.List("spec.plugins")) {
		if plugin.Bool("isWALArchiver") && (!plugin.Has("enabled") || plugin.Bool("enabled")) {
			a.plugin, a.objectStore = plugin.String("name"), plugin.String("parameters.barmanObjectName")
			a.server = cmp.Or(plugin.String("parameters.serverName"), name)
		}
	}
	for _, condition := range f.List("status.conditions") {
		if condition.String("type") == "ContinuousArchiving" {
			a.condition, a.conditionSince = condition.String("status"), condition.Time("lastTransitionTime")
		}
	}
	for _, write := range f.List("metadata.managedFields") {
		if write.Has("fieldsV1.f:spec") {
			a.configuredBy = later(a.configuredBy, write.Time("time"))
		}
	}
	if f.Int("metadata.generation") == 1 {
		a.configuredBy = f.Time("metadata.creationTimestamp")
	}
	return a
}

type backup struct {
	name, cluster, schedule   string
	method, plugin, phase     string
	created, started, stopped time.Time
	deleting                  bool
	instance                  string
	targetsPrimary, offline   bool
	destination               destination
	beginWAL, endWAL          string
	snapshots                 []string
}

func keepBackup(f object.Fields) *backup {
	b := &backup{
		name: f.Key().Name, cluster: f.String("spec.cluster.name"),
		schedule: f.StringMap("metadata.labels", "cnpg.io/scheduled")["cnpg.io/scheduled-backup"],
		method:   cmp.Or(f.String("spec.method"), byObjectStore), plugin: f.String("spec.pluginConfiguration.name"),
		phase: f.String("status.phase"), deleting: f.Deleting(),
		created: f.Time("metadata.creationTimestamp"), started: f.Time("status.startedAt"), stopped: f.Time("status.stoppedAt"),
		instance: f.String("status.instanceID.podName"), targetsPrimary: f.String("spec.target") == "primary",
		offline:     f.Get("status.online") == false,
		destination: destinationOf(f.Map("status"), f.String("spec.cluster.name")),
		beginWAL:    f.String("status.beginWal"), endWAL: f.String("status.endWal"),
	}
	for _, element := range f.List("status.snapshotBackupStatus.elements") {
		b.snapshots = append(b.snapshots, element.String("name"))
	}
	return b
}

type scheduledBackup struct {
	name, cluster, cron, method, plugin string
	suspended                           bool
}

func keepScheduledBackup(f object.Fields) *scheduledBackup {
	return &scheduledBackup{
		name: f.Key().Name, cluster: f.String("spec.cluster.name"), cron: f.String("spec.schedule"),
		method: cmp.Or(f.String("spec.method"), byObjectStore), plugin: f.String("spec.pluginConfiguration.name"),
		suspended: f.Bool("spec.suspend") || f.Deleting(),
	}
}

type failoverQuorum struct {
	number   int
	standbys []string
}

func keepFailoverQuorum(f object.Fields) *failoverQuorum {
	return &failoverQuorum{int(f.Int("status.standbyNumber")), f.Strings("status.standbyNames")}
}

type objectStore struct {
	destination destination
	retention   string
	// oldest and newest are keyed by server name.
	oldest, newest map[string]time.Time
}

func keepObjectStore(f object.Fields) *objectStore {
	s := &objectStore{destinationOf(f.Map("spec.configuration"), ""), f.String("spec.retentionPolicy"), map[string]time.Time{}, map[string]time.Time{}}
	for server, window := range f.Map("status.serverRecoveryWindow") {
		s.oldest[server] = object.Fields{"window": window}.Time("window.firstRecoverabilityPoint")
		s.newest[server] = object.Fields{"window": window}.Time("window.lastSuccessfulBackupTime")
	}
	return s
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// earlier takes a zero time to be unknown.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
