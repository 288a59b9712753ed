global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: halfboard
    # Docker's DNS lists every replica of a service.
    dns_sd_configs:
      - names: [gateway, game, archive, analysis, bots, tournament]
        type: A
        port: 9100
        refresh_interval: 15s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
