# Puts the log on EventStoreDB. With the queue on Redis too:
# docker compose -f deploy/compose.yaml -f deploy/compose.redis.yaml -f deploy/compose.eventstore.yaml up --build -d
x-node: &node
  environment:
    COUNTERSIGN_EVENTSTORE_URL: esdb://eventstore:2113?tls=false
  depends_on:
    eventstore:
      condition: service_healthy
  networks: [default, log]

services:
  server: *node
  worker: *node

  # It runs without TLS or sign-in, so it has no port and only the nodes share its network.
  eventstore:
    image: eventstore/eventstore:24.10
    environment:
      EVENTSTORE_CLUSTER_SIZE: 1
      EVENTSTORE_INSECURE: 'true'
    networks: [log]
    volumes: ['eventstore:/var/lib/eventstore']
    restart: unless-stopped

networks:
  log:
    internal: true

volumes:
  eventstore:
