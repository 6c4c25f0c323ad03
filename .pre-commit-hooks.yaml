- id: kubeschemas
  name: Validate Kubernetes manifests
  description: Checks manifests against what the Kubernetes API server accepts.
  entry: kubeschemas validate --skip-other-files
  language: node
  files: \.(ya?ml|json)$
  # In one process, a CRD among the files is used for the resources beside it.
  require_serial: true
- id: kubeschemas-gitops
  name: Validate a GitOps repository
  description: Checks what Kustomize, Helm, Flux and Argo CD make of the repository.
  # A change to one file may break any build that uses it.
  entry: kubeschemas validate . --gitops
  language: node
  pass_filenames: false
  # pre-commit does not count a deleted file as changed, and deleting a base breaks its overlays.
  always_run: true
