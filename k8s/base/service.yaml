apiVersion: apps/v1
kind: Deployment
metadata:
  name: ptxport
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: ptxport }
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: ptxport }
    spec:
      automountServiceAccountToken: false
      # The links would be variables that start with PTXPORT_, like the settings.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 100
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: ptxport }
      containers:
        - name: service
          image: ptxport
          ports:
            - { name: http, containerPort: 8080 }
          env:
            - { name: PTXPORT_VALKEY_URL, value: "redis://api@valkey:6379" }
            - name: PTXPORT_VALKEY_PASSWORD
              valueFrom:
                secretKeyRef: { name: valkey, key: API_PASSWORD }
            - { name: PTXPORT_EXECUTION_MODE, value: queue }
            - { name: PTXPORT_CACHE_DISK_SIZE, value: 8GB }
            - { name: LOGGING_STRUCTURED_FORMAT_CONSOLE, value: ecs }
          envFrom:
            - secretRef: { name: ptxport-keys }
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { memory: 2Gi }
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
          lifecycle:
            # Requests keep coming until every node has heard that this pod is going.
            preStop:
              sleep: { seconds: 5 }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: cache, mountPath: /var/cache/ptxport }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: cache, emptyDir: { sizeLimit: 10Gi } }
        - { name: tmp, emptyDir: { sizeLimit: 256Mi } }
---
apiVersion: v1
kind: Service
metadata:
  name: ptxport
spec:
  selector: { app.kubernetes.io/name: ptxport }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: ptxport
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: ptxport }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 60 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ptxport
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: ptxport }
