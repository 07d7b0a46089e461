# The API nodes and Valkey. docs/deployment.md says which secrets to create first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: ptxport
resources:
  - namespace.yaml
  - service.yaml
  - valkey.yaml
  - network-policies.yaml
configMapGenerator:
  - name: valkey
    files: [valkey/start.sh, valkey/users.acl, valkey/valkey.conf]
images:
  - { name: ptxport, newTag: 0.1.0 }
