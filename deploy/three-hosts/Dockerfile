# NATS, PostgreSQL with Patroni, etcd and Caddy. They stay as they are when Halfboard is upgraded.
FROM nats:2.15.1-alpine AS nats
RUN cp "$(command -v nats-server)" /nats-server

FROM debian:trixie-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-common \
    && echo "create_main_cluster = false" >>/etc/postgresql-common/createcluster.conf \
    && apt-get install -y --no-install-recommends \
        caddy curl etcd-client etcd-server patroni postgresql-17 python3-etcd \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /srv/data halfboard \
    && install -d -o halfboard -g halfboard /srv/data
COPY --from=nats /nats-server /usr/local/bin/
ENV PATH=/usr/lib/postgresql/17/bin:$PATH
USER 10001
