apiVersion: 1

providers:
  - name: Halfboard
    type: file
    options: { path: /etc/grafana/provisioning/dashboards }
