apiVersion: apps/v1
kind: Deployment
metadata: { name: wiki, namespace: shop }
spec:
  template:
    spec:
      containers:
        - volumeMounts:
            - { name: uploads }
            - { name: index }
            - { name: manuals, readOnly: true }
            - { name: themes }
            - { name: scratch }
            - { name: keys }
      volumes:
        - { name: uploads, nfs: { server: filer.corp.example.com, path: /wiki } }
        - { name: index, iscsi: { targetPortal: 192.0.2.1, iqn: private, lun: 0 } }
        - { name: manuals, nfs: { server: filer.corp.example.com, path: /manuals } }
        - { name: themes, nfs: { server: filer.corp.example.com, path: /themes, readOnly: true } }
        - { name: scratch, emptyDir: {} }
        - { name: keys, csi: { driver: secrets-store.csi.k8s.io } }
