---
prometheus_etc: "{{ geosieve_root }}/etc/prometheus"
prometheus_secrets:
  - {file: geosieve.token, content: "{{ geosieve_token }}"}
  - {file: geosieve-ca.pem, content: "{{ lookup('file', prometheus_tls_ca) if prometheus_tls_ca else '' }}"}
