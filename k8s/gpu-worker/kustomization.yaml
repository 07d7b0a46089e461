# The base, with workers that each get one Intel GPU from Intel's device plugin.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../cpu-worker
images:
  - { name: ptxport-worker, newName: ptxport-worker-intel-gpu }
patches:
  - path: gpu.yaml
