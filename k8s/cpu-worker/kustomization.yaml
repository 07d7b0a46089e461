# The base, with workers that run kernels on PoCL.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: ptxport
resources:
  - ../base
  - worker.yaml
images:
  - { name: ptxport-worker, newTag: 0.1.0 }
