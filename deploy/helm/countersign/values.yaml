image:
  # Required: where you pushed the image that deploy/Dockerfile builds.
  repository: ''
  # The chart's appVersion if empty.
  tag: ''
  pullSecrets: []

# Required: the address that people and agents use, such as https://countersign.example.com.
publicUrl: ''

# Required: a Secret whose keys are settings. It must have COUNTERSIGN_DATABASE_URL,
# COUNTERSIGN_MASTER_KEY and COUNTERSIGN_OWNER_TOKEN. Any other, such as COUNTERSIGN_REDIS_URL,
# is passed on too.
existingSecret: ''

# Settings that are no secret, without their prefix, such as `ALLOW_HOSTS: 10.0.0.0/8`.
settings: {}

# Other variables, such as `OTEL_EXPORTER_OTLP_ENDPOINT: http://collector:4318` for traces.
env: {}

# The API, the MCP endpoint and the console.
server:
  replicas: 2
  resources:
    requests: { cpu: 500m, memory: 512Mi }
    limits: { memory: 2Gi }

# Runs approved calls. With no replicas, the servers do that too.
worker:
  replicas: 2
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 2Gi }

# Serves the host of publicUrl.
ingress:
  enabled: false
  className: ''
  annotations: {}
  tlsSecret: ''

# For the Prometheus Operator. The Secret must also have COUNTERSIGN_OPERATOR_TOKEN.
serviceMonitor:
  enabled: false
  labels: {}

podAnnotations: {}
nodeSelector: {}
tolerations: []
# For files that settings name, such as CA_FILE.
volumes: []
volumeMounts: []
