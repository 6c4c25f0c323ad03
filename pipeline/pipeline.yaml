# yaml-language-server: $schema=pipeline.schema.json
# What `kubeschemas run` builds each night, and where it goes. docs/nightly.md explains each key.
# Paths are relative to this file.
formatVersion: 1

releases:
  - minors:1 # every patch of the newest minor
  - latest:3 # and the newest patch of the two before it
  - master # what kubeconform asks for by default

# The newest version of each. projects.yaml has many more.
projects:
  - argo-cd
  - cert-manager
  - cilium
  - cloudnative-pg
  - external-dns
  - external-secrets
  - external-snapshotter
  - flux-helm-controller
  - flux-image-automation-controller
  - flux-image-reflector-controller
  - flux-kustomize-controller
  - flux-notification-controller
  - flux-operator
  - flux-source-controller
  - gateway-api
  - karpenter
  - karpenter-aws
  - metallb
  - multus
  - prometheus-operator
  - sealed-secrets
  - traefik
  - velero
  - vertical-pod-autoscaler

# crds:
#   - name: platform
#     from: ../crds

# clusters:
#   - name: prod
#     context: prod

targets:
  # The nightly workflow deploys this folder to GitHub Pages, which holds 1 GB.
  - to: ../_site
    budget: 1GB
    # Descriptions are most of a schema's size, so of the releases only the newest has them.
    descriptions: latest
    # A release or a project's version that is no longer listed above makes room.
    prune: true

  # A bucket has room for everything: add "*" to releases, and give the folder above a select.
  # - to: s3://my-bucket/schemas
