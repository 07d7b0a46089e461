apiVersion: apps/v1
kind: Deployment
metadata:
  name: ptxport-worker
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: ptxport-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: ptxport-worker }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Longer than an execution may take.
      terminationGracePeriodSeconds: 100
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        # docker/worker-seccomp.json, since the runtime's default forbids the sandbox's namespaces.
        seccompProfile: { type: Localhost, localhostProfile: ptxport/worker-seccomp.json }
      containers:
        - name: worker
          image: ptxport-worker
          ports:
            - { name: http, containerPort: 8080 }
          env:
            - { name: PTXPORT_VALKEY_URL, value: "redis://worker@valkey:6379" }
            - name: PTXPORT_VALKEY_PASSWORD
              valueFrom:
                secretKeyRef: { name: valkey, key: WORKER_PASSWORD }
            - { name: PTXPORT_EXECUTION_MEMORY, value: 2GB }
            - { name: LOGGING_STRUCTURED_FORMAT_CONSOLE, value: ecs }
          resources:
            requests: { cpu: "2", memory: 4Gi }
            limits: { memory: 4Gi }
          startupProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /actuator/health/readiness, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: { sizeLimit: 256Mi } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ptxport-worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: ptxport-worker }
---
# A worker's metrics need no key.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-worker
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: ptxport-worker }
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
      ports: [{ port: http }]
