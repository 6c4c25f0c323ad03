# yaml-language-server: $schema=pipeline.schema.json
# What `kubeschemas run` builds each night, and where it goes. docs/nightly.md explains each key.
# Paths are relative to this file.
formatVersion: 1

releases:
  - "*" # every stable release
  - master # what kubeconform asks for by default

# A file for each type, such as podsecuritycontext.json, which charts refer to.
types: true

projects:
  # Every project of projects.yaml: the newest patch of each of its three newest minors.
  - "*@latest:3"
  # One version of each of these takes up to 450 MB of the runner's disk.
  - azure-service-operator@latest
  - crossplane-provider-aws@latest
  - crossplane-provider-azure@latest
  - crossplane-provider-gcp@latest
  # Its three newest branches are ahead of what clusters run.
  - "openshift@>=4.18 <5"

# crds:
#   - name: platform
#     from: ../crds

# The branch is public, so it gets these only if it says clusters: true.
# clusters:
#   - name: prod
#     context: prod

targets:
  # Nothing is pruned, so a URL that was published stays.
  - to: origin
    branch: schemas
    # The nightly workflow deploys this folder to GitHub Pages, if that is switched on.
    browser: ../_pages

  # - to: s3://my-bucket/schemas
