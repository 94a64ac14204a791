{{- $secret := required "Set existingSecret to the Secret that holds the database's address and the keys." .Values.existingSecret }}
{{- $repository := required "Set image.repository to where you pushed the image." .Values.image.repository }}
{{- $publicUrl := required "Set publicUrl to the address that people and agents use." .Values.publicUrl }}
{{- $hasWorkers := gt (int .Values.worker.replicas) 0 }}
{{- range $role := $hasWorkers | ternary (list "server" "worker") (list "server") }}
{{- $own := get $.Values $role }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "countersign.name" $ }}-{{ $role }}
  labels:
    {{- include "countersign.labels" $ | nindent 4 }}
spec:
  replicas: {{ $own.replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      {{- include "countersign.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    metadata:
      labels:
        {{- include "countersign.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $role }}
      {{- with $.Values.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      automountServiceAccountToken: false
      # A Service named countersign would otherwise set COUNTERSIGN_PORT.
      enableServiceLinks: false
      # 5 seconds to leave the Service, and 25 for calls in flight.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      imagePullSecrets: {{ toJson $.Values.image.pullSecrets }}
      nodeSelector: {{ toJson $.Values.nodeSelector }}
      tolerations: {{ toJson $.Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "countersign.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $role }}
      volumes: {{ append $.Values.volumes (dict "name" "tmp" "emptyDir" dict) | toJson }}
      containers:
        - name: {{ $role }}
          image: {{ printf "%s:%s" $repository ($.Values.image.tag | default $.Chart.AppVersion | toString) | quote }}
          envFrom:
            - secretRef: { name: {{ quote $secret }} }
          env:
            - name: COUNTERSIGN_PUBLIC_URL
              value: {{ quote $publicUrl }}
            {{- /* Named, so that a pod does not start without them, nor print a new token to its log. */}}
            {{- range list "DATABASE_URL" "MASTER_KEY" "OWNER_TOKEN" }}
            - name: COUNTERSIGN_{{ . }}
              valueFrom:
                secretKeyRef: { name: {{ quote $secret }}, key: COUNTERSIGN_{{ . }} }
            {{- end }}
            {{- range $name, $value := $.Values.settings }}
            - name: COUNTERSIGN_{{ trimPrefix "COUNTERSIGN_" $name }}
              value: {{ kindIs "slice" $value | ternary (join "," $value) (toString $value) | quote }}
            {{- end }}
            {{- range $name, $value := $.Values.env }}
            - { name: {{ quote $name }}, value: {{ toString $value | quote }} }
            {{- end }}
          resources: {{ toJson $own.resources }}
          volumeMounts: {{ append $.Values.volumeMounts (dict "name" "tmp" "mountPath" "/tmp") | toJson }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          {{- if eq $role "worker" }}
          args: [worker]
          {{- else }}
          args: [serve{{ if $hasWorkers }}, --no-worker{{ end }}]
          lifecycle:
            preStop:
              exec: { command: [sleep, '5'] }
          {{- end }}
          # The image has a worker answer the probes on this port too.
          ports:
            - { name: http, containerPort: 4700 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          # Not /readyz: a restart does not bring a database back, and would lose calls in flight.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
{{- if gt (int $own.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "countersign.name" $ }}-{{ $role }}
  labels:
    {{- include "countersign.labels" $ | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "countersign.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
{{- end }}
{{- end }}
