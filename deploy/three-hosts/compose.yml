# The servers of one of three machines. `halfboard hosts` sets the variables, fills the
# volumes of configuration, and runs this on each. See docs/three-hosts.md.

x-server: &server
  image: halfboard-servers:local
  pull_policy: never
  restart: unless-stopped
  # The machines talk at their own addresses, and visitors arrive with theirs, over IPv6 too.
  network_mode: host
  init: true
  security_opt: [no-new-privileges:true]
  cap_drop: [ALL]
  logging:
    driver: json-file
    options: { max-size: 20m, max-file: "5" }

x-healthcheck: &healthy
  interval: 5s
  timeout: 4s
  retries: 6
  start_period: 1h

services:
  nats:
    <<: *server
    command: [
      python3, /srv/config/guard_nats.py, "${ADDRESS}", "${ADDRESS_1}", "${ADDRESS_2}", "${ADDRESS_3}",
      --, nats-server, --config, /srv/config/nats.conf,
    ]
    stop_grace_period: 30s
    environment:
      CONFIGURATION: ${NATS_DIGEST}
      NAME: '"${NAME}"'
      CLIENTS: '"${ADDRESS}:4222"'
      PEERS: '"${ADDRESS}:6222"'
      ROUTE_1: '"nats://${ADDRESS_1}:6222"'
      ROUTE_2: '"nats://${ADDRESS_2}:6222"'
      ROUTE_3: '"nats://${ADDRESS_3}:6222"'
    volumes: [nats-config:/srv/config:ro, nats:/srv/data]
    healthcheck:
      <<: *healthy
      test: [CMD-SHELL, "test -e /srv/data/compared && curl -fsSo /dev/null http://127.0.0.1:8222/healthz"]

  etcd:
    <<: *server
    command: [etcd]
    environment:
      CONFIGURATION: ${ETCD_DIGEST}
      ETCD_NAME: ${NAME}
      ETCD_DATA_DIR: /srv/data/etcd
      ETCD_INITIAL_CLUSTER: ${NAME_1}=https://${ADDRESS_1}:2380,${NAME_2}=https://${ADDRESS_2}:2380,${NAME_3}=https://${ADDRESS_3}:2380
      ETCD_INITIAL_CLUSTER_STATE: ${CLUSTER_STATE}
      ETCD_INITIAL_ADVERTISE_PEER_URLS: https://${ADDRESS}:2380
      ETCD_LISTEN_PEER_URLS: https://${ADDRESS}:2380
      ETCD_ADVERTISE_CLIENT_URLS: https://${ADDRESS}:2379
      ETCD_LISTEN_CLIENT_URLS: https://${ADDRESS}:2379
      ETCD_LISTEN_METRICS_URLS: http://127.0.0.1:2381
      ETCD_CERT_FILE: &certificate /srv/config/machine.pem
      ETCD_KEY_FILE: &key /srv/config/machine.key
      ETCD_TRUSTED_CA_FILE: &authority /srv/config/authority.pem
      ETCD_CLIENT_CERT_AUTH: "true"
      ETCD_PEER_CERT_FILE: *certificate
      ETCD_PEER_KEY_FILE: *key
      ETCD_PEER_TRUSTED_CA_FILE: *authority
      ETCD_PEER_CLIENT_CERT_AUTH: "true"
      # So that a machine which was cut off does not force an election when it is back.
      ETCD_PRE_VOTE: "true"
      ETCD_AUTO_COMPACTION_RETENTION: "1"
      ETCDCTL_ENDPOINTS: https://${ADDRESS}:2379
      ETCDCTL_CERT: *certificate
      ETCDCTL_KEY: *key
      ETCDCTL_CACERT: *authority
    volumes: [etcd-config:/srv/config:ro, etcd:/srv/data]
    healthcheck:
      <<: *healthy
      test: [CMD, curl, -fsSo, /dev/null, "http://127.0.0.1:2381/health"]

  postgres:
    <<: *server
    command: [patroni, /srv/config]
    environment:
      CONFIGURATION: ${POSTGRES_DIGEST}
      PATRONI_NAME: ${NAME}
      PATRONI_ETCD3_HOSTS: ${ADDRESS_1}:2379,${ADDRESS_2}:2379,${ADDRESS_3}:2379
      PATRONI_POSTGRESQL_LISTEN: ${ADDRESS}:5432
      PATRONI_POSTGRESQL_CONNECT_ADDRESS: ${ADDRESS}:5432
      PATRONI_RESTAPI_LISTEN: ${ADDRESS}:8008
      PATRONI_RESTAPI_CONNECT_ADDRESS: ${ADDRESS}:8008
    volumes: [postgres-config:/srv/config:ro, postgres:/srv/data]
    shm_size: 256m
    stop_grace_period: 60s
    # It is the primary, or a standby that could take over.
    healthcheck:
      <<: *healthy
      test: [CMD, curl, -fsSo, /dev/null, --cacert, *authority, "https://${ADDRESS}:8008/read-only-quorum"]

  proxy:
    <<: *server
    command: [caddy, run, --config, /srv/config/Caddyfile, --adapter, caddyfile]
    # For ports 80 and 443.
    user: root
    cap_add: [NET_BIND_SERVICE]
    read_only: true
    tmpfs: [/tmp]
    environment:
      CONFIGURATION: ${PROXY_DIGEST}
      TRUSTED_PROXIES: "${PROXIES}"
      XDG_CONFIG_HOME: /tmp
      XDG_DATA_HOME: /tmp
    volumes: [proxy-config:/srv/config:ro]
    healthcheck:
      <<: *healthy
      test: [CMD, curl, -fsSo, /dev/null, "http://127.0.0.1:80/"]

volumes:
  etcd:
  nats:
  postgres:
  etcd-config: { name: halfboard_etcd-config, external: true }
  nats-config: { name: halfboard_nats-config, external: true }
  postgres-config: { name: halfboard_postgres-config, external: true }
  proxy-config: { name: halfboard_proxy-config, external: true }
