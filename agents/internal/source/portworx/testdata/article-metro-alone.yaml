# Two sites in sync and a witness. The schedule rightly carries objects only, and nothing keeps an earlier state.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: two, csi: {driver: pxd.portworx.com, volumeHandle: pv-data}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: db-0, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: db, controller: true}]}
spec: {nodeName: a1, volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: shop, name: db}
spec: {serviceName: db}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: ClusterDomainsStatus
metadata: {name: px}
status: {localDomain: east, clusterDomainInfos: [{name: east, state: Active, syncStatus: InSync}, {name: west, state: Active, syncStatus: InSync}, {name: witness, state: Active, syncStatus: InSync}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: ClusterPair
metadata: {namespace: shop, name: metro}
spec: {options: {token: hunter2}}
status: {storageStatus: NotProvided, schedulerStatus: Ready}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: objects}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: metro, namespaces: [shop], includeVolumes: false}}}
status: {items: {Interval: [{name: m1, creationTimestamp: '2026-03-02T09:50:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m1, creationTimestamp: '2026-03-02T09:50:00Z'}
spec: {clusterPair: metro, namespaces: [shop], includeVolumes: false}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T09:51:00Z', volumes: []}
