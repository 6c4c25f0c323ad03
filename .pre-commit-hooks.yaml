- id: kubeschemas
  name: Validate Kubernetes manifests
  description: Checks manifests against what the Kubernetes API server accepts.
  entry: kubeschemas validate --skip-other-files
  language: node
  files: \.(ya?ml|json)$
  # In one process, a CRD among the files is used for the resources beside it.
  require_serial: true
