apiVersion: apps/v1
kind: Deployment
metadata:
  name: ptxport-worker
  namespace: ptxport
spec:
  # A new pod can start only once an old one has given up its GPU.
  strategy:
    rollingUpdate: { maxSurge: 0, maxUnavailable: 1 }
  template:
    spec:
      containers:
        - name: worker
          resources:
            limits: { gpu.intel.com/i915: 1 }
