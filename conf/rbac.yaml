# The driver's account: kubectl apply --namespace NAME -f rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: spark
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: spark
rules:
  # Spark watches its executors, labels them, and at the end clears up each of these kinds by its label.
  - apiGroups: [""]
    resources: [pods, services, configmaps, persistentvolumeclaims]
    verbs: [get, list, watch, create, patch, update, delete, deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: spark
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: spark }
subjects:
  - { kind: ServiceAccount, name: spark }
