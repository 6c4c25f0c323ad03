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
    charts: [oci://ghcr.io/controlplaneio-fluxcd/charts/flux-operator]
  - name: flagger
    git: https://github.com/fluxcd/flagger
    path: artifacts/flagger/crd.yaml
    groups: [flagger.app]
    charts: [https://flagger.app/flagger, oci://ghcr.io/fluxcd/charts/flagger]
  - name: tofu-controller
    git: https://github.com/flux-iac/tofu-controller
    path: charts/tofu-controller/crds
    older:
      - { before: "0.16", path: config/crd/bases }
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
    charts: [oci://ghcr.io/akuity/kargo-charts/kargo]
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
    charts: [oci://ghcr.io/actions/actions-runner-controller-charts/gha-runner-scale-set-controller]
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
  - name: kustomize
    # Its schemas are part of kubeschemas, and were compared with this version of the program.
    bundled: 5.8.1
    groups: [kustomize.config.k8s.io]
  - name: gitops-promoter
    git: https://github.com/argoproj-labs/gitops-promoter
    path: config/crd/bases
    groups: [promoter.argoproj.io]
  - name: kluctl
    git: https://github.com/kluctl/kluctl
    path: config/crd/bases
    groups: [gitops.kluctl.io]
  - name: kluctl-template-controller
    git: https://github.com/kluctl/template-controller
    path: config/crd/bases
    groups: [templates.kluctl.io]
  - name: tekton-operator
    git: https://github.com/tektoncd/operator
    path: config/base/generated-crds
    older:
      - { before: "0.80", path: config/base/300-*.yaml }
    groups: [operator.tekton.dev]
  - name: pipelines-as-code
    git: https://github.com/openshift-pipelines/pipelines-as-code
    path: config/300-repositories.yaml
    groups: [pipelinesascode.tekton.dev]
  - name: jenkins-operator
    git: https://github.com/jenkinsci/kubernetes-operator
    path: config/crd/bases
    groups: [jenkins.io]
  - name: kpack
    git: https://github.com/buildpacks-community/kpack
    path: config/*.yaml
    groups: [kpack.io]
  - name: shipwright
    git: https://github.com/shipwright-io/build
    path: deploy/crds
    groups: [shipwright.io]
  - name: kubevela
    git: https://github.com/kubevela/kubevela
    path: charts/vela-core/crds
    groups: [core.oam.dev, cue.oam.dev]
  - name: testkube
    git: https://github.com/kubeshop/testkube-operator
    path: config/crd/bases
    groups: [executor.testkube.io, tests.testkube.io, testworkflows.testkube.io]
  - name: sveltos
    git: https://github.com/projectsveltos/libsveltos
    path: config/crd/bases
    groups: [lib.projectsveltos.io]
  - name: sveltos-addon-controller
    git: https://github.com/projectsveltos/addon-controller
    path: config/crd/bases
    groups: [config.projectsveltos.io]
  - name: operator-controller
    git: https://github.com/operator-framework/operator-controller
    path: helm/olmv1/base/*/crd/standard
    groups: [olm.operatorframework.io]
  - name: hcp-terraform-operator
    git: https://github.com/hashicorp/hcp-terraform-operator
    path: config/crd/bases
    groups: [app.terraform.io]
  - name: pulp-operator
    git: https://github.com/pulp/pulp-operator
    path: config/crd/bases
    groups: [repo-manager.pulpproject.org]
  - name: metacontroller
    git: https://github.com/metacontroller/metacontroller
    path: manifests/production/metacontroller-crds-v1.yaml
    groups: [metacontroller.k8s.io]

  # Certificates and secrets
  - name: cert-manager
    git: https://github.com/cert-manager/cert-manager
    path: deploy/crds
    groups: [acme.cert-manager.io, cert-manager.io]
    charts: [https://charts.jetstack.io/cert-manager, oci://quay.io/jetstack/charts/cert-manager]
  - name: trust-manager
    git: https://github.com/cert-manager/trust-manager
    path: deploy/crds
    groups: [trust-manager.io, trust.cert-manager.io]
    charts: [https://charts.jetstack.io/trust-manager, oci://quay.io/jetstack/charts/trust-manager]
  - name: approver-policy
    git: https://github.com/cert-manager/approver-policy
    path: deploy/crds
    groups: [policy.cert-manager.io]
    charts: [https://charts.jetstack.io/cert-manager-approver-policy]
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
    charts:
      - https://charts.external-secrets.io/external-secrets
      - oci://ghcr.io/external-secrets/charts/external-secrets
  - name: sealed-secrets
    git: https://github.com/bitnami-labs/sealed-secrets
    path: helm/sealed-secrets/crds
    groups: [bitnami.com]
  - name: secrets-store-csi-driver
    git: https://github.com/kubernetes-sigs/secrets-store-csi-driver
    path: config/crd/bases
    groups: [secrets-store.csi.x-k8s.io]
    charts: [https://kubernetes-sigs.github.io/secrets-store-csi-driver/charts/secrets-store-csi-driver]
  - name: sops-secrets-operator
    git: https://github.com/isindir/sops-secrets-operator
    path: config/crd/bases
    groups: [isindir.github.com]
  - name: vault-secrets-operator
    git: https://github.com/hashicorp/vault-secrets-operator
    path: config/crd/bases
    groups: [secrets.hashicorp.com]
    charts: [https://helm.releases.hashicorp.com/vault-secrets-operator]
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
  - name: google-cas-issuer
    git: https://github.com/cert-manager/google-cas-issuer
    path: deploy/crds
    groups: [cas-issuer.jetstack.io]
  - name: bitwarden-secrets-manager
    git: https://github.com/bitwarden/sm-kubernetes
    path: config/crd/bases
    groups: [k8s.bitwarden.com]
  - name: akv2k8s
    git: https://github.com/SparebankenVest/azure-key-vault-to-kubernetes
    path: crds/AzureKeyVaultSecret.yaml
    groups: [spv.no]
  - name: clustersecret
    git: https://github.com/zakkg3/ClusterSecret
    path: charts/cluster-secret/crds
    groups: [clustersecret.io]
  - name: secretgen-controller
    git: https://github.com/carvel-dev/secretgen-controller
    path: config/package-bundle/config/crds.yml
    groups: [secretgen.carvel.dev, secretgen.k14s.io]
  - name: vault-config-operator
    git: https://github.com/redhat-cop/vault-config-operator
    path: config/crd/bases
    groups: [redhatcop.redhat.io]

  # Networks, gateways and meshes
  - name: gateway-api
    # The experimental channel has every field of the standard one, so it suits a cluster with either.
    git: https://github.com/kubernetes-sigs/gateway-api
    path: config/crd/experimental
    older:
      - { before: "0.4", path: config/crd/bases }
      - { before: "0.5", path: config/crd/v1alpha2 }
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
    charts: [https://helm.cilium.io/cilium, oci://quay.io/cilium/charts/cilium]
    untried: the repository was too large to copy; the path is from a listing of its files
  - name: calico
    git: https://github.com/projectcalico/calico
    path: [libcalico-go/config/crd/crd.projectcalico.org_*.yaml, api/config/crd]
    groups: [crd.projectcalico.org, projectcalico.org]
    charts: [https://docs.tigera.io/calico/charts/tigera-operator]
  - name: tigera-operator
    git: https://github.com/tigera/operator
    path: "pkg/{,imports/}crds/operator/*.yaml"
    groups: [operator.tigera.io]
  - name: multus
    git: https://github.com/k8snetworkplumbingwg/multus-cni
    path: deployments/multus-daemonset.yml
    older:
      - { before: "3.9", path: images/multus-daemonset.yml }
    groups: [k8s.cni.cncf.io]
  - name: metallb
    git: https://github.com/metallb/metallb
    path: config/crd/bases
    groups: [metallb.io]
    charts: [https://metallb.github.io/metallb/metallb, oci://quay.io/metallb/chart/metallb]
  - name: nmstate
    git: https://github.com/nmstate/kubernetes-nmstate
    path: deploy/crds
    # Its tags include a stray 608.3.
    within: "0"
    groups: [nmstate.io]
  - name: external-dns
    git: https://github.com/kubernetes-sigs/external-dns
    path: config/crd/standard
    older:
      - { before: "0.14", path: docs/contributing/crd-source/crd-manifest.yaml }
      - { before: "0.17", path: charts/external-dns/crds }
    groups: [externaldns.k8s.io]
  - name: tailscale
    git: https://github.com/tailscale/tailscale
    path: cmd/k8s-operator/deploy/crds
    groups: [tailscale.com]
    charts: [https://pkgs.tailscale.com/helmcharts/tailscale-operator]
  - name: envoy-gateway
    git: https://github.com/envoyproxy/gateway
    path: charts/gateway-helm/**/crds/generated/*.yaml
    older:
      - { before: "0.4", path: internal/provider/kubernetes/config/crd/bases }
    groups: [gateway.envoyproxy.io]
    charts:
      - oci://docker.io/envoyproxy/gateway-helm
      - oci://docker.io/envoyproxy/gateway-crds-helm
      - oci://mirror.gcr.io/envoyproxy/gateway-helm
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
    older:
      - { before: "4.0", path: manifests/emissary/emissary-crds.yaml.in }
    groups: [getambassador.io]
  - name: kong
    git: https://github.com/Kong/kubernetes-configuration
    path: [config/crd/gateway-operator, config/crd/ingress-controller]
    groups: [configuration.konghq.com, gateway-operator.konghq.com, konnect.konghq.com]
  - name: apisix
    git: https://github.com/apache/apisix-ingress-controller
    path: config/crd/bases
    older:
      - { before: "1.3", path: samples/deploy/crd/v1beta1 }
      - { before: "2.0", path: samples/deploy/crd/v1 }
    groups: [apisix.apache.org]
  - name: nginx-ingress
    git: https://github.com/nginx/kubernetes-ingress
    path: config/crd/bases
    groups: [appprotect.f5.com, appprotectdos.f5.com, externaldns.nginx.org, k8s.nginx.org]
  - name: nginx-gateway-fabric
    git: https://github.com/nginx/nginx-gateway-fabric
    path: config/crd/bases
    groups: [gateway.nginx.org]
    charts: [oci://ghcr.io/nginx/charts/nginx-gateway-fabric]
  - name: istio
    git: https://github.com/istio/api
    path: kubernetes/customresourcedefinitions.gen.yaml
    groups: [extensions.istio.io, networking.istio.io, security.istio.io, telemetry.istio.io]
    charts: [https://istio-release.storage.googleapis.com/charts/base]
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
  - name: antrea
    git: https://github.com/antrea-io/antrea
    path: build/yamls/antrea-crds.yml
    groups: [crd.antrea.io]
  - name: kube-ovn
    git: https://github.com/kubeovn/kube-ovn
    path: charts/kube-ovn/templates/kube-ovn-crd.yaml
    groups: [kubeovn.io]
  - name: sriov-network-operator
    git: https://github.com/k8snetworkplumbingwg/sriov-network-operator
    path: config/crd/bases
    groups: [sriovnetwork.openshift.io]
  - name: whereabouts
    git: https://github.com/k8snetworkplumbingwg/whereabouts
    path: doc/crds
    groups: [whereabouts.cni.cncf.io]
  - name: frr-k8s
    git: https://github.com/metallb/frr-k8s
    path: config/crd/bases
    groups: [frrk8s.metallb.io]
  - name: nvidia-network-operator
    git: https://github.com/Mellanox/network-operator
    path: config/crd/bases
    groups: [mellanox.com]
  - name: k8gb
    git: https://github.com/k8gb-io/k8gb
    path: chart/k8gb/crd/k8gb.*.yaml
    groups: [k8gb.absa.oss, k8gb.io]
  - name: mcs-api
    git: https://github.com/kubernetes-sigs/mcs-api
    path: config/crd
    groups: [multicluster.x-k8s.io]
  - name: submariner
    git: https://github.com/submariner-io/submariner-operator
    path: config/crd/bases
    groups: [submariner.io]
  - name: skupper
    git: https://github.com/skupperproject/skupper
    path: config/crd/bases
    groups: [skupper.io]
  - name: kgateway
    git: https://github.com/kgateway-dev/kgateway
    path: install/helm/kgateway-crds/templates
    within: ">=2"
    groups: [gateway.kgateway.dev]
    charts: [oci://cr.kgateway.dev/kgateway-dev/charts/kgateway-crds]
    untried: the copy of the repository ends before version 2, and the path is from a listing of its files
  - name: agentgateway
    git: https://github.com/agentgateway/agentgateway
    path: controller/install/helm/agentgateway-crds/templates
    groups: [agentgateway.dev]
  - name: gloo
    git: https://github.com/solo-io/gloo
    path: install/helm/gloo/crds
    groups: [enterprise.gloo.solo.io, gateway.gloo.solo.io, gateway.solo.io, gloo.solo.io, ratelimit.solo.io]
  - name: haproxy-ingress
    git: https://github.com/haproxytech/kubernetes-ingress
    path: crs/definition
    groups: [ingress.v1.haproxy.org, ingress.v3.haproxy.org]
  - name: kuadrant
    git: https://github.com/Kuadrant/kuadrant-operator
    path: config/crd/bases
    groups: [extensions.kuadrant.io, kuadrant.io]
  - name: authorino
    git: https://github.com/Kuadrant/authorino
    path: install/crd/authorino.kuadrant.io_authconfigs.yaml
    groups: [authorino.kuadrant.io]
  - name: gravitee
    git: https://github.com/gravitee-io/gravitee-kubernetes-operator
    path: crds/gravitee.io
    groups: [gravitee.io]
  - name: threescale
    git: https://github.com/3scale/3scale-operator
    tag: 3scale-*-GA
    path: config/crd/bases
    groups: [apps.3scale.net, capabilities.3scale.net]
  - name: pomerium
    git: https://github.com/pomerium/ingress-controller
    path: config/crd/bases
    groups: [gateway.pomerium.io, ingress.pomerium.io]
  - name: ngrok
    git: https://github.com/ngrok/ngrok-operator
    tag: helm-chart-ngrok-crds-*
    path: helm/ngrok-crds/templates
    groups: [bindings.k8s.ngrok.com, ingress.k8s.ngrok.com, ngrok.k8s.ngrok.com]
  - name: netbird
    git: https://github.com/netbirdio/kubernetes-operator
    path: config/crd/bases
    groups: [netbird.io]
  - name: twingate
    git: https://github.com/Twingate/kubernetes-operator
    path: deploy/twingate-operator/crds
    groups: [twingate.com]
  - name: cloudflare-operator
    git: https://github.com/containeroo/cloudflare-operator
    path: config/crd/bases
    groups: [cloudflare-operator.io]
  - name: cloudflare-tunnel-operator
    git: https://github.com/adyanth/cloudflare-operator
    path: config/crd/bases
    groups: [networking.cfargotunnel.com]
  - name: chisel-operator
    git: https://github.com/FyraLabs/chisel-operator
    path: deploy/crd
    groups: [chisel-operator.io]
  - name: stunner
    git: https://github.com/l7mp/stunner-gateway-operator
    path: config/crd/bases
    groups: [stunner.l7mp.io]
  - name: sail-operator
    git: https://github.com/istio-ecosystem/sail-operator
    path: chart/crds/sailoperator.io_*.yaml
    groups: [sailoperator.io]

  # Monitoring, logs and traces
  - name: prometheus-operator
    git: https://github.com/prometheus-operator/prometheus-operator
    path: example/prometheus-operator-crd-full
    groups: [monitoring.coreos.com]
  - name: grafana-operator
    git: https://github.com/grafana/grafana-operator
    path: config/crd/bases
    groups: [grafana.integreatly.org]
    charts: [oci://ghcr.io/grafana/helm-charts/grafana-operator]
  - name: victoria-metrics
    git: https://github.com/VictoriaMetrics/operator
    path: config/crd/overlay/crd.descriptionless.yaml
    older:
      - { before: "0.46", path: config/crd/bases }
      - { before: "0.68", path: config/crd/overlay/crd.yaml }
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
  - name: grafana-agent
    git: https://github.com/grafana/agent
    path: operations/agent-static-operator/crds/monitoring.grafana.com_*.yaml
    groups: [monitoring.grafana.com]
  - name: alloy-operator
    git: https://github.com/grafana/alloy-operator
    tag: alloy-operator-*
    path: charts/alloy-crd/crds
    groups: [collectors.grafana.com]
  - name: perses
    git: https://github.com/perses/perses-operator
    path: config/crd/bases
    groups: [perses.dev]
  - name: dynatrace
    git: https://github.com/Dynatrace/dynatrace-operator
    path: config/crd/bases
    groups: [dynatrace.com]
    charts: [oci://public.ecr.aws/dynatrace/dynatrace-operator]
  - name: coralogix
    git: https://github.com/coralogix/coralogix-operator
    path: config/crd/bases
    groups: [coralogix.com]
  - name: coroot
    git: https://github.com/coroot/coroot-operator
    path: config/crd/coroot.com_coroots.yaml
    groups: [coroot.com]
  - name: splunk-operator
    git: https://github.com/splunk/splunk-operator
    path: config/crd/bases
    groups: [enterprise.splunk.com]
  - name: newrelic-agents-operator
    git: https://github.com/newrelic/k8s-agents-operator
    path: config/crd/bases
    groups: [newrelic.com]
  - name: openshift-logging
    git: https://github.com/openshift/cluster-logging-operator
    branch: release-*
    path: config/crd/bases
    groups: [logging.openshift.io, observability.openshift.io]
  - name: k8sgpt
    git: https://github.com/k8sgpt-ai/k8sgpt-operator
    path: config/crd/bases
    groups: [core.k8sgpt.ai]
  - name: kuberhealthy
    git: https://github.com/kuberhealthy/kuberhealthy
    path: deploy/helm/kuberhealthy/crds
    groups: [kuberhealthy.github.io]
  - name: ingress-monitor-controller
    git: https://github.com/stakater/IngressMonitorController
    path: config/crd/bases
    older:
      - { before: "2.1", path: deploy/crds }
    groups: [endpointmonitor.stakater.com]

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
    charts: [https://open-policy-agent.github.io/gatekeeper/charts/gatekeeper]
  - name: tetragon
    git: https://github.com/cilium/tetragon
    path: pkg/k8s/apis/cilium.io/client/crds
    groups: [cilium.io]
    charts: [https://helm.cilium.io/tetragon]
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
  - name: kubewarden
    git: https://github.com/kubewarden/kubewarden-controller
    path: config/crd/bases
    groups: [policies.kubewarden.io]
  - name: kubescape
    git: https://github.com/kubescape/helm-charts
    tag: kubescape-operator-*
    path: charts/kubescape-operator/crds
    groups: [kubescape.io]
    charts: [https://kubescape.github.io/helm-charts/kubescape-operator]
  - name: kubearmor
    git: https://github.com/kubearmor/KubeArmor
    path: [deployments/CRD, deployments/helm/KubeArmorOperator/crds]
    groups: [operator.kubearmor.com, security.kubearmor.com]
  - name: falco-operator
    git: https://github.com/falcosecurity/falco-operator
    path: chart/falco-operator/crds
    groups: [artifact.falcosecurity.dev, instance.falcosecurity.dev]
  - name: openreports
    git: https://github.com/openreports/reports-api
    path: config/crd
    groups: [openreports.io]
  - name: otterize
    git: https://github.com/otterize/intents-operator
    path: src/operator/otterizecrds
    groups: [k8s.otterize.com]
  - name: eraser
    git: https://github.com/eraser-dev/eraser
    path: config/crd/bases/eraser.sh_*.yaml
    groups: [eraser.sh]
  - name: dex
    git: https://github.com/dexidp/dex
    path: scripts/manifests/crds
    groups: [dex.coreos.com]
  - name: pinniped
    git: https://github.com/vmware/pinniped
    path: "deploy/{concierge,supervisor}/*.pinniped.dev_*.yaml"
    groups:
      - authentication.concierge.pinniped.dev
      - config.concierge.pinniped.dev
      - config.supervisor.pinniped.dev
      - idp.supervisor.pinniped.dev
  - name: teleport
    git: https://github.com/gravitational/teleport
    path: integrations/operator/config/crd/bases
    groups: [resources.teleport.dev]
    charts: [https://charts.releases.teleport.dev/teleport-operator]
    untried: the repository was too large to copy, and the path is from a listing of its files
  - name: edp-keycloak-operator
    git: https://github.com/epam/edp-keycloak-operator
    path: config/crd/bases
    groups: [v1.edp.epam.com]
  - name: hydra-maester
    git: https://github.com/ory/hydra-maester
    path: config/crd/bases
    groups: [hydra.ory.sh]
  - name: spicedb
    git: https://github.com/authzed/spicedb-operator
    path: config/crds
    groups: [authzed.com]
  - name: uds-core
    git: https://github.com/defenseunicorns/uds-core
    path: src/pepr/uds-cluster-crds/templates
    groups: [uds.dev]

  # Storage and backups
  - name: external-snapshotter
    git: https://github.com/kubernetes-csi/external-snapshotter
    path: client/config/crd
    groups: [groupsnapshot.storage.k8s.io, snapshot.storage.k8s.io]
  - name: rook
    git: https://github.com/rook/rook
    path: deploy/examples/crds.yaml
    groups: [ceph.rook.io, objectbucket.io]
    charts: [https://charts.rook.io/release/rook-ceph, oci://ghcr.io/rook/rook-ceph]
  - name: ceph-csi-operator
    git: https://github.com/ceph/ceph-csi-operator
    path: config/crd/bases
    groups: [csi.ceph.io]
  - name: longhorn
    git: https://github.com/longhorn/longhorn
    path: deploy/longhorn.yaml
    groups: [longhorn.io]
    charts: [https://charts.longhorn.io/longhorn]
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
    older:
      - { before: "1.6", path: config/crd/bases }
    groups: [velero.io]
  - name: volsync
    git: https://github.com/backube/volsync
    path: config/crd/bases
    groups: [volsync.backube]
    charts: [https://backube.github.io/helm-charts/volsync]
  - name: k8up
    git: https://github.com/k8up-io/k8up
    path: config/crd/apiextensions.k8s.io/v1
    groups: [k8up.io]
  - name: kopiur
    git: https://github.com/home-operations/kopiur
    path: deploy/crds/all-crds.yaml
    groups: [kopiur.home-operations.com]
    untried: no copy of the repository could be had; the path is from a listing of its files
  - name: trident
    git: https://github.com/NetApp/trident
    path: helm/trident-operator/crds
    groups: [trident.netapp.io]
  - name: topolvm
    git: https://github.com/topolvm/topolvm
    path: config/crd/bases
    groups: [topolvm.cybozu.com, topolvm.io]
  - name: openebs-lvm
    git: https://github.com/openebs/lvm-localpv
    path: deploy/yamls/*-crd.yaml
    groups: [local.openebs.io]
  - name: csi-addons
    git: https://github.com/csi-addons/kubernetes-csi-addons
    path: config/crd/bases
    groups: [csiaddons.openshift.io, replication.storage.openshift.io]
  - name: seaweedfs
    git: https://github.com/seaweedfs/seaweedfs-operator
    path: config/crd/bases
    groups: [seaweed.seaweedfs.com]
  - name: fluid
    git: https://github.com/fluid-cloudnative/fluid
    path: config/crd/bases
    groups: [data.fluid.io]
  - name: snapscheduler
    git: https://github.com/backube/snapscheduler
    path: config/crd/bases
    groups: [snapscheduler.backube]
  - name: gemini
    git: https://github.com/FairwindsOps/gemini
    path: pkg/types/snapshotgroup/v1/crd-with-beta1.yaml
    groups: [gemini.fairwinds.com]
  - name: kanister
    git: https://github.com/kanisterio/kanister
    path: pkg/customresource
    groups: [cr.kanister.io]
  - name: oadp
    git: https://github.com/openshift/oadp-operator
    branch: oadp-*
    path: config/crd/bases/oadp.openshift.io_*.yaml
    groups: [oadp.openshift.io]
  - name: rancher-backup
    git: https://github.com/rancher/backup-restore-operator
    path: charts/rancher-backup-crd/templates
    groups: [resources.cattle.io]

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
    charts: [https://helm.elastic.co/eck-operator, https://helm.elastic.co/eck-operator-crds]
  - name: opensearch-operator
    git: https://github.com/opensearch-project/opensearch-k8s-operator
    tag: opensearch-operator-*
    path: charts/opensearch-operator/files
    older:
      - { before: "2.1", path: opensearch-operator/config/crd/bases }
    groups: [opensearch.opster.io, opensearch.org]
    charts: [https://opensearch-project.github.io/opensearch-k8s-operator/opensearch-operator]
  - name: strimzi
    git: https://github.com/strimzi/strimzi-kafka-operator
    path: install/cluster-operator/*-Crd-*.yaml
    groups: [core.strimzi.io, kafka.strimzi.io]
    charts: [https://strimzi.io/charts/strimzi-kafka-operator, oci://quay.io/strimzi-helm/strimzi-kafka-operator]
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
  - name: percona-postgres
    git: https://github.com/percona/percona-postgresql-operator
    path: config/crd/bases/pgv2.percona.com_*.yaml
    groups: [pgv2.percona.com]
  - name: percona-mysql
    git: https://github.com/percona/percona-server-mysql-operator
    path: config/crd/bases
    groups: [ps.percona.com]
  - name: bitpoke-mysql
    git: https://github.com/bitpoke/mysql-operator
    path: config/crd/bases
    older:
      - { before: "0.5", path: config/crds }
    groups: [mysql.presslabs.org]
  - name: moco
    git: https://github.com/cybozu-go/moco
    path: config/crd/bases
    groups: [moco.cybozu.com]
  - name: vitess
    git: https://github.com/planetscale/vitess-operator
    path: deploy/crds
    groups: [planetscale.com]
  - name: tidb
    git: https://github.com/pingcap/tidb-operator
    path: manifests/crd
    within: ">=2"
    groups: [br.pingcap.com, core.pingcap.com]
  - name: tidb-v1
    git: https://github.com/pingcap/tidb-operator
    path: manifests/crd/v1
    # Version 2 has other API groups, and version 1 is still released.
    within: "1"
    groups: [pingcap.com]
  - name: cockroachdb
    git: https://github.com/cockroachdb/cockroach-operator
    path: config/crd/bases
    groups: [crdb.cockroachlabs.com]
  - name: db-operator
    git: https://github.com/db-operator/db-operator
    path: config/crd/bases
    groups: [kinda.rocks]
  - name: atlas-operator
    git: https://github.com/ariga/atlas-operator
    path: config/crd/bases
    groups: [db.atlasgo.io]
  - name: kubeblocks
    git: https://github.com/apecloud/kubeblocks
    path: config/crd/bases
    groups:
      - apps.kubeblocks.io
      - dataprotection.kubeblocks.io
      - experimental.kubeblocks.io
      - extensions.kubeblocks.io
      - operations.kubeblocks.io
      - parameters.kubeblocks.io
      - trace.kubeblocks.io
      - workloads.kubeblocks.io
  - name: mongodb-atlas
    # The operator's own repository has no CRDs at its tags.
    git: https://github.com/mongodb/helm-charts
    tag: mongodb-atlas-operator-crds-*
    path: charts/atlas-operator-crds/templates
    groups: [atlas.generated.mongodb.com, atlas.mongodb.com]
    charts: [https://mongodb.github.io/helm-charts/mongodb-atlas-operator-crds]
  - name: aiven
    git: https://github.com/aiven/aiven-operator
    path: config/crd/bases
    groups: [aiven.io]
  - name: spotahome-redis
    git: https://github.com/spotahome/redis-operator
    path: manifests/databases.spotahome.com_redisfailovers.yaml
    groups: [databases.spotahome.com]
  - name: valkey
    git: https://github.com/valkey-io/valkey-operator
    path: config/crd/bases
    groups: [valkey.io]
  - name: infinispan
    git: https://github.com/infinispan/infinispan-operator
    path: config/crd/bases
    older:
      - { before: "2.0", path: deploy/crd.yaml }
      - { before: "2.1", path: deploy/crds }
    groups: [infinispan.org]
  - name: aerospike
    git: https://github.com/aerospike/aerospike-kubernetes-operator
    path: config/crd/bases
    groups: [asdb.aerospike.com]
  - name: arangodb
    git: https://github.com/arangodb/kube-arangodb
    path: chart/kube-arangodb/crds
    groups:
      - backup.arangodb.com
      - database.arangodb.com
      - networking.arangodb.com
      - permission.arangodb.com
      - platform.arangodb.com
      - scheduler.arangodb.com
  - name: scylla
    git: https://github.com/scylladb/scylla-operator
    path: pkg/api/scylla
    groups: [scylla.scylladb.com]
  - name: cass-operator
    git: https://github.com/k8ssandra/cass-operator
    path: config/crd/bases
    groups: [cassandra.datastax.com, control.k8ssandra.io]
  - name: clickhouse
    git: https://github.com/ClickHouse/clickhouse-operator
    path: config/crd/bases
    groups: [clickhouse.com]
  - name: druid
    git: https://github.com/datainfrahq/druid-operator
    path: config/crd/bases
    groups: [druid.apache.org]
  - name: solr
    git: https://github.com/apache/solr-operator
    path: config/crd/bases
    groups: [solr.apache.org]
  - name: milvus
    git: https://github.com/zilliztech/milvus-operator
    path: config/crd/bases
    groups: [milvus.io]
  - name: zookeeper
    git: https://github.com/pravega/zookeeper-operator
    path: config/crd/bases
    older:
      - { before: "0.2", path: deploy/crd.yaml }
    groups: [zookeeper.pravega.io]
  - name: debezium
    git: https://github.com/debezium/debezium-operator
    tag: v*.Final
    path: k8/debeziumservers.debezium.io-v1.yml
    groups: [debezium.io]
  - name: confluent
    chart: https://packages.confluent.io/helm
    chartName: confluent-for-kubernetes
    groups: [platform.confluent.io]
    untried: its CRDs are only in its chart, of which no copy could be had
  - name: pulsar-resources
    git: https://github.com/streamnative/pulsar-resources-operator
    path: config/crd/bases
    groups: [resource.streamnative.io]
  - name: nauth
    git: https://github.com/WirelessCar/nauth
    path: charts/nauth/resources/crds
    groups: [nauth.io]
  - name: hivemq
    git: https://github.com/hivemq/helm-charts
    tag: hivemq-platform-operator-*
    path: charts/hivemq-platform-operator/crds
    groups: [hivemq.com]
  - name: restate
    git: https://github.com/restatedev/restate-operator
    path: crd/*.yaml
    groups: [restate.dev]
  - name: temporal-worker-controller
    git: https://github.com/temporalio/temporal-worker-controller
    path: helm/temporal-worker-controller-crds/templates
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
    charts: [oci://public.ecr.aws/karpenter/karpenter, oci://public.ecr.aws/karpenter/karpenter-crd]
  - name: karpenter-azure
    git: https://github.com/Azure/karpenter-provider-azure
    path: pkg/apis/crds/karpenter.azure.com_*.yaml
    groups: [karpenter.azure.com]
  - name: kueue
    git: https://github.com/kubernetes-sigs/kueue
    path: config/components/crd/bases
    groups: [kueue.x-k8s.io]
    charts: [oci://registry.k8s.io/kueue/charts/kueue]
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
    charts:
      - https://kubernetes-sigs.github.io/node-feature-discovery/charts/node-feature-discovery
      - oci://registry.k8s.io/nfd/charts/node-feature-discovery
  - name: nvidia-gpu-operator
    git: https://github.com/NVIDIA/gpu-operator
    path: deployments/gpu-operator/crds
    groups: [nvidia.com, resource.nvidia.com]
    charts: [https://helm.ngc.nvidia.com/nvidia/gpu-operator]
  - name: intel-device-plugins
    git: https://github.com/intel/intel-device-plugins-for-kubernetes
    path: deployments/operator/crd/bases
    groups: [deviceplugin.intel.com, fpga.intel.com]
  - name: system-upgrade-controller
    git: https://github.com/rancher/system-upgrade-controller
    path: pkg/crds/yaml/generated
    older:
      - { before: "0.15.3", asset: crd.yaml }
    groups: [upgrade.cattle.io]
  - name: tuppr
    git: https://github.com/home-operations/tuppr
    path: config/crd/bases
    groups: [tuppr.home-operations.com]
  - name: scheduler-plugins
    git: https://github.com/kubernetes-sigs/scheduler-plugins
    path: config/crd/bases
    groups: [scheduling.x-k8s.io]
  - name: koordinator
    git: https://github.com/koordinator-sh/koordinator
    path: config/crd/bases
    groups:
      - analysis.koordinator.sh
      - config.koordinator.sh
      - quota.koordinator.sh
      - scheduling.koordinator.sh
      - slo.koordinator.sh
  - name: kube-green
    git: https://github.com/kube-green/kube-green
    path: config/crd/bases
    groups: [kube-green.com]
  - name: kube-fledged
    git: https://github.com/senthilrch/kube-fledged
    path: deploy/kubefledged-crd.yaml
    groups: [kubefledged.io]
  - name: k8s-cleaner
    git: https://github.com/gianlucam76/k8s-cleaner
    path: config/crd/bases
    groups: [apps.projectsveltos.io]
  - name: kwok
    git: https://github.com/kubernetes-sigs/kwok
    path: kustomize/crd/bases
    groups: [kwok.x-k8s.io]
  - name: kernel-module-management
    git: https://github.com/kubernetes-sigs/kernel-module-management
    path: config/crd/bases
    groups: [kmm.sigs.x-k8s.io]
  - name: node-readiness-controller
    git: https://github.com/kubernetes-sigs/node-readiness-controller
    path: config/crd/bases
    groups: [readiness.node.x-k8s.io]
  - name: node-healthcheck-operator
    git: https://github.com/medik8s/node-healthcheck-operator
    path: config/crd/bases
    groups: [remediation.medik8s.io]
  - name: akri
    git: https://github.com/project-akri/akri
    path: deployment/helm/crds
    groups: [akri.sh]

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
    charts: [https://dapr.github.io/helm-charts/dapr]
  - name: openkruise
    git: https://github.com/openkruise/kruise
    path: config/crd/bases
    groups: [apps.kruise.io, policy.kruise.io]
  - name: chaos-mesh
    git: https://github.com/chaos-mesh/chaos-mesh
    path: config/crd/bases
    groups: [chaos-mesh.org]
    charts: [https://charts.chaos-mesh.org/chaos-mesh]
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
    charts: [https://ray-project.github.io/kuberay-helm/kuberay-operator]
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
  - name: knative-operator
    git: https://github.com/knative/operator
    tag: knative-v*
    path: config/crd/bases
    groups: [operator.knative.dev]
  - name: knative-networking
    git: https://github.com/knative/networking
    branch: release-*
    path: config/*.yaml
    groups: [networking.internal.knative.dev]
  - name: openkruise-rollouts
    git: https://github.com/openkruise/rollouts
    path: config/crd/bases
    groups: [rollouts.kruise.io]
  - name: openfeature
    git: https://github.com/open-feature/open-feature-operator
    path: config/crd/bases
    groups: [core.openfeature.dev]
  - name: litmus
    git: https://github.com/litmuschaos/chaos-operator
    path: deploy/crds
    groups: [litmuschaos.io]
  - name: kubeflow-notebooks
    git: https://github.com/kubeflow/notebooks
    path: components/*/config/crd/bases
    groups: [kubeflow.org, tensorboard.kubeflow.org]
  - name: kubeflow-katib
    git: https://github.com/kubeflow/katib
    path: manifests/v1beta1/components/crd
    groups: [kubeflow.org]
  - name: kubeflow-mpi-operator
    git: https://github.com/kubeflow/mpi-operator
    path: manifests/base/kubeflow.org_mpijobs.yaml
    groups: [kubeflow.org]
  - name: kubeflow-training-operator
    git: https://github.com/kubeflow/trainer
    path: manifests/base/crds/kubeflow.org_*.yaml
    within: "1"
    groups: [kubeflow.org]
  - name: apache-spark
    git: https://github.com/apache/spark-kubernetes-operator
    path: build-tools/helm/spark-kubernetes-operator/crds
    groups: [spark.apache.org]
  - name: camel-k
    git: https://github.com/apache/camel-k
    path: helm/camel-k/crds
    groups: [camel.apache.org]
  - name: numaflow
    git: https://github.com/numaproj/numaflow
    path: config/base/crds/full
    groups: [numaflow.numaproj.io]
  - name: agones
    git: https://github.com/googleforgames/agones
    path: install/yaml/install.yaml
    groups: [agones.dev, autoscaling.agones.dev, multicluster.agones.dev]
  - name: agent-sandbox
    git: https://github.com/kubernetes-sigs/agent-sandbox
    path: k8s/crds
    groups: [agents.x-k8s.io, extensions.agents.x-k8s.io]
  - name: kaito
    git: https://github.com/kaito-project/kaito
    path: config/crd/bases/kaito.sh_*.yaml
    groups: [kaito.sh]
  - name: spin-operator
    git: https://github.com/spinframework/spin-operator
    path: config/crd/bases
    groups: [core.spinkube.dev]
  - name: kubevirt
    git: https://github.com/kubevirt/kubevirt
    openapi: api/openapi-spec/swagger.json
    kinds:
      kubevirt.io/v1:
        - v1.KubeVirt
        - v1.VirtualMachine
        - v1.VirtualMachineInstance
        - v1.VirtualMachineInstanceMigration
        - v1.VirtualMachineInstancePreset
        - v1.VirtualMachineInstanceReplicaSet
      clone.kubevirt.io/v1beta1: [v1beta1.VirtualMachineClone]
      instancetype.kubevirt.io/v1beta1:
        - v1beta1.VirtualMachineClusterInstancetype
        - v1beta1.VirtualMachineClusterPreference
        - v1beta1.VirtualMachineInstancetype
        - v1beta1.VirtualMachinePreference
      migrations.kubevirt.io/v1alpha1: [v1alpha1.MigrationPolicy]
      snapshot.kubevirt.io/v1beta1:
        - v1beta1.VirtualMachineRestore
        - v1beta1.VirtualMachineSnapshot
        - v1beta1.VirtualMachineSnapshotContent
    groups: [clone.kubevirt.io, instancetype.kubevirt.io, kubevirt.io, migrations.kubevirt.io, snapshot.kubevirt.io]
  - name: kubevirt-cdi
    git: https://github.com/kubevirt/containerized-data-importer
    openapi: api/openapi-spec/swagger.json
    kinds:
      cdi.kubevirt.io/v1beta1:
        - v1beta1.CDI
        - v1beta1.CDIConfig
        - v1beta1.DataImportCron
        - v1beta1.DataSource
        - v1beta1.DataVolume
    groups: [cdi.kubevirt.io]
  - name: kubevirt-hyperconverged
    git: https://github.com/kubevirt/hyperconverged-cluster-operator
    path: config/crd/bases
    groups: [hco.kubevirt.io]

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
  - name: cluster-api-addon-provider-helm
    git: https://github.com/kubernetes-sigs/cluster-api-addon-provider-helm
    path: config/crd/bases
    groups: [addons.cluster.x-k8s.io]
  - name: cluster-api-ipam-provider-in-cluster
    git: https://github.com/kubernetes-sigs/cluster-api-ipam-provider-in-cluster
    path: config/crd/bases
    groups: [ipam.cluster.x-k8s.io]
  - name: cluster-api-provider-cloudstack
    git: https://github.com/kubernetes-sigs/cluster-api-provider-cloudstack
    path: config/crd/bases
    groups: [fakes.infrastructure.cluster.x-k8s.io, infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-digitalocean
    git: https://github.com/kubernetes-sigs/cluster-api-provider-digitalocean
    path: config/crd/bases
    groups: [infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-ibmcloud
    git: https://github.com/kubernetes-sigs/cluster-api-provider-ibmcloud
    path: config/crd/bases
    groups: [infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-kamaji
    git: https://github.com/clastix/cluster-api-control-plane-provider-kamaji
    path: config/crd/bases
    groups: [controlplane.cluster.x-k8s.io]
  - name: cluster-api-provider-kubevirt
    git: https://github.com/kubernetes-sigs/cluster-api-provider-kubevirt
    path: config/crd/bases
    groups: [infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-nutanix
    git: https://github.com/nutanix-cloud-native/cluster-api-provider-nutanix
    path: config/crd/bases
    groups: [infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-oci
    git: https://github.com/oracle/cluster-api-provider-oci
    path: config/crd/bases
    groups: [infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-proxmox
    git: https://github.com/ionos-cloud/cluster-api-provider-proxmox
    path: config/crd/bases
    groups: [infrastructure.cluster.x-k8s.io]
  - name: cluster-api-provider-rke2
    git: https://github.com/rancher/cluster-api-provider-rke2
    path: "{bootstrap,controlplane}/config/crd/bases/*.yaml"
    groups: [bootstrap.cluster.x-k8s.io, controlplane.cluster.x-k8s.io]
  - name: cluster-api-provider-talos-bootstrap
    git: https://github.com/siderolabs/cluster-api-bootstrap-provider-talos
    path: config/crd/bases
    groups: [bootstrap.cluster.x-k8s.io]
  - name: cluster-api-provider-talos-control-plane
    git: https://github.com/siderolabs/cluster-api-control-plane-provider-talos
    path: config/crd/bases
    groups: [controlplane.cluster.x-k8s.io]
  - name: cluster-api-provider-tinkerbell
    git: https://github.com/tinkerbell/cluster-api-provider-tinkerbell
    path: config/crd/bases
    groups: [infrastructure.cluster.x-k8s.io]
  - name: tinkerbell
    git: https://github.com/tinkerbell/tinkerbell
    path: crd/bases/v1alpha1
    older:
      - { before: "0.24", path: crd/bases }
    groups: [bmc.tinkerbell.org, tinkerbell.org]
  - name: eks-anywhere
    git: https://github.com/aws/eks-anywhere
    path: config/crd/bases
    groups: [anywhere.eks.amazonaws.com]
  - name: eks-anywhere-packages
    git: https://github.com/aws/eks-anywhere-packages
    path: config/crd/bases
    groups: [packages.eks.amazonaws.com]
  - name: k0s
    git: https://github.com/k0sproject/k0s
    path: static/_crds
    groups: [autopilot.k0sproject.io, etcd.k0sproject.io, helm.k0sproject.io, k0s.k0sproject.io]
  - name: rancher
    git: https://github.com/rancher/rancher
    path: pkg/crds/yaml/generated/*.cattle.io_*.yaml
    groups:
      - auditlog.cattle.io
      - catalog.cattle.io
      - management.cattle.io
      - operation.cattle.io
      - plan.cattle.io
      - provisioning.cattle.io
      - rke.cattle.io
      - scc.cattle.io
      - telemetry.cattle.io
  - name: open-cluster-management
    git: https://github.com/open-cluster-management-io/api
    path: ["{cluster,operator,work}/*/*.crd.yaml", addon/v1beta1/*.crd.yaml, addon/v1alpha1/*addontemplates.crd.yaml]
    older:
      - { before: "1.2", path: "{addon,cluster,operator,work}/*/*.crd.yaml" }
    groups:
      - addon.open-cluster-management.io
      - cluster.open-cluster-management.io
      - operator.open-cluster-management.io
      - work.open-cluster-management.io
  - name: karmada
    git: https://github.com/karmada-io/karmada
    path: charts/karmada/_crds/bases/*/*.karmada.io_*.yaml
    groups:
      - apps.karmada.io
      - autoscaling.karmada.io
      - config.karmada.io
      - networking.karmada.io
      - policy.karmada.io
      - remedy.karmada.io
      - work.karmada.io
  - name: kubeedge
    git: https://github.com/kubeedge/kubeedge
    path: build/crds
    groups:
      - apps.kubeedge.io
      - devices.kubeedge.io
      - operations.kubeedge.io
      - policy.kubeedge.io
      - reliablesyncs.kubeedge.io
      - rules.kubeedge.io
  - name: openyurt
    git: https://github.com/openyurtio/openyurt
    path: "charts/yurt-{iot-dock,manager}/crds/*.yaml"
    groups: [apps.openyurt.io, iot.openyurt.io, network.openyurt.io, raven.openyurt.io]
  - name: appcat
    git: https://github.com/vshn/appcat
    path: crds/*vshn.io_*.yaml
    groups: [appcat.vshn.io, exoscale.appcat.vshn.io, vshn.appcat.vshn.io]
  - name: openshift
    git: https://github.com/openshift/api
    branch: release-*
    # Of a CRD's variants, that of a self-managed cluster with the default features.
    path:
      - "*/v{1,1beta1}/zz_generated.crd-manifests/*.yaml"
      - "operator/v1alpha1/zz_generated.crd-manifests/*_imagecontentsourcepolicies*.yaml"
      - "!**/*{NoUpgrade,OKD,Hypershift}*"
      - "!{example,route}"
    older:
      - { before: "4.16", path: ["*/v{1,1beta1}/*.crd.yaml", "!**/*NoUpgrade*", "!{example,route}"] }
    # The kinds of OpenShift's own API server.
    openapi: openapi/openapi.json
    kinds:
      apps.openshift.io/v1: [apps.v1.DeploymentConfig]
      authorization.openshift.io/v1:
        - authorization.v1.ClusterRole
        - authorization.v1.ClusterRoleBinding
        - authorization.v1.Role
        - authorization.v1.RoleBinding
      build.openshift.io/v1: [build.v1.Build, build.v1.BuildConfig]
      image.openshift.io/v1:
        - image.v1.Image
        - image.v1.ImageStream
        - image.v1.ImageStreamImport
        - image.v1.ImageStreamTag
        - image.v1.ImageTag
      oauth.openshift.io/v1: [oauth.v1.OAuthClient]
      project.openshift.io/v1: [project.v1.Project, project.v1.ProjectRequest]
      route.openshift.io/v1: [route.v1.Route]
      template.openshift.io/v1: [template.v1.Template, template.v1.TemplateInstance]
      user.openshift.io/v1: [user.v1.Group, user.v1.Identity, user.v1.User, user.v1.UserIdentityMapping]
    within: ">=4.12"
    versions: "4"
    groups:
      - apiserver.openshift.io
      - apps.openshift.io
      - authorization.openshift.io
      - build.openshift.io
      - cloud.network.openshift.io
      - config.openshift.io
      - console.openshift.io
      - etcd.openshift.io
      - helm.openshift.io
      - image.openshift.io
      - imageregistry.operator.openshift.io
      - ingress.operator.openshift.io
      - insights.openshift.io
      - machine.openshift.io
      - machineconfiguration.openshift.io
      - monitoring.openshift.io
      - network.openshift.io
      - network.operator.openshift.io
      - oauth.openshift.io
      - operator.openshift.io
      - project.openshift.io
      - quota.openshift.io
      - route.openshift.io
      - samples.operator.openshift.io
      - security.internal.openshift.io
      - security.openshift.io
      - template.openshift.io
      - user.openshift.io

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
    charts: [https://charts.crossplane.io/stable/crossplane]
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
    git: https://github.com/crossplane-contrib/provider-upjet-aws
    path: "package/crds/{group}_*.yaml"
    groups: ["*.aws.m.upbound.io", "*.aws.upbound.io", aws.m.upbound.io, aws.upbound.io]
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
    charts: [oci://public.ecr.aws/aws-controllers-k8s/iam-chart]
  - name: ack-rds
    git: https://github.com/aws-controllers-k8s/rds-controller
    path: config/crd/bases
    groups: [rds.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/rds-chart]
  - name: ack-s3
    git: https://github.com/aws-controllers-k8s/s3-controller
    path: config/crd/bases
    groups: [s3.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/s3-chart]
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
  - name: crossplane-provider-azure
    git: https://github.com/crossplane-contrib/provider-upjet-azure
    path: "package/crds/{group}_*.yaml"
    groups: ["*.azure.m.upbound.io", "*.azure.upbound.io", azure.m.upbound.io, azure.upbound.io]
  - name: crossplane-provider-azuread
    git: https://github.com/crossplane-contrib/provider-upjet-azuread
    path: "package/crds/{group}_*.yaml"
    groups: ["*.azuread.m.upbound.io", "*.azuread.upbound.io", azuread.m.upbound.io, azuread.upbound.io]
  - name: crossplane-provider-gcp
    git: https://github.com/crossplane-contrib/provider-upjet-gcp
    path: "package/crds/{group}_*.yaml"
    groups: ["*.gcp.m.upbound.io", "*.gcp.upbound.io", gcp.m.upbound.io, gcp.upbound.io]
  - name: crossplane-provider-github
    git: https://github.com/crossplane-contrib/provider-upjet-github
    path: "package/crds/{group}_*.yaml"
    groups: ["*.github.m.upbound.io", "*.github.upbound.io", github.m.upbound.io, github.upbound.io]
  - name: crossplane-provider-grafana
    git: https://github.com/grafana/crossplane-provider-grafana
    path: "package/crds/{group}_*.yaml"
    groups:
      - "*.grafana.crossplane.io"
      - "*.grafana.m.crossplane.io"
      - "*.grafana.o.crossplane.io"
      - grafana.crossplane.io
      - grafana.m.crossplane.io
  - name: crossplane-provider-keycloak
    git: https://github.com/crossplane-contrib/provider-keycloak
    path: "package/crds/{group}_*.yaml"
    groups: ["*.keycloak.crossplane.io", "*.keycloak.m.crossplane.io", keycloak.crossplane.io, keycloak.m.crossplane.io]
  - name: crossplane-provider-vault
    git: https://github.com/upbound/provider-vault
    path: "package/crds/{group}_*.yaml"
    groups: ["*.vault.m.upbound.io", "*.vault.upbound.io", vault.m.upbound.io, vault.upbound.io]
  - name: crossplane-provider-argocd
    git: https://github.com/crossplane-contrib/provider-argocd
    path: package/crds
    groups:
      - applications.argocd.crossplane.io
      - applicationsets.argocd.crossplane.io
      - argocd.crossplane.io
      - cluster.argocd.crossplane.io
      - projects.argocd.crossplane.io
      - repositories.argocd.crossplane.io
  - name: crossplane-provider-gitlab
    git: https://github.com/crossplane-contrib/provider-gitlab
    path: package/crds
    groups:
      - gitlab.crossplane.io
      - gitlab.m.crossplane.io
      - groups.gitlab.crossplane.io
      - groups.gitlab.m.crossplane.io
      - instance.gitlab.crossplane.io
      - instance.gitlab.m.crossplane.io
      - projects.gitlab.crossplane.io
      - projects.gitlab.m.crossplane.io
  - name: crossplane-provider-http
    git: https://github.com/crossplane-contrib/provider-http
    path: package/crds
    groups: [http.crossplane.io, http.m.crossplane.io]
  - name: crossplane-provider-kafka
    git: https://github.com/crossplane-contrib/provider-kafka
    path: package/crds
    groups:
      - acl.kafka.crossplane.io
      - acl.kafka.m.crossplane.io
      - kafka.crossplane.io
      - kafka.m.crossplane.io
      - topic.kafka.crossplane.io
      - topic.kafka.m.crossplane.io
  - name: crossplane-provider-opentofu
    git: https://github.com/upbound/provider-opentofu
    path: package/crds
    groups: [opentofu.m.upbound.io, opentofu.upbound.io]
  - name: crossplane-provider-sql
    git: https://github.com/crossplane-contrib/provider-sql
    path: package/crds
    groups:
      - mssql.sql.crossplane.io
      - mssql.sql.m.crossplane.io
      - mysql.sql.crossplane.io
      - mysql.sql.m.crossplane.io
      - postgresql.sql.crossplane.io
      - postgresql.sql.m.crossplane.io
  - name: config-connector
    git: https://github.com/GoogleCloudPlatform/k8s-config-connector
    path: ["config/crds/resources/*.{group}.yaml", "operator/config/crd/bases/{group}_*.yaml"]
    groups: ["*.cnrm.cloud.google.com"]
  - name: azure-service-operator
    git: https://github.com/Azure/azure-service-operator
    asset: "azureserviceoperator_customresourcedefinitions_{tag}.yaml"
    groups: ["*.azure.com"]
    charts: [https://raw.githubusercontent.com/Azure/azure-service-operator/main/v2/charts/azure-service-operator]
    untried: its CRDs are only in a release asset, of which no copy could be had
  - name: gke-networking-api
    git: https://github.com/GoogleCloudPlatform/gke-networking-api
    path: config/crds
    groups: [networking.gke.io]
  - name: gke-compute-classes
    git: https://github.com/GoogleCloudPlatform/compute-class-api
    path: cloud.google.com_computeclasses.yaml
    groups: [cloud.google.com]
  - name: aad-pod-identity
    git: https://github.com/Azure/aad-pod-identity
    path: charts/aad-pod-identity/crds
    groups: [aadpodidentity.k8s.io]
  - name: azure-application-gateway
    git: https://github.com/Azure/application-gateway-kubernetes-ingress
    path: helm/ingress-azure/crds
    groups: [appgw.ingress.azure.io, appgw.ingress.k8s.io]
  - name: oci-native-ingress
    git: https://github.com/oracle/oci-native-ingress-controller
    path: helm/oci-native-ingress-controller/crds
    groups: [ingress.oraclecloud.com]
  - name: openstack-resource-controller
    git: https://github.com/k-orc/openstack-resource-controller
    path: config/crd/bases
    groups: [openstack.k-orc.cloud]
  - name: aws-app-mesh
    git: https://github.com/aws/aws-app-mesh-controller-for-k8s
    path: config/crd/bases
    groups: [appmesh.k8s.aws]
  - name: aws-cloudwatch-agent
    git: https://github.com/aws/amazon-cloudwatch-agent-operator
    path: config/crd/bases
    groups: [cloudwatch.aws.amazon.com]
  - name: aws-gateway-api-controller
    git: https://github.com/aws/aws-application-networking-k8s
    path: helm/crds
    groups: [application-networking.k8s.aws]
  - name: aws-network-policy-controller
    git: https://github.com/aws/amazon-network-policy-controller-k8s
    path: config/crd/bases
    groups: [networking.k8s.aws]
  - name: aws-vpc-resource-controller
    git: https://github.com/aws/amazon-vpc-resource-controller-k8s
    path: config/crd/bases
    groups: [vpcresources.k8s.aws]
  - name: ack-runtime
    git: https://github.com/aws-controllers-k8s/runtime
    path: config/crd/bases
    groups: [services.k8s.aws]
  - name: ack-acm
    git: https://github.com/aws-controllers-k8s/acm-controller
    path: config/crd/bases
    groups: [acm.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/acm-chart]
  - name: ack-acmpca
    git: https://github.com/aws-controllers-k8s/acmpca-controller
    path: config/crd/bases
    groups: [acmpca.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/acmpca-chart]
  - name: ack-apigateway
    git: https://github.com/aws-controllers-k8s/apigateway-controller
    path: config/crd/bases
    groups: [apigateway.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/apigateway-chart]
  - name: ack-apigatewayv2
    git: https://github.com/aws-controllers-k8s/apigatewayv2-controller
    path: config/crd/bases
    groups: [apigatewayv2.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/apigatewayv2-chart]
  - name: ack-applicationautoscaling
    git: https://github.com/aws-controllers-k8s/applicationautoscaling-controller
    path: config/crd/bases
    groups: [applicationautoscaling.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/applicationautoscaling-chart]
  - name: ack-athena
    git: https://github.com/aws-controllers-k8s/athena-controller
    path: config/crd/bases
    groups: [athena.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/athena-chart]
  - name: ack-cloudfront
    git: https://github.com/aws-controllers-k8s/cloudfront-controller
    path: config/crd/bases
    groups: [cloudfront.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/cloudfront-chart]
  - name: ack-cloudtrail
    git: https://github.com/aws-controllers-k8s/cloudtrail-controller
    path: config/crd/bases
    groups: [cloudtrail.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/cloudtrail-chart]
  - name: ack-cloudwatch
    git: https://github.com/aws-controllers-k8s/cloudwatch-controller
    path: config/crd/bases
    groups: [cloudwatch.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/cloudwatch-chart]
  - name: ack-cloudwatchlogs
    git: https://github.com/aws-controllers-k8s/cloudwatchlogs-controller
    path: config/crd/bases
    groups: [cloudwatchlogs.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/cloudwatchlogs-chart]
  - name: ack-cognitoidentityprovider
    git: https://github.com/aws-controllers-k8s/cognitoidentityprovider-controller
    path: config/crd/bases
    groups: [cognitoidentityprovider.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/cognitoidentityprovider-chart]
  - name: ack-documentdb
    git: https://github.com/aws-controllers-k8s/documentdb-controller
    path: config/crd/bases
    groups: [documentdb.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/documentdb-chart]
  - name: ack-dynamodb
    git: https://github.com/aws-controllers-k8s/dynamodb-controller
    path: config/crd/bases
    groups: [dynamodb.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/dynamodb-chart]
  - name: ack-ec2
    git: https://github.com/aws-controllers-k8s/ec2-controller
    path: config/crd/bases
    groups: [ec2.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/ec2-chart]
  - name: ack-ecr
    git: https://github.com/aws-controllers-k8s/ecr-controller
    path: config/crd/bases
    groups: [ecr.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/ecr-chart]
  - name: ack-ecs
    git: https://github.com/aws-controllers-k8s/ecs-controller
    path: config/crd/bases
    groups: [ecs.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/ecs-chart]
  - name: ack-efs
    git: https://github.com/aws-controllers-k8s/efs-controller
    path: config/crd/bases
    groups: [efs.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/efs-chart]
  - name: ack-eks
    git: https://github.com/aws-controllers-k8s/eks-controller
    path: config/crd/bases
    groups: [eks.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/eks-chart]
  - name: ack-elasticache
    git: https://github.com/aws-controllers-k8s/elasticache-controller
    path: config/crd/bases
    groups: [elasticache.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/elasticache-chart]
  - name: ack-elbv2
    git: https://github.com/aws-controllers-k8s/elbv2-controller
    path: config/crd/bases
    groups: [elbv2.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/elbv2-chart]
  - name: ack-emrcontainers
    git: https://github.com/aws-controllers-k8s/emrcontainers-controller
    path: config/crd/bases
    groups: [emrcontainers.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/emrcontainers-chart]
  - name: ack-eventbridge
    git: https://github.com/aws-controllers-k8s/eventbridge-controller
    path: config/crd/bases
    groups: [eventbridge.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/eventbridge-chart]
  - name: ack-kafka
    git: https://github.com/aws-controllers-k8s/kafka-controller
    path: config/crd/bases
    groups: [kafka.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/kafka-chart]
  - name: ack-keyspaces
    git: https://github.com/aws-controllers-k8s/keyspaces-controller
    path: config/crd/bases
    groups: [keyspaces.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/keyspaces-chart]
  - name: ack-kinesis
    git: https://github.com/aws-controllers-k8s/kinesis-controller
    path: config/crd/bases
    groups: [kinesis.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/kinesis-chart]
  - name: ack-kms
    git: https://github.com/aws-controllers-k8s/kms-controller
    path: config/crd/bases
    groups: [kms.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/kms-chart]
  - name: ack-lambda
    git: https://github.com/aws-controllers-k8s/lambda-controller
    path: config/crd/bases
    groups: [lambda.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/lambda-chart]
  - name: ack-memorydb
    git: https://github.com/aws-controllers-k8s/memorydb-controller
    path: config/crd/bases
    groups: [memorydb.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/memorydb-chart]
  - name: ack-mq
    git: https://github.com/aws-controllers-k8s/mq-controller
    path: config/crd/bases
    groups: [mq.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/mq-chart]
  - name: ack-networkfirewall
    git: https://github.com/aws-controllers-k8s/networkfirewall-controller
    path: config/crd/bases
    groups: [networkfirewall.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/networkfirewall-chart]
  - name: ack-opensearchservice
    git: https://github.com/aws-controllers-k8s/opensearchservice-controller
    path: config/crd/bases
    groups: [opensearchservice.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/opensearchservice-chart]
  - name: ack-organizations
    git: https://github.com/aws-controllers-k8s/organizations-controller
    path: config/crd/bases
    groups: [organizations.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/organizations-chart]
  - name: ack-pipes
    git: https://github.com/aws-controllers-k8s/pipes-controller
    path: config/crd/bases
    groups: [pipes.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/pipes-chart]
  - name: ack-prometheusservice
    git: https://github.com/aws-controllers-k8s/prometheusservice-controller
    path: config/crd/bases
    groups: [prometheusservice.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/prometheusservice-chart]
  - name: ack-ram
    git: https://github.com/aws-controllers-k8s/ram-controller
    path: config/crd/bases
    groups: [ram.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/ram-chart]
  - name: ack-route53
    git: https://github.com/aws-controllers-k8s/route53-controller
    path: config/crd/bases
    groups: [route53.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/route53-chart]
  - name: ack-route53resolver
    git: https://github.com/aws-controllers-k8s/route53resolver-controller
    path: config/crd/bases
    groups: [route53resolver.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/route53resolver-chart]
  - name: ack-s3control
    git: https://github.com/aws-controllers-k8s/s3control-controller
    path: config/crd/bases
    groups: [s3control.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/s3control-chart]
  - name: ack-sagemaker
    git: https://github.com/aws-controllers-k8s/sagemaker-controller
    path: config/crd/bases
    groups: [sagemaker.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/sagemaker-chart]
  - name: ack-secretsmanager
    git: https://github.com/aws-controllers-k8s/secretsmanager-controller
    path: config/crd/bases
    groups: [secretsmanager.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/secretsmanager-chart]
  - name: ack-ses
    git: https://github.com/aws-controllers-k8s/ses-controller
    path: config/crd/bases
    groups: [ses.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/ses-chart]
  - name: ack-sfn
    git: https://github.com/aws-controllers-k8s/sfn-controller
    path: config/crd/bases
    groups: [sfn.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/sfn-chart]
  - name: ack-sns
    git: https://github.com/aws-controllers-k8s/sns-controller
    path: config/crd/bases
    groups: [sns.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/sns-chart]
  - name: ack-sqs
    git: https://github.com/aws-controllers-k8s/sqs-controller
    path: config/crd/bases
    groups: [sqs.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/sqs-chart]
  - name: ack-ssm
    git: https://github.com/aws-controllers-k8s/ssm-controller
    path: config/crd/bases
    groups: [ssm.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/ssm-chart]
  - name: ack-wafv2
    git: https://github.com/aws-controllers-k8s/wafv2-controller
    path: config/crd/bases
    groups: [wafv2.services.k8s.aws]
    charts: [oci://public.ecr.aws/aws-controllers-k8s/wafv2-chart]
