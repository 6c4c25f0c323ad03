apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: "shop:reader" }
rules: [{ apiGroups: [""], resources: [pods], verbs: [get, list] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: monitor }
rules: [{ nonResourceURLs: [/metrics], verbs: [get] }]
aggregationRule: { clusterRoleSelectors: [{ matchLabels: { example.com/monitor: "true" } }] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: readers }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: "shop:reader" }
subjects: [{ kind: ServiceAccount, name: shop }, { kind: Group, apiGroup: rbac.authorization.k8s.io, name: "team:web" }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: monitor }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: monitor }
subjects: [{ kind: ServiceAccount, name: agent, namespace: default }]
---
apiVersion: authentication.k8s.io/v1
kind: TokenReview
spec: { token: sample }
---
apiVersion: authentication.k8s.io/v1
kind: SelfSubjectReview
---
apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
spec:
  user: shop
  resourceAttributes:
    verb: list
    resource: pods
    labelSelector: { requirements: [{ key: app, operator: In, values: [shop] }] }
    fieldSelector: { requirements: [{ key: spec.nodeName, operator: In, values: [node-1] }] }
---
apiVersion: authorization.k8s.io/v1
kind: LocalSubjectAccessReview
metadata: { namespace: default }
spec: { user: shop, resourceAttributes: { namespace: default, verb: get, resource: pods } }
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
spec: { nonResourceAttributes: { verb: get, path: /metrics } }
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectRulesReview
spec: { namespace: default }
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: { name: shop }
spec:
  signerName: example.com/internal
  usages: [client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHT01FSUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWMyaHZjREFxTUFVR0F5dGxjQU1oQUpudUFOd1ZRTWNUZGNpagpzY0g4Ni9aeXQrdW5pSkE1ZUVDL01ycWdFNTFpb0FBd0JRWURLMlZ3QTBFQWlHVlFXT3phNE14a1ZyeVRxSmFiCnF3dHVyeWIvZ0NlY3F0bk1FM2psNGpFbXk5UDR3NjlZUjlSdmRHalNvWUw5REE3alMzZmt3MWFIQUxqNjFLS3kKRFE9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
---
apiVersion: certificates.k8s.io/v1beta1
kind: ClusterTrustBundle
metadata: { name: internal }
spec:
  trustBundle: |
    -----BEGIN CERTIFICATE-----
    MIIBODCB66ADAgECAhR0sGU057v8qev3iN5zHhV//w8QnjAFBgMrZXAwETEPMA0G
    A1UEAwwGc2FtcGxlMCAXDTI2MTIyNTExNTEyOFoYDzIxMjYxMjAxMTE1MTI4WjAR
    MQ8wDQYDVQQDDAZzYW1wbGUwKjAFBgMrZXADIQCZ7gDcFUDHE3XIo7HB/Ov2crfr
    p4iQOXhAvzK6oBOdYqNTMFEwHQYDVR0OBBYEFEGSMHF8trMiNhVFil/5bB3sPfZq
    MB8GA1UdIwQYMBaAFEGSMHF8trMiNhVFil/5bB3sPfZqMA8GA1UdEwEB/wQFMAMB
    Af8wBQYDK2VwA0EAC2UBJSU9Kqcw7DF3RnlGonx38pcd6HHm4GlK9xxH87FjSugJ
    I0x1pBB2AXa0R/zHuakHwdXWMbkbY9GKQhqUAQ==
    -----END CERTIFICATE-----
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: shop }
spec:
  matchingPrecedence: 500
  distinguisherMethod: { type: ByUser }
  priorityLevelConfiguration: { name: workload-low }
  rules:
    - subjects:
        - { kind: ServiceAccount, serviceAccount: { namespace: default, name: shop } }
        - { kind: User, user: { name: shop } }
        - { kind: Group, group: { name: web } }
      resourceRules: [{ verbs: [get], apiGroups: [""], resources: [pods], namespaces: [default] }]
      nonResourceRules: [{ verbs: [get], nonResourceURLs: [/healthz] }]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: shop }
spec:
  type: Limited
  limited:
    {
      nominalConcurrencyShares: 10,
      limitResponse: { type: Queue, queuing: { queues: 16, handSize: 4, queueLengthLimit: 50 } },
    }
