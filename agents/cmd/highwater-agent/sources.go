package main

import (
	"highwater.dev/agent/internal/source"
	"highwater.dev/agent/internal/source/ceph"
	"highwater.dev/agent/internal/source/cnpg"
	"highwater.dev/agent/internal/source/cronjob"
	"highwater.dev/agent/internal/source/crunchy"
	"highwater.dev/agent/internal/source/csi"
	"highwater.dev/agent/internal/source/kafka"
	"highwater.dev/agent/internal/source/kasten"
	"highwater.dev/agent/internal/source/kubernetes"
	"highwater.dev/agent/internal/source/linstor"
	"highwater.dev/agent/internal/source/longhorn"
	"highwater.dev/agent/internal/source/mysql"
	"highwater.dev/agent/internal/source/openebs"
	"highwater.dev/agent/internal/source/patroni"
	"highwater.dev/agent/internal/source/portworx"
	"highwater.dev/agent/internal/source/postgres"
	"highwater.dev/agent/internal/source/prometheus"
	"highwater.dev/agent/internal/source/s3"
	"highwater.dev/agent/internal/source/velero"
	"highwater.dev/agent/internal/source/volsync"
	"highwater.dev/agent/internal/source/yugabyte"
	"highwater.dev/agent/internal/source/zalando"
)

// sources lists every source. Each builds on what those before it found.
var sources = []source.Type{
	kubernetes.Type,
	csi.Type,
	// Storage comes before the backup tools, which place their copies by the volume.
	longhorn.Type,
	ceph.Type,
	portworx.Type,
	linstor.Type,
	linstor.APIType,
	openebs.Type,
	openebs.MayastorType,
	volsync.Type,
	kasten.Type,
	velero.Type,
	crunchy.Type,
	cronjob.Type,
	zalando.Type,
	cnpg.Type,
	postgres.Type,
	patroni.Type,
	mysql.Type,
	cnpg.MetricsType,
	yugabyte.Type,
	// These add to any dataset, so they follow every source that makes one.
	prometheus.Type,
	kafka.Type,
	s3.Type,
}

func sourcesOf[T source.Type]() []T {
	var types []T
	for _, t := range sources {
		if typed, ok := t.(T); ok {
			types = append(types, typed)
		}
	}
	return types
}
