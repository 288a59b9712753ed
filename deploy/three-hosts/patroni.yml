scope: halfboard
log: { level: WARNING }

etcd3:
  protocol: https
  cacert: &authority /srv/config/authority.pem
  cert: &certificate /srv/config/machine.pem
  key: &key /srv/config/machine.key

restapi:
  cafile: *authority
  certfile: *certificate
  keyfile: *key
  # Anyone may ask how it is, and only the machines may change anything.
  verify_client: optional

ctl:
  cacert: *authority
  certfile: *certificate
  keyfile: *key

bootstrap:
  initdb: [{ encoding: UTF8 }, { locale: C.UTF-8 }, data-checksums]
  post_bootstrap: psql --set ON_ERROR_STOP=1 --file /srv/config/database.sql --dbname
  dcs:
    # The shortest lease that Patroni allows.
    ttl: 20
    loop_wait: 2
    retry_timeout: 8
    # A commit is answered once either standby has it, and never without one.
    synchronous_mode: quorum
    synchronous_mode_strict: true
    postgresql:
      use_pg_rewind: true
      parameters:
        max_connections: 250
        # A machine that stays away must not fill the primary's disk.
        max_slot_wal_keep_size: 8GB

postgresql:
  data_dir: /srv/data/postgres
  pgpass: /tmp/pgpass
  use_unix_socket: true
  remove_data_directory_on_diverged_timelines: true
  remove_data_directory_on_rewind_failure: true
  basebackup: { checkpoint: fast }
  authentication:
    superuser: { username: postgres, sslmode: verify-full, sslrootcert: *authority }
    replication: { username: replicator, sslmode: verify-full, sslrootcert: *authority }
  parameters:
    unix_socket_directories: /tmp
    password_encryption: scram-sha-256
    ssl: "on"
    ssl_cert_file: *certificate
    ssl_key_file: *key
    # A silent machine's transactions give up their locks, and its standby is replaced.
    tcp_keepalives_idle: 5
    tcp_keepalives_interval: 2
    tcp_keepalives_count: 3
    wal_sender_timeout: 15s
    wal_receiver_timeout: 15s
  pg_hba:
    - local all all scram-sha-256
    - local replication replicator scram-sha-256
    - hostssl all all all scram-sha-256
    - hostssl replication replicator all scram-sha-256
