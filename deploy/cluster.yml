# Three NATS servers, each with every stream, so that games go on when one is lost:
#   docker compose -f docker-compose.yml -f deploy/cluster.yml up

x-node: &node >-
  --config /etc/nats/halfboard.conf --cluster_name halfboard --cluster nats://0.0.0.0:6222
  --routes nats://nats:6222,nats://nats-2:6222,nats://nats-3:6222

x-client: &client
  environment:
    HALFBOARD_NATS_URL: nats://nats:4222,nats://nats-2:4222,nats://nats-3:4222
    HALFBOARD_NATS_REPLICAS: 3
  depends_on:
    nats-2: { condition: service_healthy }
    nats-3: { condition: service_healthy }

services:
  nats:
    command: *node

  nats-2:
    extends: { file: docker-compose.yml, service: nats }
    command: *node
    environment: { NODE_NAME: nats-2 }
    volumes: [nats-2:/data]

  nats-3:
    extends: { file: docker-compose.yml, service: nats }
    command: *node
    environment: { NODE_NAME: nats-3 }
    volumes: [nats-3:/data]

  gateway: *client
  game: *client
  archive: *client
  analysis: *client
  bots: *client
  tournament: *client
  migrate: *client

volumes:
  nats-2:
  nats-3:
