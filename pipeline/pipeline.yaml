# yaml-language-server: $schema=pipeline.schema.json
# What `kubeschemas run` builds each night, and where it goes. docs/nightly.md explains each key.
# Paths are relative to this file.
formatVersion: 1

releases:
  - minors:3 # every patch of the three newest minors
  - latest:4 # and the newest patch of the fourth
  - master # what kubeconform asks for by default

# crds:
#   - name: cert-manager
#     from: https://github.com/cert-manager/cert-manager/releases/latest/download/cert-manager.crds.yaml

# clusters:
#   - name: prod
#     context: prod

targets:
  # The nightly workflow deploys this folder to GitHub Pages, which holds 1 GB.
  - to: ../_site
    budget: 1GB
    # Descriptions are most of a schema's size, so here only the newest release has them.
    descriptions: latest
    # A release that is no longer listed above makes room.
    prune: true

  # A bucket has room for every release: add "*" to releases, and give the folder above a select.
  # - to: s3://my-bucket/schemas
