# The projects that `gen --project NAME` and a pipeline's `projects` know by name. docs/projects.md explains each key.
# `validate` looks for a kind in the projects that own its group.
# Each entry was written from the project's own repository and built from a copy of it, unless it says `untried`.
formatVersion: 1

projects:
  # GitOps and delivery
  - name: flux-source-controller
    git: https://github.com/fluxcd/source-controller
    path: config/crd/bases
    groups: [source.toolkit.fluxcd.io]
  - name: flux-kustomize-controller
    git: https://github.com/fluxcd/kustomize-controller
    path: config/crd/bases
    groups: [kustomize.toolkit.fluxcd.io]
  - name: flux-helm-controller
    git: https://github.com/fluxcd/helm-controller
    path: config/crd/bases
    groups: [helm.toolkit.fluxcd.io]
  - name: flux-notification-controller
    git: https://github.com/fluxcd/notification-controller
    path: config/crd/bases
    groups: [notification.toolkit.fluxcd.io]
  - name: flux-image-reflector-controller
    git: https://github.com/fluxcd/image-reflector-controller
    path: config/crd/bases
    groups: [image.toolkit.fluxcd.io]
  - name: flux-image-automation-controller
    git: https://github.com/fluxcd/image-automation-controller
    path: config/crd/bases
    groups: [image.toolkit.fluxcd.io]
  - name: flux-source-watcher
    git: https://github.com/fluxcd/source-watcher
    path: config/crd/bases
    groups: [source.extensions.fluxcd.io]
  - name: flux
    # The controllers above, under Flux's own version number.
    git: https://github.com/fluxcd/flux2
    asset: install.yaml
    groups:
      - helm.toolkit.fluxcd.io
      - image.toolkit.fluxcd.io
      - kustomize.toolkit.fluxcd.io
      - notification.toolkit.fluxcd.io
      - source.extensions.fluxcd.io
      - source.toolkit.fluxcd.io
    untried: a copy of the repository has no release assets
  - name: flux-operator
    git: https://github.com/controlplaneio-fluxcd/flux-operator
    path: config/crd/bases
    groups: [fluxcd.controlplane.io]
  - name: flagger
    git: https://github.com/fluxcd/flagger
    path: artifacts/flagger/crd.yaml
    groups: [flagger.app]
  - name: tofu-controller
    git: https://github.com/flux-iac/tofu-controller
    path: charts/tofu-controller/crds
    groups: [infra.contrib.fluxcd.io]
  - name: argo-cd
    git: https://github.com/argoproj/argo-cd
    path: manifests/crds
    groups: [argoproj.io]
  - name: argo-rollouts
    git: https://github.com/argoproj/argo-rollouts
    path: manifests/crds
    groups: [argoproj.io]
  - name: argo-workflows
    git: https://github.com/argoproj/argo-workflows
    path: manifests/base/crds/full
    groups: [argoproj.io]
  - name: argo-events
    git: https://github.com/argoproj/argo-events
    path: manifests/base/crds
    groups: [argoproj.io]
  - name: argocd-image-updater
    git: https://github.com/argoproj-labs/argocd-image-updater
    path: config/crd/bases
    groups: [argocd-image-updater.argoproj.io]
  - name: argocd-operator
    git: https://github.com/argoproj-labs/argocd-operator
    path: "config/crd/bases/argoproj.io_{argocds,argocdexports,namespacemanagements,notificationsconfigurations}.yaml"
    groups: [argoproj.io]
  - name: kargo
    git: https://github.com/akuity/kargo
    path: charts/kargo/resources/crds
    groups: [kargo.akuity.io]
  - name: fleet
    git: https://github.com/rancher/fleet
    path: charts/fleet-crd
    groups: [fleet.cattle.io]
  - name: k3s-helm-controller
    git: https://github.com/k3s-io/helm-controller
    path: pkg/crds/yaml/generated
    groups: [helm.cattle.io]
  - name: kapp-controller
    git: https://github.com/carvel-dev/kapp-controller
    path: config/config/crds.yml
    groups: [internal.packaging.carvel.dev, kappctrl.k14s.io, packaging.carvel.dev]
  - name: tekton-pipelines
    git: https://github.com/tektoncd/pipeline
    path: config/300-crds
    groups: [resolution.tekton.dev, tekton.dev]
  - name: tekton-triggers
    git: https://github.com/tektoncd/triggers
    path: config/300-*.yaml
    groups: [triggers.tekton.dev]
  - name: actions-runner-controller
    git: https://github.com/actions/actions-runner-controller
    tag: gha-runner-scale-set-*
    path: config/crd/bases
    groups: [actions.github.com, actions.summerwind.dev]
  - name: renovate-operator
    git: https://github.com/mogenius/renovate-operator
    path: charts/renovate-operator/crd
    groups: [renovate-operator.mogenius.com]
  - name: awx-operator
    git: https://github.com/ansible/awx-operator
    path: config/crd/bases
    groups: [awx.ansible.com]
  - name: operator-lifecycle-manager
    git: https://github.com/operator-framework/api
    path: crds
    groups: [operators.coreos.com]

  # Certificates and secrets
  - name: cert-manager
    git: https://github.com/cert-manager/cert-manager
    path: deploy/crds
    groups: [acme.cert-manager.io, cert-manager.io]
  - name: trust-manager
    git: https://github.com/cert-manager/trust-manager
    path: deploy/crds
    groups: [trust-manager.io, trust.cert-manager.io]
  - name: approver-policy
    git: https://github.com/cert-manager/approver-policy
    path: deploy/crds
    groups: [policy.cert-manager.io]
  - name: aws-privateca-issuer
    git: https://github.com/cert-manager/aws-privateca-issuer
    path: config/crd/bases
    groups: [awspca.cert-manager.io]
  - name: origin-ca-issuer
    git: https://github.com/cloudflare/origin-ca-issuer
    path: deploy/crds
    groups: [cert-manager.k8s.cloudflare.com]
  - name: step-issuer
    git: https://github.com/smallstep/step-issuer
    path: config/crd/bases
    groups: [certmanager.step.sm]
  - name: external-secrets
    git: https://github.com/external-secrets/external-secrets
    path: config/crds/bases
    groups: [external-secrets.io, generators.external-secrets.io]
  - name: sealed-secrets
    git: https://github.com/bitnami-labs/sealed-secrets
    path: helm/sealed-secrets/crds
    groups: [bitnami.com]
  - name: secrets-store-csi-driver
    git: https://github.com/kubernetes-sigs/secrets-store-csi-driver
    path: config/crd/bases
    groups: [secrets-store.csi.x-k8s.io]
  - name: sops-secrets-operator
    git: https://github.com/isindir/sops-secrets-operator
    path: config/crd/bases
    groups: [isindir.github.com]
  - name: vault-secrets-operator
    git: https://github.com/hashicorp/vault-secrets-operator
    path: config/crd/bases
    groups: [secrets.hashicorp.com]
  - name: bank-vaults
    git: https://github.com/bank-vaults/vault-operator
    path: deploy/crd/bases
    groups: [vault.banzaicloud.com]
  - name: onepassword-operator
    git: https://github.com/1Password/onepassword-operator
    path: config/crd/bases
    groups: [onepassword.com]
  - name: infisical
    git: https://github.com/Infisical/kubernetes-operator
    tag: infisical-k8-operator/v*
    path: config/crd/bases
    groups: [secrets.infisical.com]
  - name: doppler
    git: https://github.com/DopplerHQ/kubernetes-operator
    path: config/crd/bases
    groups: [secrets.doppler.com]
  - name: secret-generator
    git: https://github.com/mittwald/kubernetes-secret-generator
    path: deploy/crds
    groups: [secretgenerator.mittwald.de]

  # Networks, gateways and meshes
  - name: gateway-api
    # The experimental channel has every field of the standard one, so it suits a cluster with either.
    git: https://github.com/kubernetes-sigs/gateway-api
    path: config/crd/experimental
    groups: [gateway.networking.k8s.io, gateway.networking.x-k8s.io]
  - name: gateway-api-inference-extension
    git: https://github.com/kubernetes-sigs/gateway-api-inference-extension
    path: config/crd/bases
    groups: [inference.networking.k8s.io, inference.networking.x-k8s.io]
  - name: network-policy-api
    git: https://github.com/kubernetes-sigs/network-policy-api
    path: config/crd/experimental
    groups: [policy.networking.k8s.io]
  - name: cilium
    git: https://github.com/cilium/cilium
    path: pkg/k8s/apis/cilium.io/client/crds
    groups: [cilium.io]
    untried: the repository was too large to copy; the path is from a listing of its files
  - name: calico
    git: https://github.com/projectcalico/calico
    path: [libcalico-go/config/crd/crd.projectcalico.org_*.yaml, api/config/crd]
    groups: [crd.projectcalico.org, projectcalico.org]
  - name: tigera-operator
    git: https://github.com/tigera/operator
    path: "pkg/{,imports/}crds/operator/*.yaml"
    groups: [operator.tigera.io]
  - name: multus
    git: https://github.com/k8snetworkplumbingwg/multus-cni
    path: deployments/multus-daemonset.yml
    groups: [k8s.cni.cncf.io]
  - name: metallb
    git: https://github.com/metallb/metallb
    path: config/crd/bases
    groups: [metallb.io]
  - name: nmstate
    git: https://github.com/nmstate/kubernetes-nmstate
    path: deploy/crds
    # Its tags include a stray 608.3.
    versions: "0"
    groups: [nmstate.io]
  - name: external-dns
    git: https://github.com/kubernetes-sigs/external-dns
    path: config/crd/standard
    groups: [externaldns.k8s.io]
  - name: tailscale
    git: https://github.com/tailscale/tailscale
    path: cmd/k8s-operator/deploy/crds
    groups: [tailscale.com]
  - name: envoy-gateway
    git: https://github.com/envoyproxy/gateway
    path: charts/gateway-helm/**/crds/generated/*.yaml
    groups: [gateway.envoyproxy.io]
  - name: envoy-ai-gateway
    git: https://github.com/envoyproxy/ai-gateway
    path: manifests/charts/ai-gateway-crds-helm
    groups: [aigateway.envoyproxy.io]
  - name: traefik
    git: https://github.com/traefik/traefik
    path: docs/content/reference/dynamic-configuration/kubernetes-crd-definition-v1.yml
    groups: [traefik.io]
  - name: contour
    git: https://github.com/projectcontour/contour
    path: examples/contour/01-crds.yaml
    groups: [projectcontour.io]
  - name: emissary
    git: https://github.com/emissary-ingress/emissary
    # Its pkg/api/getambassador.io/crds.yaml is a draft of these, which the server refuses.
    path: charts/emissary-crds/templates
    values: { enableLegacyVersions: true, enableV1: true }
    groups: [getambassador.io]
  - name: kong
    git: https://github.com/Kong/kubernetes-configuration
    path: [config/crd/gateway-operator, config/crd/ingress-controller]
    groups: [configuration.konghq.com, gateway-operator.konghq.com, konnect.konghq.com]
  - name: apisix
    git: https://github.com/apache/apisix-ingress-controller
    path: config/crd/bases
    groups: [apisix.apache.org]
  - name: nginx-ingress
    git: https://github.com/nginx/kubernetes-ingress
    path: config/crd/bases
    groups: [appprotect.f5.com, appprotectdos.f5.com, externaldns.nginx.org, k8s.nginx.org]
  - name: nginx-gateway-fabric
    git: https://github.com/nginx/nginx-gateway-fabric
    path: config/crd/bases
    groups: [gateway.nginx.org]
  - name: istio
    git: https://github.com/istio/api
    path: kubernetes/customresourcedefinitions.gen.yaml
    groups: [extensions.istio.io, networking.istio.io, security.istio.io, telemetry.istio.io]
  - name: kiali
    git: https://github.com/kiali/kiali-operator
    path: crd-docs/crd
    groups: [kiali.io]
  - name: linkerd
    git: https://github.com/linkerd/linkerd2
    tag: edge-*
    path: charts/linkerd-crds
    values: { installGatewayAPI: false }
    groups: [linkerd.io, policy.linkerd.io, workload.linkerd.io]
  - name: consul
    git: https://github.com/hashicorp/consul-k8s
    path: control-plane/config/crd/bases
    groups: [auth.consul.hashicorp.com, consul.hashicorp.com]

  # Monitoring, logs and traces
  - name: prometheus-operator
    git: https://github.com/prometheus-operator/prometheus-operator
    path: example/prometheus-operator-crd-full
    groups: [monitoring.coreos.com]
  - name: grafana-operator
    git: https://github.com/grafana/grafana-operator
    path: config/crd/bases
    groups: [grafana.integreatly.org]
  - name: victoria-metrics
    git: https://github.com/VictoriaMetrics/operator
    path: config/crd/overlay/crd.descriptionless.yaml
    groups: [operator.victoriametrics.com]
  - name: opentelemetry-operator
    git: https://github.com/open-telemetry/opentelemetry-operator
    path: config/crd/bases
    groups: [opentelemetry.io]
  - name: silence-operator
    git: https://github.com/giantswarm/silence-operator
    path: config/crd/bases
    groups: [monitoring.giantswarm.io, observability.giantswarm.io]
  - name: tempo-operator
    git: https://github.com/grafana/tempo-operator
    path: config/crd/bases
    groups: [tempo.grafana.com]
  - name: jaeger-operator
    git: https://github.com/jaegertracing/jaeger-operator
    path: config/crd/bases
    groups: [jaegertracing.io]
  - name: k6-operator
    git: https://github.com/grafana/k6-operator
    path: config/crd/bases
    groups: [k6.io]
  - name: pyrra
    git: https://github.com/pyrra-dev/pyrra
    path: examples/kubernetes/manifests/setup
    groups: [pyrra.dev]
  - name: sloth
    git: https://github.com/slok/sloth
    path: pkg/kubernetes/gen/crd
    groups: [sloth.slok.dev]
  - name: fluent-operator
    git: https://github.com/fluent/fluent-operator
    path: config/crd/bases
    groups: [fluentbit.fluent.io, fluentd.fluent.io]
  - name: logging-operator
    git: https://github.com/kube-logging/logging-operator
    path: config/crd/bases
    groups: [logging-extensions.banzaicloud.io, logging.banzaicloud.io]
  - name: datadog-operator
    git: https://github.com/DataDog/datadog-operator
    path: config/crd/bases/v1/*.yaml
    groups: [datadoghq.com]

  # Policy and security
  - name: kyverno
    git: https://github.com/kyverno/kyverno
    path: config/crds
    groups: [kyverno.io, policies.kyverno.io, reports.kyverno.io, wgpolicyk8s.io]
  - name: gatekeeper
    git: https://github.com/open-policy-agent/gatekeeper
    path: charts/gatekeeper/crds
    groups:
      - config.gatekeeper.sh
      - connection.gatekeeper.sh
      - expansion.gatekeeper.sh
      - externaldata.gatekeeper.sh
      - mutations.gatekeeper.sh
      - status.gatekeeper.sh
      - syncset.gatekeeper.sh
      - templates.gatekeeper.sh
  - name: tetragon
    git: https://github.com/cilium/tetragon
    path: pkg/k8s/apis/cilium.io/client/crds
    groups: [cilium.io]
  - name: trivy-operator
    git: https://github.com/aquasecurity/trivy-operator
    path: deploy/helm/crds
    groups: [aquasecurity.github.io]
  - name: sigstore-policy-controller
    git: https://github.com/sigstore/policy-controller
    path: config/300-*.yaml
    groups: [policy.sigstore.dev]
  - name: security-profiles-operator
    git: https://github.com/kubernetes-sigs/security-profiles-operator
    path: deploy/helm/crds
    groups: [security-profiles-operator.x-k8s.io]
  - name: spire
    git: https://github.com/spiffe/spire-controller-manager
    path: config/crd/bases
    groups: [spire.spiffe.io]
  - name: keycloak
    git: https://github.com/keycloak/keycloak-k8s-resources
    path: kubernetes/*.k8s.keycloak.org-v1.yml
    groups: [k8s.keycloak.org]
  - name: rbac-manager
    git: https://github.com/FairwindsOps/rbac-manager
    path: deploy/2_crd.yaml
    groups: [rbacmanager.reactiveops.io]
  - name: capsule
    git: https://github.com/projectcapsule/capsule
    path: charts/capsule/crds
    groups: [capsule.clastix.io]

  # Storage and backups
  - name: external-snapshotter
    git: https://github.com/kubernetes-csi/external-snapshotter
    path: client/config/crd
    groups: [groupsnapshot.storage.k8s.io, snapshot.storage.k8s.io]
  - name: rook
    git: https://github.com/rook/rook
    path: deploy/examples/crds.yaml
    groups: [ceph.rook.io, objectbucket.io]
  - name: ceph-csi-operator
    git: https://github.com/ceph/ceph-csi-operator
    path: config/crd/bases
    groups: [csi.ceph.io]
  - name: longhorn
    git: https://github.com/longhorn/longhorn
    path: deploy/longhorn.yaml
    groups: [longhorn.io]
  - name: openebs-zfs
    git: https://github.com/openebs/zfs-localpv
    path: deploy/yamls/*-crd.yaml
    groups: [zfs.openebs.io]
  - name: piraeus
    git: https://github.com/piraeusdatastore/piraeus-operator
    path: config/crd/bases
    groups: [piraeus.io]
  - name: miroir
    git: https://github.com/home-operations/miroir
    path: config/crd/bases
    groups: [miroir.home-operations.com]
  - name: minio-operator
    git: https://github.com/minio/operator
    path: resources/base/crds
    groups: [minio.min.io, sts.min.io]
  - name: velero
    git: https://github.com/vmware-tanzu/velero
    path: config/crd/*/bases/*.yaml
    groups: [velero.io]
  - name: volsync
    git: https://github.com/backube/volsync
    path: config/crd/bases
    groups: [volsync.backube]
  - name: k8up
    git: https://github.com/k8up-io/k8up
    path: config/crd/apiextensions.k8s.io/v1
    groups: [k8up.io]
  - name: kopiur
    git: https://github.com/home-operations/kopiur
    path: deploy/crds/all-crds.yaml
    groups: [kopiur.home-operations.com]
    untried: no copy of the repository could be had; the path is from a listing of its files

  # Databases and queues
  - name: cloudnative-pg
    git: https://github.com/cloudnative-pg/cloudnative-pg
    path: config/crd/bases
    groups: [postgresql.cnpg.io]
  - name: barman-cloud
    git: https://github.com/cloudnative-pg/plugin-barman-cloud
    path: config/crd/bases
    groups: [barmancloud.cnpg.io]
  - name: crunchy-postgres
    git: https://github.com/CrunchyData/postgres-operator
    path: config/crd/bases
    groups: [postgres-operator.crunchydata.com]
  - name: zalando-postgres
    git: https://github.com/zalando/postgres-operator
    path: charts/postgres-operator/crds
    groups: [acid.zalan.do]
  - name: ext-postgres-operator
    git: https://github.com/movetokube/postgres-operator
    path: config/crd/bases
    groups: [db.movetokube.com]
  - name: mariadb-operator
    git: https://github.com/mariadb-operator/mariadb-operator
    path: config/crd/bases
    groups: [k8s.mariadb.com]
  - name: percona-xtradb
    git: https://github.com/percona/percona-xtradb-cluster-operator
    path: deploy/crd.yaml
    groups: [pxc.percona.com]
  - name: percona-mongodb
    git: https://github.com/percona/percona-server-mongodb-operator
    path: deploy/crd.yaml
    groups: [psmdb.percona.com]
  - name: mongodb
    git: https://github.com/mongodb/mongodb-kubernetes
    path: config/crd/bases
    groups: [ai.mongodb.com, mongodb.com, mongodbcommunity.mongodb.com]
  - name: dragonfly
    git: https://github.com/dragonflydb/dragonfly-operator
    path: config/crd/bases
    groups: [dragonflydb.io]
  - name: redis-operator
    git: https://github.com/OT-CONTAINER-KIT/redis-operator
    path: config/crd/bases
    groups: [redis.redis.opstreelabs.in]
  - name: clickhouse-operator
    git: https://github.com/Altinity/clickhouse-operator
    tag: release-*
    path: deploy/operator/parts/crd.yaml
    groups: [clickhouse-keeper.altinity.com, clickhouse.altinity.com]
  - name: k8ssandra
    git: https://github.com/k8ssandra/k8ssandra-operator
    path: charts/k8ssandra-operator/crds
    groups:
      - config.k8ssandra.io
      - control.k8ssandra.io
      - k8ssandra.io
      - medusa.k8ssandra.io
      - reaper.k8ssandra.io
      - replication.k8ssandra.io
      - stargate.k8ssandra.io
  - name: elastic-cloud
    git: https://github.com/elastic/cloud-on-k8s
    path: config/crds/v1/all-crds.yaml
    groups:
      - agent.k8s.elastic.co
      - apm.k8s.elastic.co
      - autoops.k8s.elastic.co
      - autoscaling.k8s.elastic.co
      - beat.k8s.elastic.co
      - elasticsearch.k8s.elastic.co
      - enterprisesearch.k8s.elastic.co
      - kibana.k8s.elastic.co
      - logstash.k8s.elastic.co
      - maps.k8s.elastic.co
      - packageregistry.k8s.elastic.co
      - stackconfigpolicy.k8s.elastic.co
  - name: opensearch-operator
    git: https://github.com/opensearch-project/opensearch-k8s-operator
    tag: opensearch-operator-*
    path: charts/opensearch-operator/files
    groups: [opensearch.opster.io, opensearch.org]
  - name: strimzi
    git: https://github.com/strimzi/strimzi-kafka-operator
    path: install/cluster-operator/*-Crd-*.yaml
    groups: [core.strimzi.io, kafka.strimzi.io]
  - name: redpanda
    git: https://github.com/redpanda-data/redpanda-operator
    tag: operator/v*
    path: operator/config/crd/bases
    groups: [cluster.redpanda.com, redpanda.vectorized.io]
    untried: the copy of the repository lacked the largest of its CRDs
  - name: rabbitmq-cluster-operator
    git: https://github.com/rabbitmq/cluster-operator
    path: config/crd/bases
    groups: [rabbitmq.com]
  - name: rabbitmq-topology-operator
    git: https://github.com/rabbitmq/messaging-topology-operator
    path: config/crd/bases
    groups: [rabbitmq.com]
  - name: nats-jetstream
    git: https://github.com/nats-io/nack
    path: deploy/crds.yml
    groups: [jetstream.nats.io]
  - name: emqx
    git: https://github.com/emqx/emqx-operator
    path: config/crd/bases
    groups: [apps.emqx.io]
  - name: temporal-operator
    git: https://github.com/alexandrevilain/temporal-operator
    path: config/crd/bases
    groups: [temporal.io]

  # Scaling, scheduling and nodes
  - name: keda
    git: https://github.com/kedacore/keda
    path: config/crd/bases
    groups: [eventing.keda.sh, keda.sh]
  - name: keda-http-add-on
    git: https://github.com/kedacore/http-add-on
    path: config/crd/bases
    groups: [http.keda.sh]
  - name: vertical-pod-autoscaler
    git: https://github.com/kubernetes/autoscaler
    tag: vertical-pod-autoscaler/v*
    path: vertical-pod-autoscaler/deploy/vpa-v1-crd-gen.yaml
    groups: [autoscaling.k8s.io]
  - name: karpenter
    git: https://github.com/kubernetes-sigs/karpenter
    path: pkg/apis/crds
    groups: [autoscaling.x-k8s.io, karpenter.sh]
  - name: karpenter-aws
    git: https://github.com/aws/karpenter-provider-aws
    path: pkg/apis/crds/karpenter.k8s.aws_*.yaml
    groups: [karpenter.k8s.aws]
  - name: karpenter-azure
    git: https://github.com/Azure/karpenter-provider-azure
    path: pkg/apis/crds/karpenter.azure.com_*.yaml
    groups: [karpenter.azure.com]
  - name: kueue
    git: https://github.com/kubernetes-sigs/kueue
    path: config/components/crd/bases
    groups: [kueue.x-k8s.io]
  - name: volcano
    git: https://github.com/volcano-sh/volcano
    path: installer/volcano-development.yaml
    groups:
      - batch.volcano.sh
      - bus.volcano.sh
      - config.volcano.sh
      - flow.volcano.sh
      - nodeinfo.volcano.sh
      - scheduling.volcano.sh
      - shard.volcano.sh
      - topology.volcano.sh
  - name: node-feature-discovery
    git: https://github.com/kubernetes-sigs/node-feature-discovery
    path: deployment/base/nfd-crds
    groups: [nfd.k8s-sigs.io]
  - name: nvidia-gpu-operator
    git: https://github.com/NVIDIA/gpu-operator
    path: deployments/gpu-operator/crds
    groups: [nvidia.com, resource.nvidia.com]
  - name: intel-device-plugins
    git: https://github.com/intel/intel-device-plugins-for-kubernetes
    path: deployments/operator/crd/bases
    groups: [deviceplugin.intel.com, fpga.intel.com]
  - name: system-upgrade-controller
    git: https://github.com/rancher/system-upgrade-controller
    path: pkg/crds/yaml/generated
    groups: [upgrade.cattle.io]
  - name: tuppr
    git: https://github.com/home-operations/tuppr
    path: config/crd/bases
    groups: [tuppr.home-operations.com]

  # Workloads
  - name: knative-serving
    git: https://github.com/knative/serving
    tag: knative-v*
    path: config/core/300-resources
    groups: [autoscaling.internal.knative.dev, serving.knative.dev]
  - name: knative-eventing
    git: https://github.com/knative/eventing
    tag: knative-v*
    path: [config/core/resources, config/channels/in-memory-channel/resources]
    groups: [eventing.knative.dev, flows.knative.dev, messaging.knative.dev, sinks.knative.dev, sources.knative.dev]
  - name: dapr
    git: https://github.com/dapr/dapr
    path: charts/dapr/crds
    groups: [dapr.io]
  - name: openkruise
    git: https://github.com/openkruise/kruise
    path: config/crd/bases
    groups: [apps.kruise.io, policy.kruise.io]
  - name: chaos-mesh
    git: https://github.com/chaos-mesh/chaos-mesh
    path: config/crd/bases
    groups: [chaos-mesh.org]
  - name: jobset
    git: https://github.com/kubernetes-sigs/jobset
    path: config/components/crd/bases
    groups: [jobset.x-k8s.io]
  - name: leaderworkerset
    git: https://github.com/kubernetes-sigs/lws
    path: config/crd/bases
    groups: [disaggregatedset.x-k8s.io, leaderworkerset.x-k8s.io]
  - name: spark-operator
    git: https://github.com/kubeflow/spark-operator
    path: config/crd/bases
    groups: [sparkoperator.k8s.io]
  - name: flink-operator
    git: https://github.com/apache/flink-kubernetes-operator
    tag: release-*
    path: helm/flink-kubernetes-operator/crds
    groups: [flink.apache.org]
  - name: kuberay
    git: https://github.com/ray-project/kuberay
    path: ray-operator/config/crd/bases
    groups: [ray.io]
  - name: kserve
    git: https://github.com/kserve/kserve
    path: config/crd/full/**/serving.kserve.io_*.yaml
    groups: [serving.kserve.io]
  - name: kubeflow-trainer
    git: https://github.com/kubeflow/trainer
    path: manifests/base/crds
    groups: [trainer.kubeflow.org]
  - name: kagent
    git: https://github.com/kagent-dev/kagent
    path: go/**/config/crd/bases/*.yaml
    groups: [kagent.dev]
  - name: toolhive
    git: https://github.com/stacklok/toolhive
    path: deploy/charts/operator-crds/files/crds
    groups: [toolhive.stacklok.dev]
  - name: llmkube
    git: https://github.com/defilantech/LLMKube
    path: config/crd/bases
    groups: [federation.llmkube.dev, foreman.llmkube.dev, inference.llmkube.dev]
  - name: litellm-operator
    git: https://github.com/home-operations/litellm-operator
    path: config/crd/bases
    groups: [litellm.home-operations.com]

  # Clusters and platforms
  - name: cluster-api
    git: https://github.com/kubernetes-sigs/cluster-api
    path: ["{,core/}config/crd/bases/*.yaml", "{bootstrap,controlplane}/kubeadm/config/crd/bases/*.yaml"]
    groups:
      - addons.cluster.x-k8s.io
      - bootstrap.cluster.x-k8s.io
      - cluster.x-k8s.io
      - controlplane.cluster.x-k8s.io
      - ipam.cluster.x-k8s.io
      - runtime.cluster.x-k8s.io
  - name: cluster-api-provider-aws
    git: https://github.com/kubernetes-sigs/cluster-api-provider-aws
    path: config/crd/bases
    groups: [bootstrap.cluster.x-k8s.io, controlplane.cluster.x-k8s.io, infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-azure
    git: https://github.com/kubernetes-sigs/cluster-api-provider-azure
    path: config/crd/bases
    groups: [infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-gcp
    git: https://github.com/kubernetes-sigs/cluster-api-provider-gcp
    path: config/crd/bases
    groups: [bootstrap.cluster.x-k8s.io, infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-vsphere
    git: https://github.com/kubernetes-sigs/cluster-api-provider-vsphere
    path: "config/{default,supervisor}/crd/bases/*.yaml"
    groups: [infrastructure.cluster.x-k8s.io, vmware.infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-openstack
    git: https://github.com/kubernetes-sigs/cluster-api-provider-openstack
    path: config/crd/bases
    groups: [infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-hetzner
    git: https://github.com/syself/cluster-api-provider-hetzner
    path: config/crd/bases
    groups: [infrastructure.cluster.x-k8s.io]
  - name: cluster-api-operator
    git: https://github.com/kubernetes-sigs/cluster-api-operator
    path: config/crd/bases
    groups: [operator.cluster.x-k8s.io]
  - name: metal3
    git: https://github.com/metal3-io/baremetal-operator
    path: config/base/crds/bases
    groups: [metal3.io]
  - name: kamaji
    git: https://github.com/clastix/kamaji
    tag: "*-edge"
    path: charts/kamaji/crds
    groups: [kamaji.clastix.io]
  - name: k0smotron
    git: https://github.com/k0sproject/k0smotron
    path: config/standalone/crd/bases
    groups: [k0smotron.io]
  - name: cozystack
    git: https://github.com/cozystack/cozystack
    path: [internal/crdinstall/manifests, "packages/system/*/definition{,s}/*.yaml"]
    groups: [backups.cozystack.io, cozystack.io, gateway.cozystack.io, strategy.backups.cozystack.io]
  - name: kro
    git: https://github.com/kubernetes-sigs/kro
    path: helm/crds
    groups: [internal.kro.run, kro.run]

  # Clouds
  - name: crossplane
    git: https://github.com/crossplane/crossplane
    path: [cluster/crds, cluster/meta]
    groups:
      - apiextensions.crossplane.io
      - meta.pkg.crossplane.io
      - ops.crossplane.io
      - pkg.crossplane.io
      - protection.crossplane.io
  - name: crossplane-provider-kubernetes
    git: https://github.com/crossplane-contrib/provider-kubernetes
    path: package/crds
    groups: [kubernetes.crossplane.io, kubernetes.m.crossplane.io]
  - name: crossplane-provider-helm
    git: https://github.com/crossplane-contrib/provider-helm
    path: package/crds
    groups: [helm.crossplane.io, helm.m.crossplane.io]
  - name: crossplane-provider-terraform
    git: https://github.com/crossplane-contrib/provider-terraform
    path: package/crds
    groups: [tf.m.upbound.io, tf.upbound.io]
  - name: crossplane-provider-aws
    # A few services of some two hundred.
    git: https://github.com/crossplane-contrib/provider-upjet-aws
    path: "package/crds/{,eks.,iam.,kms.,rds.,s3.}aws.{,m.}upbound.io_*.yaml"
    groups:
      - aws.m.upbound.io
      - aws.upbound.io
      - eks.aws.m.upbound.io
      - eks.aws.upbound.io
      - iam.aws.m.upbound.io
      - iam.aws.upbound.io
      - kms.aws.m.upbound.io
      - kms.aws.upbound.io
      - rds.aws.m.upbound.io
      - rds.aws.upbound.io
      - s3.aws.m.upbound.io
      - s3.aws.upbound.io
  - name: pulumi-operator
    git: https://github.com/pulumi/pulumi-kubernetes-operator
    path: deploy/crds
    groups: [auto.pulumi.com, pulumi.com]
  - name: aws-load-balancer-controller
    git: https://github.com/kubernetes-sigs/aws-load-balancer-controller
    path: helm/aws-load-balancer-controller/crds
    groups: [aga.k8s.aws, elbv2.k8s.aws, gateway.k8s.aws]
  - name: aws-vpc-cni
    git: https://github.com/aws/amazon-vpc-cni-k8s
    path: charts/aws-vpc-cni/crds
    groups: [crd.k8s.amazonaws.com]
  - name: ack-iam
    git: https://github.com/aws-controllers-k8s/iam-controller
    path: config/crd/bases
    groups: [iam.services.k8s.aws]
  - name: ack-rds
    git: https://github.com/aws-controllers-k8s/rds-controller
    path: config/crd/bases
    groups: [rds.services.k8s.aws]
  - name: ack-s3
    git: https://github.com/aws-controllers-k8s/s3-controller
    path: config/crd/bases
    groups: [s3.services.k8s.aws]
  - name: gke-gateway-api
    git: https://github.com/GoogleCloudPlatform/gke-gateway-api
    path: config/crd
    groups: [networking.gke.io]
  - name: gke-managed-certs
    git: https://github.com/GoogleCloudPlatform/gke-managed-certs
    path: deploy/managedcertificates-crd.yaml
    groups: [networking.gke.io]
  - name: google-managed-prometheus
    git: https://github.com/GoogleCloudPlatform/prometheus-engine
    path: manifests/setup.yaml
    groups: [monitoring.googleapis.com]
