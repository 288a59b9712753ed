# One release's services on one machine. Each release is a project of its own, so that the
# next can load while this one plays. See docs/three-hosts.md.

x-settings: &settings
  HALFBOARD_RELEASE: ${RELEASE}
  HALFBOARD_SECRETS_DIR: /srv/config
  # Only this machine's NATS: a machine is then lost, or cut off, as a whole.
  HALFBOARD_NATS_URL: tls://${ADDRESS}:4222
  HALFBOARD_NATS_CA: /srv/config/authority.pem
  HALFBOARD_NATS_REPLICAS: 3

x-service: &service
  image: halfboard:${RELEASE}
  pull_policy: never
  restart: unless-stopped
  network_mode: host
  init: true
  read_only: true
  tmpfs: [/tmp]
  security_opt: [no-new-privileges:true]
  cap_drop: [ALL]
  volumes: [services-config:/srv/config:ro, cache:/cache]
  # Play is paused from the first service's stop to the last one's.
  stop_grace_period: 1s
  logging:
    driver: json-file
    options: { max-size: 20m, max-file: "5" }
  healthcheck:
    test: [CMD-SHELL, "curl -fsSo /dev/null http://127.0.0.1:$$HALFBOARD_OPS_PORT/readyz"]
    interval: 5s
    timeout: 4s
    retries: 6
    start_period: 1h

services:
  gateway:
    <<: *service
    command: [halfboard, service, gateway]
    environment: { <<: *settings, HALFBOARD_OPS_PORT: 9101 }

  game:
    <<: *service
    command: [halfboard, service, game]
    environment: { <<: *settings, HALFBOARD_OPS_PORT: 9102 }

  archive:
    <<: *service
    command: [halfboard, service, archive]
    environment: { <<: *settings, HALFBOARD_OPS_PORT: 9103 }

  analysis:
    <<: *service
    command: [halfboard, service, analysis]
    environment: { <<: *settings, HALFBOARD_OPS_PORT: 9104 }
    cpu_shares: 64

  bots:
    <<: *service
    command: [halfboard, service, bots]
    environment: { <<: *settings, HALFBOARD_OPS_PORT: 9105 }
    cpu_shares: 256

  tournament:
    <<: *service
    command: [halfboard, service, tournament]
    environment: { <<: *settings, HALFBOARD_OPS_PORT: 9106 }

  # For the operator's commands.
  tool:
    <<: *service
    profiles: [tool]
    restart: "no"
    environment: *settings
    # A backup passes through the temporary folder, and may be larger than the memory.
    read_only: false
    tmpfs: []
    logging: { driver: none }
    healthcheck: { disable: true }

volumes:
  cache: { name: halfboard_cache, external: true }
  services-config: { name: halfboard_services-config, external: true }
