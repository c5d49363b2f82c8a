# Nothing is lost with a site, but both may stop.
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
apiVersion: stork.libopenstorage.org/v1alpha1
kind: ClusterDomainsStatus
metadata: {name: px}
status: {localDomain: east, clusterDomainInfos: [{name: east, state: Active, syncStatus: InSync}, {name: west, state: Active, syncStatus: InSync}]}
