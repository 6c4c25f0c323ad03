apiVersion: v1
kind: Service
metadata: { name: shop }
spec:
  selector: { app: shop }
  ports: [{ name: http, port: 80, targetPort: http, appProtocol: http }, { name: metrics, port: 9090 }]
---
apiVersion: v1
kind: Service
metadata: { name: public }
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  externalIPs: [192.0.2.10]
  sessionAffinity: ClientIP
  sessionAffinityConfig: { clientIP: { timeoutSeconds: 600 } }
  ipFamilies: [IPv4]
  ports: [{ port: 443, targetPort: 8443, nodePort: 30443 }]
---
apiVersion: v1
kind: Service
metadata: { name: headless }
spec: { clusterIP: None }
---
apiVersion: v1
kind: Service
metadata: { name: elsewhere }
spec: { type: ExternalName, externalName: db.example.com, ports: [{ port: 5432 }] }
---
apiVersion: v1
kind: Endpoints
metadata: { name: shop }
subsets: [{ addresses: [{ ip: 10.1.0.4, hostname: one }], ports: [{ name: http, port: 8080 }] }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: shop-1 }
addressType: IPv4
endpoints: [{ addresses: [10.1.0.4], conditions: { ready: true }, hints: { forZones: [{ name: north }] } }]
ports: [{ name: http, port: 8080, protocol: TCP }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: shop }
spec:
  ingressClassName: nginx
  tls: [{ hosts: [shop.example.com], secretName: shop-tls }]
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /, pathType: Prefix, backend: { service: { name: shop, port: { number: 80 } } } }
          - {
              path: /admin,
              pathType: ImplementationSpecific,
              backend: { service: { name: admin, port: { name: http } } },
            }
          - {
              path: /logo,
              pathType: Exact,
              backend: { resource: { apiGroup: example.com, kind: Bucket, name: logos } },
            }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: nginx }
spec: { controller: example.com/nginx, parameters: { apiGroup: example.com, kind: Settings, name: nginx } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: shop }
spec:
  podSelector: { matchLabels: { app: shop } }
  policyTypes: [Ingress, Egress]
  ingress: [{ from: [{ namespaceSelector: { matchLabels: { team: web } } }], ports: [{ port: http }] }]
  egress:
    [
      {
        to: [{ ipBlock: { cidr: 10.0.0.0/8, except: [10.9.0.0/16] } }],
        ports: [{ protocol: TCP, port: 5000, endPort: 5010 }],
      },
    ]
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: extra }
spec: { cidrs: [10.97.0.0/16] }
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: 10.96.0.77 }
spec: { parentRef: { resource: services, namespace: default, name: shop } }
---
apiVersion: networking.k8s.io/v1alpha1
kind: ClusterCIDR
metadata: { name: pods }
spec: { perNodeHostBits: 8, ipv4: 10.1.0.0/16 }
