#!/usr/bin/env bash
# Serves Prometheus on 127.0.0.1:4110. Every job scrapes Prometheus itself; one asks for a missing path, so it is down.
set -euo pipefail
home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/prometheus"
mkdir -p "$home"
cd "$home"
if [ ! -d root/usr/share/javascript ]; then
  # Unpacked, not installed: the package would start a system service.
  apt-get download prometheus=2.42.0+ds-5+deb12u1 fonts-glyphicons-halflings libjs-bootstrap4 libjs-d3 libjs-jquery \
    libjs-eonasdan-bootstrap-datetimepicker libjs-jquery-hotkeys libjs-moment libjs-moment-timezone libjs-mustache \
    libjs-popper.js libjs-rickshaw node-jquery node-moment node-mustache
  for package in ./*.deb; do dpkg -x "$package" root; done
fi
rm -rf data

cat > prometheus.yml <<'YAML'
global: { scrape_interval: 2s, evaluation_interval: 2s }
rule_files: [rules.yml]
scrape_configs:
  - { job_name: prometheus, static_configs: [{ targets: ['127.0.0.1:4110'] }] }
  - { job_name: checkout-api, static_configs: [{ targets: ['127.0.0.1:4110'], labels: { env: production } }] }
  - { job_name: search-api, static_configs: [{ targets: ['127.0.0.1:4110'], labels: { env: staging } }] }
  - { job_name: mail-worker, metrics_path: /missing, static_configs: [{ targets: ['127.0.0.1:4110'] }] }
YAML
cat > rules.yml <<'YAML'
groups:
  - name: availability
    rules:
      - { alert: InstanceDown, expr: up == 0, labels: { severity: page }, annotations: { summary: A target is down } }
      - { alert: SlowScrapes, expr: scrape_duration_seconds > 30, for: 5m }
  - name: capacity
    rules:
      - { alert: HighMemory, expr: process_resident_memory_bytes > 1000, for: 1h }
      - { alert: TooManyOpenFiles, expr: process_open_fds > 9000, for: 10m }
      - { record: 'job:up:sum', expr: sum by (job) (up) }
YAML
exec root/usr/bin/prometheus --config.file prometheus.yml --storage.tsdb.path data --web.listen-address 127.0.0.1:4110 \
  --web.external-url http://127.0.0.1:4110/ --web.local-assets root/usr/share/prometheus/web/
